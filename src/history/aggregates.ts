import { gapsIn, joined, lengthOf, without } from './periods.ts';
import type { Period, Point, Series } from './series.ts';

/** A running total that falls by more than this share was reset. A smaller fall is a correction. */
const RESET_FALL = 0.1;

/** A span in which a figure is known: one reading, or a bucket of them. */
export interface Piece extends Period {
  min: number;
  max: number;
  mean: number;
  isBucket?: boolean;
}

export interface Extreme extends Period {
  value: number;
  /** The extreme occurred at some unknown time within this span. */
  isBucket?: boolean;
}

export interface Summary {
  min: Extreme;
  max: Extreme;
  /** Weighted by time, over the time that is known. */
  mean: number;
  knownMs: number;
  unknown: Period[];
}

const bucketsOf = ({ buckets = [], points: [first] }: Series) =>
  first ? buckets.filter(({ from }) => from < first.at) : buckets;

/** Yields each point that is not an event, with the parts of the period in which it held and was being recorded. */
export function* heldIn(series: Series, period: Period): Generator<[Point, Period]> {
  const gaps = gapsIn(series, period);
  const lasting = series.points.filter(({ isEvent }) => !isEvent);
  for (const [index, point] of lasting.entries()) {
    const next = lasting[index + 1]?.at ?? series.to;
    const [from, to] = [Math.max(point.at, period.from), Math.min(next, period.to)];
    // A state that came and went within a millisecond still happened.
    if (from === to && point.at === next && from < period.to) yield [point, { from, to }];
    else if (from < to) for (const part of without({ from, to }, gaps)) yield [point, part];
  }
}

export function piecesOf(series: Series, period: Period): Piece[] {
  const pieces: Piece[] = [];
  const gaps = gapsIn(series, period);
  const end = Math.min(period.to, series.points[0]?.at ?? period.to);
  for (const { from, to, mean, min = mean, max = mean } of bucketsOf(series)) {
    if (mean === undefined || min === undefined || max === undefined || to <= period.from || from >= end) continue;
    for (const part of without({ from: Math.max(from, period.from), to: Math.min(to, end) }, gaps))
      pieces.push({ from: part.from, to: part.to, min, max, mean, isBucket: true });
  }
  for (const [{ value }, { from, to }] of heldIn(series, period))
    if (typeof value === 'number') pieces.push({ from, to, min: value, max: value, mean: value });
  return pieces;
}

/** Undefined if the figure is unknown for the whole period. */
export function summaryOf(series: Series, period: Period): Summary | undefined {
  const pieces = piecesOf(series, period);
  const knownMs = lengthOf(pieces);
  let [lowest] = pieces;
  if (!lowest || knownMs === 0) return undefined;
  let [highest, weighted] = [lowest, 0];
  for (const piece of pieces) {
    if (piece.min < lowest.min) lowest = piece;
    if (piece.max > highest.max) highest = piece;
    weighted += piece.mean * (piece.to - piece.from);
  }
  const extreme = ({ from, to, isBucket }: Piece, value: number) => ({ from, to, isBucket, value });
  return {
    min: extreme(lowest, lowest.min),
    max: extreme(highest, highest.max),
    mean: weighted / knownMs,
    knownMs,
    unknown: without(period, pieces),
  };
}

export const valueAt = (series: Series, at: number): Piece | undefined =>
  piecesOf(series, { from: at, to: at + 1 }).at(-1);

/** Whether what matters is how much was added, as with energy and rain. */
export const isAmount = ({ isMeter, buckets }: Series) => isMeter === true || buckets?.[0]?.sum !== undefined;

/**
 * How much a meter rose, or the sum of its buckets. A meter keeps counting while unreachable, so a gap inside the
 * period loses nothing unless the meter was reset.
 */
export function totalOf(series: Series, period: Period): { total: number; unknown: Period[] } | undefined {
  const known: Period[] = [];
  let total = 0;
  const end = Math.min(period.to, series.points[0]?.at ?? period.to);
  for (const { from, to, sum } of bucketsOf(series)) {
    const part = { from: Math.max(from, period.from), to: Math.min(to, end) };
    if (sum === undefined || part.from >= part.to) continue;
    total += (sum * (part.to - part.from)) / (to - from);
    known.push(part);
  }
  // A reading at the very end of the period still counts what came before it.
  let last: Piece | undefined;
  for (const piece of series.isMeter ? piecesOf({ ...series, buckets: [] }, { ...period, to: period.to + 1 }) : []) {
    const isReset = last !== undefined && piece.mean < last.mean * (1 - RESET_FALL);
    if (last) total += isReset ? piece.mean : piece.mean - last.mean;
    known.push({ from: last && !isReset ? last.to : piece.from, to: Math.min(piece.to, period.to) });
    last = piece;
  }
  return lengthOf(known) > 0
    ? { total, unknown: joined([...without(period, known), ...(series.isMeter ? [] : gapsIn(series, period))]) }
    : undefined;
}

/** Every part of its period for which a series has neither a figure nor a state. */
export function blanksOf(series: Series): Period[] {
  if (series.measure) return (isAmount(series) ? totalOf : summaryOf)(series, series)?.unknown ?? without(series, []);
  return without(
    series,
    [...heldIn(series, series)].map(([, part]) => part),
  );
}
