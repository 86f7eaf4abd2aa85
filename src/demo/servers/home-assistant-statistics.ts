import { DAY, HOUR, MINUTE } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';

export interface SampleEnergy {
  /** The energy dashboard's sources. */
  sources: Array<Record<string, unknown>>;
  /** Each meter's steady rate in kW. An id with a colon is of imported statistics, which are by the hour only. */
  rates: Record<string, number>;
  /** When the imported ones end. */
  importedUntil?: number;
}

const FINE_KEPT_MS = 10 * DAY;

/** The recorder's rows. Hours and five minutes are there once they are over, and a day from its first hour on. */
export function statisticsOf(
  energy: SampleEnergy | undefined,
  command: Record<string, unknown>,
  now: number,
  zone: string,
) {
  const { period, statistic_ids: ids } = command;
  const [from, to] = [Date.parse(String(command.start_time)), Date.parse(String(command.end_time))];
  const step = period === '5minute' ? 5 * MINUTE : HOUR;
  const next = (at: number) => (period === 'day' ? localTime(at, zone).plus({ days: 1 }).toMillis() : at + step);
  const earliest = period === '5minute' ? Math.max(from, now - FINE_KEPT_MS) : from;
  const first = period === 'day' ? localTime(from, zone).startOf('day').toMillis() : Math.ceil(earliest / step) * step;
  const statistics: Record<string, unknown[]> = {};
  for (const id of ids as string[]) {
    const [rate, isImported] = [energy?.rates[id], id.includes(':')];
    if (rate === undefined || (isImported && period === '5minute')) continue;
    const last = Math.floor(((isImported && energy?.importedUntil) || now) / step) * step;
    for (let start = first; start < Math.min(to, last); start = next(start)) {
      statistics[id] ??= [];
      statistics[id].push({ start, end: next(start), change: (rate * (Math.min(next(start), last) - start)) / HOUR });
    }
  }
  return statistics;
}
