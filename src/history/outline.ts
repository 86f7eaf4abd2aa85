import { DAY, HOUR, MINUTE } from '../platform/clock.ts';
import { blanksOf, heldIn, isAmount, piecesOf, summaryOf, totalOf } from './aggregates.ts';
import { joined } from './periods.ts';
import type { Period, Series } from './series.ts';

export const MOST_POINTS = 1000;

const STEPS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY];

/** A thing's state or figure over a span of time. */
export interface Stretch extends Period {
  value?: number | null;
  min?: number;
  max?: number;
  state?: string;
  /** The share of the span that it spent in that state. */
  share?: number;
  note?: string;
}

/** A series as clients get it: limited in size, and with an explicit end for each span. */
export interface Outline extends Period {
  measure?: string;
  unit: string | null;
  isAmount: boolean;
  /** The length of each span, set when the series was downsampled. */
  stepMs?: number;
  stretches: Stretch[];
  gaps: Period[];
  min?: number;
  max?: number;
  mean?: number;
  total?: number;
}

/** Divides a period into at most `most` equal slots of a round length, none shorter than `leastMs`. */
function slotsOf({ from, to }: Period, most: number, leastMs = 0): Period[] {
  const needed = Math.max(leastMs, (to - from) / most);
  const step = STEPS.find((each) => each >= needed) ?? Math.ceil(needed / DAY) * DAY;
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => ({
    from: from + index * step,
    to: Math.min(to, from + (index + 1) * step),
  }));
}

/** Yields each slot with the parts that overlap it. Both lists must be sorted. */
function* filled<Part extends Period>(slots: Period[], parts: Part[]): Generator<[Period, Part[]]> {
  let first = 0;
  for (const slot of slots) {
    const inside: Part[] = [];
    for (let index = first, part = parts[index]; part && part.from < slot.to; part = parts[++index]) {
      if (part.to > slot.from || part.from >= slot.from)
        inside.push({ ...part, from: Math.max(part.from, slot.from), to: Math.min(part.to, slot.to) });
      else if (index === first) first++;
    }
    if (inside.length > 0) yield [slot, inside];
  }
}

const spanOf = (parts: Period[]): Period => ({
  from: parts.reduce((least, { from }) => Math.min(least, from), Infinity),
  to: parts.reduce((most, { to }) => Math.max(most, to), 0),
});

const stepOf = ([slot]: Period[]) => slot && slot.to - slot.from;

/** A 25-hour day at a clock change still counts as a day. */
const longestBucket = ({ buckets = [] }: Series) =>
  buckets.reduce((ms, { from, to }) => Math.max(ms, to - from === 25 * HOUR ? DAY : to - from), 0);

type Stretches = Pick<Outline, 'stretches' | 'stepMs'>;

function figuresOf(series: Series, most: number): Stretches {
  const pieces = piecesOf(series, series).filter(({ from, to }) => to > from);
  // Raw readings next to hourly averages would look like a time of greater swings.
  const isEven = pieces[0]?.isBucket === pieces.at(-1)?.isBucket;
  if (pieces.length <= most && isEven) return { stretches: pieces.map((piece) => ({ ...piece, value: piece.mean })) };
  const slots = slotsOf(series, most, longestBucket(series));
  const stretches = [...filled(slots, pieces)].map(([, parts]) => {
    let [min, max, weighted, knownMs] = [Infinity, -Infinity, 0, 0];
    for (const part of parts) {
      [min, max] = [Math.min(min, part.min), Math.max(max, part.max)];
      weighted += part.mean * (part.to - part.from);
      knownMs += part.to - part.from;
    }
    return { ...spanOf(parts), min, max, value: weighted / knownMs };
  });
  return { stretches, stepMs: stepOf(slots) };
}

