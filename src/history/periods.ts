import type { Period, Series } from './series.ts';

export const lengthOf = (periods: Period[]) => periods.reduce((sum, { from, to }) => sum + to - from, 0);

/** Sorts periods and merges those that touch. */
export function joined(periods: Period[]): Period[] {
  const all: Period[] = [];
  for (const { from, to } of periods.toSorted((one, other) => one.from - other.from)) {
    const last = all.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else all.push({ from, to });
  }
  return all;
}

/** Subtracts `others`, which must be sorted, from a period. One of zero length still splits it in two. */
export function without({ from, to }: Period, others: Period[]): Period[] {
  const left: Period[] = [];
  let reached = from;
  for (const other of others) {
    if (other.from >= to) break;
    if (other.from > reached) left.push({ from: reached, to: other.from });
    reached = Math.max(reached, other.to);
  }
  return reached < to ? [...left, { from: reached, to }] : left;
}

/** The record's gaps that overlap a period, clipped to it. */
export const gapsIn = ({ gaps }: Pick<Series, 'gaps'>, period: Period): Period[] =>
  joined(gaps)
    .filter(({ from, to }) => from < period.to && (to > period.from || from >= period.from))
    .map(({ from, to }) => ({ from: Math.max(from, period.from), to: Math.min(to, period.to) }));
