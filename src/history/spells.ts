import { heldIn, piecesOf } from './aggregates.ts';
import { gapsIn, joined, lengthOf, without } from './periods.ts';
import type { Period, Point, Series } from './series.ts';

/** A time in which something was known to hold, or known not to. */
export interface Stretch extends Period {
  holds: boolean;
  /** When it began, which may be before the period. */
  since?: number;
  /** The thing's own word for how it stood. */
  state?: string;
  note?: string;
  /** It held for an unknown part of this span, because the data is a bucket. */
  isRough?: boolean;
  isEvent?: boolean;
}

/** One continuous stay in a state, clipped to the period. A gap in the record does not split it. */
export interface Spell extends Period {
  /** How much of the stay was observed. */
  heldMs: number;
  /** It was seen not to hold before, so it began in the period. */
  isEntered: boolean;
  /** It was seen not to hold afterwards. */
  isEnded: boolean;
  /** It began during the gap before `from`. */
  isLate?: boolean;
  since?: number;
  state?: string;
  note?: string;
  isRough?: boolean;
  isEvent?: boolean;
}

export interface Timeline {
  stretches: Stretch[];
  spells: Spell[];
  heldMs: number;
  unknown: Period[];
}

/** `all` must be sorted. Stretches that end where the period begins only give the state before it. */
export function timelineOf(all: Stretch[], period: Period, breaks: Period[] = []): Timeline {
  const spells: Spell[] = [];
  const stretches: Stretch[] = [];
  let before: Stretch | undefined;
  for (const stretch of all) {
    const { holds, isEvent, to, since, state, note, isRough } = stretch;
    const from = Math.max(stretch.from, period.from);
    const last = spells.findLast((spell) => !spell.isEvent);
    if (isEvent) spells.push({ from, to, heldMs: 0, isEntered: true, isEnded: true, isEvent, note });
    else if (to > period.from || stretch.from >= period.from) {
      stretches.push({ ...stretch, from });
      if (holds && last && !last.isEnded)
        Object.assign(last, { to, heldMs: last.heldMs + to - from, isRough: last.isRough || isRough });
      else if (holds) {
        const isEntered = before?.holds === false;
        const isLate = before !== undefined && before.to < stretch.from && (since ?? from) >= from;
        spells.push({ from, to, heldMs: to - from, isEntered, isEnded: false, isLate, since, state, note, isRough });
      } else if (last) last.isEnded = true;
    }
    if (!isEvent) before = stretch;
  }
  return {
    stretches,
    spells: spells.sort((one, other) => one.from - other.from),
    heldMs: lengthOf(stretches.filter(({ holds }) => holds)),
    unknown: joined([...without(period, stretches), ...breaks]),
  };
}

const andJustBefore = ({ from, to }: Period) => ({ from: from - 1, to });

/** When a state held. `holds` returns null for a point where that is unknown. */
export function stateTimeline(series: Series, period: Period, holds: (point: Point) => boolean | null): Timeline {
  const stretches: Stretch[] = [];
  for (const [point, { from, to }] of heldIn(series, andJustBefore(period))) {
    const held = holds(point);
    if (held !== null) stretches.push({ from, to, holds: held, since: point.at, state: point.state, note: point.note });
  }
  for (const point of series.points) {
    const { at, isEvent, note } = point;
    if (isEvent && at >= period.from && at < period.to && holds(point))
      stretches.push({ from: at, to: at, holds: true, isEvent, note });
  }
  return timelineOf(stretches, period, gapsIn(series, period));
}

/** When a figure passed a test. `holds` says whether all, some or none of the values between two bounds pass. */
export function figureTimeline(
  series: Series,
  period: Period,
  holds: (min: number, max: number) => 'all' | 'some' | 'none',
): Timeline {
  const stretches = piecesOf(series, andJustBefore(period)).map(({ from, to, min, max }) => {
    const share = holds(min, max);
    return { from, to, holds: share !== 'none', isRough: share === 'some' };
  });
  return timelineOf(stretches, period);
}

/** Combines timelines: when the state held for any of the things, or for all at once. */
export function together(timelines: Timeline[], period: Period, quantifier: 'any' | 'all'): Timeline {
  const decides = quantifier === 'any';
  const decided = joined(timelines.flatMap(({ stretches }) => stretches.filter(({ holds }) => holds === decides)));
  const others = without(period, joined([...decided, ...timelines.flatMap(({ unknown }) => unknown)]));
  const stretches = [
    ...decided.map((part) => ({ ...part, holds: decides })),
    ...others.map((part) => ({ ...part, holds: !decides })),
  ];
  return timelineOf(
    stretches.sort((one, other) => one.from - other.from),
    period,
  );
}
