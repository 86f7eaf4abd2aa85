import { z } from 'zod';
import { DAY } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import type { HomeAssistant } from './client.ts';

const statisticsSchema = z.record(
  z.string(),
  z.array(z.object({ start: z.number(), end: z.number(), change: z.number().nullish() })),
);

/** Five-minute statistics are kept for only a few days. */
const FINE_MS = 3 * DAY;
/** A longer span is asked for by days, or a year would be megabytes. */
const HOURLY_MS = 14 * DAY;

interface Interval {
  from: number;
  to: number;
}

/** What a meter counted, and the part of the span that it has statistics for. */
export type Counted = Interval & { kWh: number };

/**
 * Each meter's energy over a span. A meter with no statistics in it is left out. Hours are the base, since imported
 * statistics have nothing finer, and five-minute ones fill in what no whole hour covers. `zone` is Home Assistant's.
 */
export async function countedIn(
  client: HomeAssistant,
  ids: string[],
  span: Interval,
  { now, zone, signal }: { now: number; zone: string; signal: AbortSignal },
): Promise<Map<string, Counted>> {
  const { from, to } = span;
  const firstDay = localTime(from - 1, zone)
    .plus({ days: 1 })
    .startOf('day')
    .toMillis();
  const lastDays = localTime(to - FINE_MS, zone)
    .startOf('day')
    .toMillis();
  const coarse: Array<[period: string, from: number, to: number]> =
    to - from > HOURLY_MS
      ? [
          ['hour', from, firstDay],
          ['day', firstDay, lastDays],
          ['hour', lastDays, to],
        ]
      : [['hour', from, to]];

  async function rowsIn([period, start, end]: (typeof coarse)[number]) {
    if (start >= end) return () => [];
    const command = {
      type: 'recorder/statistics_during_period',
      ...{ start_time: new Date(start).toISOString(), end_time: new Date(end).toISOString(), period },
      ...{ statistic_ids: ids, types: ['change'], units: { energy: 'kWh' } },
    };
    const statistics = await client.read(command, statisticsSchema, signal);
    // It rounds a span outwards.
    return (id: string) => (statistics?.[id] ?? []).filter((row) => row.start >= start && row.end <= end);
  }

  const [fine, pieces] = await Promise.all([
    rowsIn(['5minute', Math.max(from, now - FINE_MS), to]),
    Promise.all(coarse.map(rowsIn)),
  ]);
  const counted = new Map<string, Counted>();
  for (const id of ids) {
    const whole = pieces.flatMap((piece) => piece(id));
    const [first = to, last = to] = [whole[0]?.start, whole.at(-1)?.end];
    const rows = [
      ...fine(id).filter(({ end }) => end <= first),
      ...whole,
      ...fine(id).filter(({ start }) => start >= last),
    ];
    const kWh = rows.reduce((sum, { change }) => sum + (change ?? 0), 0);
    if (rows[0]) counted.set(id, { kWh, from: rows[0].start, to: rows.at(-1)?.end ?? to });
  }
  return counted;
}
