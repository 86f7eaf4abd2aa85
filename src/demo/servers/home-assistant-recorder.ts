import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';

/** One state of an entity's past. */
export type SampleRow = [at: number, state: string, attributes?: Record<string, unknown>];

const KEPT_MS = 10 * DAY;
const SWING_STEP_MS = 15 * MINUTE;
const SWING_KEPT_MS = 60 * DAY;

/** A reading that rose and fell by this much each day, and ends on `value`. It is highest in the afternoon. */
export function swinging(value: number, swing: number, until: number): SampleRow[] {
  const wave = (at: number) =>
    (swing / 2) * (Math.cos((2 * Math.PI * (at - 15 * HOUR)) / DAY) + Math.sin(at / (1.3 * DAY)) / 2);
  const last = Math.floor((until - 1) / SWING_STEP_MS) * SWING_STEP_MS;
  const rows: SampleRow[] = [];
  for (let at = last - SWING_KEPT_MS; at <= last; at += SWING_STEP_MS)
    rows.push([at, (value + wave(at) - wave(until)).toFixed(1)]);
  return rows;
}

/** `history/history_during_period` for one entity. What is older than ten days has been purged. */
export function historyOf(all: SampleRow[], command: Record<string, unknown>, now: number) {
  const [from, to] = [Date.parse(String(command.start_time)), Date.parse(String(command.end_time)) || Infinity];
  const kept = all.filter(([at]) => at >= now - KEPT_MS && at < to);
  const first = Math.max(
    0,
    kept.findLastIndex(([at]) => at < from),
  );
  const isSignificant = ([, state, attributes]: SampleRow, index: number, rows: SampleRow[]) =>
    state !== rows[index - 1]?.[1] ||
    (!command.minimal_response && (!command.no_attributes || attributes === undefined));
  return kept
    .slice(first)
    .filter(isSignificant)
    .map(([at, s, a]) => ({ s, lu: Math.max(at, from) / SECOND, ...(!command.no_attributes && { a }) }));
}

/** A sensor's long-term statistics, worked out from all of its past. Each is there once its time is over. */
export function measuredOf(rows: SampleRow[], command: Record<string, unknown>, now: number) {
  const step = command.period === '5minute' ? 5 * MINUTE : HOUR;
  const from = Math.max(Date.parse(String(command.start_time)), Math.floor((rows[0]?.[0] ?? now) / step) * step);
  const to = Math.min(Date.parse(String(command.end_time)) || now, now - step + 1);
  const statistics: unknown[] = [];
  let [next, value] = [0, Number.NaN];
  for (let start = Math.ceil(from / step) * step; start < to; start += step) {
    let [min, max, area, known, change, reached] = [Infinity, -Infinity, 0, 0, 0, start];
    for (; reached < start + step; ) {
      const [at = Infinity, state] = rows[next] ?? [];
      const end = Math.min(Math.max(at, reached), start + step);
      if (Number.isFinite(value) && end > reached)
        [min, max, area, known] = [
          Math.min(min, value),
          Math.max(max, value),
          area + value * (end - reached),
          known + end - reached,
        ];
      reached = end;
      if (at >= start + step) break;
      const reading = Number(state);
      if (at >= start && Number.isFinite(reading + value)) change += reading < value ? reading : reading - value;
      [value, next] = [reading, next + 1];
    }
    const figures = (command.types as string[]).includes('change') ? { change } : { mean: area / known, min, max };
    if (known > 0) statistics.push({ start, end: start + step, ...figures });
  }
  return statistics;
}
