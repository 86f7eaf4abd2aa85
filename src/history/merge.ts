import { blanksOf, heldIn } from './aggregates.ts';
import { gapsIn } from './periods.ts';
import type { Period, Point, Series } from './series.ts';

const isInside = (at: number, { from, to }: Period) => at >= from && at < to;

/** The backend's record of a state, with ours wherever it has none. Each moment has one teller, so nothing is told twice. */
export function merged(backend: Series, journal: Series): Series {
  const blanks = blanksOf(backend);
  if (blanks.length === 0) return backend;
  const points: Point[] = [];
  for (const [point, { from }] of heldIn(backend, backend))
    points.push(blanks.some(({ to }) => to === from) ? { ...point, at: from } : point);
  const gaps: Period[] = [];
  for (const blank of blanks) {
    const ours = { ...journal, ...blank };
    for (const [point, { from }] of heldIn({ ...ours, gaps: [] }, blank))
      points.push(blank.from === backend.from ? point : { ...point, at: from });
    points.push(...journal.points.filter(({ at, isEvent }) => isEvent && isInside(at, blank)));
    gaps.push(...blanksOf(ours), ...gapsIn(journal, blank));
  }
  points.push(...backend.points.filter(({ isEvent }) => isEvent));
  const recordFrom = gaps.find(({ from }) => from <= backend.from)?.to;
  return { ...backend, points: points.sort((one, other) => one.at - other.at), gaps, recordFrom };
}