function amountsOf(series: Series, most: number): Stretches {
  const { points, buckets = [] } = series;
  const slots = slotsOf(
    series,
    most,
    Math.max(longestBucket(series), series.to - series.from > 6 * HOUR ? HOUR : 5 * MINUTE),
  );
  let [first, firstBucket] = [0, 0];
  const stretches = slots.flatMap((slot) => {
    // Skip the points before the slot, or a long series would be read once for every slot.
    while ((points[first + 1]?.at ?? Infinity) <= slot.from) first++;
    while ((buckets[firstBucket]?.to ?? Infinity) <= slot.from) firstBucket++;
    let [last, lastBucket] = [first, firstBucket];
    while ((points[last]?.at ?? Infinity) <= slot.to) last++;
    while ((buckets[lastBucket]?.from ?? Infinity) < slot.to) lastBucket++;
    const near = { points: points.slice(first, last + 1), buckets: buckets.slice(firstBucket, lastBucket) };
    const added = totalOf({ ...series, ...near }, slot);
    return added ? { ...slot, value: added.total } : [];
  });
  return { stretches, stepMs: stepOf(slots) };
}

function statesOf(series: Series, most: number): Stretches {
  const spells: Stretch[] = [];
  for (const [{ state, note }, { from, to }] of heldIn(series, series)) {
    const last = spells.at(-1);
    if (last && last.state === state && last.to === from) last.to = to;
    else if (state) spells.push({ from, to, state, note, share: 1 });
  }
  for (const { at, state, note, isEvent } of series.points)
    if (isEvent && state && at >= series.from && at < series.to)
      spells.push({ from: at, to: at, state, note, share: 1 });
  spells.sort((one, other) => one.from - other.from);
  if (spells.length <= most) return { stretches: spells };
  const lengths = new Map<string | undefined, number>();
  for (const { state, from, to } of spells) lengths.set(state, (lengths.get(state) ?? 0) + to - from);
  const slots = slotsOf(series, most);
  // Each slot shows its rarest state, so that a short outage does not vanish from a long period.
  const stretches = [...filled(slots, spells)].map(([, parts]) => {
    const { state, note } = parts.reduce((one, other) =>
      (lengths.get(other.state) ?? 0) < (lengths.get(one.state) ?? 0) ? other : one,
    );
    const heldMs = parts.reduce((sum, part) => sum + (part.state === state ? part.to - part.from : 0), 0);
    const { from, to } = spanOf(parts);
    return { from, to, state, note, share: to > from ? heldMs / (to - from) : 1 };
  });
  return { stretches, stepMs: stepOf(slots) };
}

/** Excess gaps are merged within slots. That may show known time as unknown, but never the reverse. */
function gapsOf(series: Series, most: number): Period[] {
  const gaps = blanksOf(series);
  if (gaps.length <= most) return gaps;
  return joined([...filled(slotsOf(series, most), gaps)].map(([, parts]) => spanOf(parts)));
}

/** Starts the series where its record begins, if the whole history was asked for. */
function onRecord(series: Series): Series {
  if (series.from > 0) return series;
  const begins = blanksOf(series).find(({ from }) => from <= 0)?.to ?? 0;
  const [first, second] = series.points;
  return { ...series, from: Math.min(begins || first?.at || second?.at || Infinity, series.to - MINUTE) };
}

/** Downsamples to at most `most` spans and `most` gaps. Summary figures come from the full series. */
export function outlineOf(given: Series, most: number): Outline {
  const series = onRecord(given);
  const { from, to, measure, unit } = series;
  const outline = { from, to, measure, unit, gaps: gapsOf(series, most), isAmount: false };
  if (!measure) return { ...outline, ...statesOf(series, most) };
  if (isAmount(series))
    return { ...outline, ...amountsOf(series, most), isAmount: true, total: totalOf(series, series)?.total };
  const { min, max, mean } = summaryOf(series, series) ?? {};
  return { ...outline, ...figuresOf(series, most), min: min?.value, max: max?.value, mean };
}
