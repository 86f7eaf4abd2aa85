import { MINUTE } from '../platform/clock.ts';
import { blanksOf, heldIn } from './aggregates.ts';
import { gapsIn } from './periods.ts';
import type { Period, Point, Series } from './series.ts';

const isInside = (at: number, { from, to }: Period) => at >= from && at < to;

/** How long a backend's devices take to load after it starts. */
const START_UP_MS = 5 * MINUTE;

/** A backend cannot record its own downtime, so it is inferred from journal gaps that end when the backend restarts. */
function downtimes({ gaps, points }: Series, journal: Series): Period[] {
  const starts = [
    ...gaps.map(({ to }) => to),
    ...points.filter(({ facts }) => facts?.reachable === false).map(({ at }) => at),
  ];
  return journal.gaps.filter(
    (gap) =>
      gap.from >= (journal.recordFrom ?? 0) &&
      starts.some((at) => at >= gap.from && Math.abs(at - gap.to) <= START_UP_MS) &&
      !points.some(({ at }) => at > gap.from && at < gap.to - START_UP_MS),
  );
}

/** After a restart, a backend may date a state from the restart. The journal knows when the state really began. */
function dated(series: Series, journal: Series): Series {
  const [first] = series.points;
  const ours = journal.points.findLast(({ at, isEvent }) => at < series.from && !isEvent);
  const isSame = first?.at === series.from && first.state !== undefined && first.state === ours?.state;
  return isSame ? { ...series, points: series.points.with(0, { ...first, at: ours.at }) } : series;
}

/**
 * The backend's history, with the journal filling its gaps. Each moment comes from only one, so nothing is counted
 * twice.
 */
export function merged(theirs: Series, journal: Series): Series {
  const given = dated(theirs, journal);
  const backend = { ...given, gaps: [...given.gaps, ...downtimes(given, journal)] };
  const blanks = blanksOf(backend);
  if (blanks.length === 0) return given;
  const points: Point[] = [];
  for (const [point, { from }] of heldIn(backend, backend))
    points.push(blanks.some(({ to }) => to === from) ? { ...point, at: from } : point);
  const gaps = given.gaps.filter(
    ({ from, to }) => from === to && !blanks.some((blank) => from >= blank.from && from <= blank.to),
  );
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
