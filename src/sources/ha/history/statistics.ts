import * as z from 'zod';
import type { Bucket, Period } from '../../../history/series.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/clock.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { listSchema } from '../connection/wire.ts';

/** Rows are read by hand, since a year has thousands. */
export const rowsSchema = z.record(z.string(), listSchema);

/** Five-minute statistics are kept for only a few days. */
const FINE_KEPT_MS = 3 * DAY;
/** In a longer span, the hour that is under way does not matter. */
const LONGEST_FINE_SPAN_MS = 14 * DAY;
/** Statistics are written this long after their time, at the most. */
const LAG_MS = 10 * MINUTE;

export interface StatisticsContext {
  client: HomeAssistant;
  now: number;
  signal: AbortSignal;
}

const numberOr = (value: unknown) => (typeof value === 'number' ? value : undefined);
const hourOf = (at: number) => Math.floor(at / HOUR) * HOUR;

/** The recorder's long-term statistics, for those ids that have any in the span. */
export async function bucketsOf(
  { client, signal }: StatisticsContext,
  ids: string[],
  { from, to }: Period,
  kind: 'figure' | 'meter',
  period: 'hour' | '5minute' = 'hour',
): Promise<Map<string, Bucket[]>> {
  const all = new Map<string, Bucket[]>();
  if (ids.length === 0 || from >= to) return all;
  const command = {
    type: 'recorder/statistics_during_period',
    // A request that starts just before an hour does not need that earlier hour's statistics.
    ...{ start_time: new Date(hourOf(from + 1)).toISOString(), end_time: new Date(to).toISOString(), period },
    statistic_ids: ids,
    ...(kind === 'meter' ? { types: ['change'], units: { energy: 'kWh' } } : { types: ['mean', 'min', 'max'] }),
  };
  for (const [id, rows] of Object.entries((await client.read(command, rowsSchema, signal)) ?? {})) {
    const buckets: Bucket[] = [];
    for (const row of rows as Array<Record<string, unknown> | null>) {
      const [start, end, value] = [
        numberOr(row?.start),
        numberOr(row?.end),
        numberOr(kind === 'meter' ? row?.change : row?.mean),
      ];
      if (start === undefined || end === undefined || value === undefined) continue;
      buckets.push(
        kind === 'meter'
          ? { from: start, to: end, sum: value }
          : { from: start, to: end, mean: value, min: numberOr(row?.min), max: numberOr(row?.max) },
      );
    }
    if (buckets.length > 0) all.set(id, buckets);
  }
  return all;
}

/**
 * What the meters counted: by five minutes for the last few days, and by the hour otherwise, since imported statistics
 * have nothing finer.
 */
export async function countsOf(
  context: StatisticsContext,
  ids: string[],
  span: Period,
): Promise<Map<string, Bucket[]>> {
  const { now } = context;
  const isFine = span.to - span.from <= LONGEST_FINE_SPAN_MS;
  const recent = { from: Math.max(span.from, now - FINE_KEPT_MS), to: span.to };
  const [hourly, fine] = await Promise.all([
    bucketsOf(context, ids, span, 'meter'),
    bucketsOf(context, isFine ? ids : [], recent, 'meter', '5minute'),
  ]);
  const all = new Map<string, Bucket[]>();
  for (const id of ids) {
    const [hours = [], parts = []] = [hourly.get(id), fine.get(id)];
    const before = hours.filter(({ from }) => from < (parts[0]?.from ?? Infinity));
    const buckets = [...before, ...parts.filter(({ from }) => from >= (before.at(-1)?.to ?? 0))];
    const last = buckets.at(-1);
    if (!last) continue;
    const isCurrent = now - last.to <= LAG_MS + (isFine ? 0 : HOUR);
    all.set(id, isCurrent && last.to <= now ? [...buckets, { from: last.to, to: now + 1, sum: 0 }] : buckets);
  }
  return all;
}
