import fc from 'fast-check';
import { expect, it } from 'vitest';
import { blanksOf, summaryOf, totalOf, valueAt } from '../../src/history/aggregates.ts';
import { daysIn } from '../../src/history/figure-replies.ts';
import { merged } from '../../src/history/merge.ts';
import { figureTimeline, stateTimeline, together } from '../../src/history/spells.ts';
import { HOUR } from '../../src/platform/clock.ts';

// Time is cut into ticks, so that the plain calculation can look at each one.
const TICKS = 60;
const tick = fc.integer({ min: 0, max: TICKS });
const period = fc
  .tuple(tick, fc.integer({ min: 1, max: TICKS }))
  .map(([from, length]) => ({ from, to: Math.min(TICKS + 1, from + length) }));
const gaps = fc.array(
  fc.tuple(tick, fc.integer({ min: 1, max: 8 })).map(([from, length]) => ({ from, to: from + length })),
  { maxLength: 3 },
);
const timed = (values) =>
  fc
    .uniqueArray(fc.tuple(tick, values), { selector: ([at]) => at, maxLength: 15, size: 'max' })
    .map((all) => all.sort(([one], [other]) => one - other));
const seriesOf = (points, more = {}) =>
  fc.record({ points, gaps }).map((own) => ({ id: 'x', from: 0, to: TICKS + 1, unit: null, ...own, ...more }));
const figures = seriesOf(
  timed(fc.option(fc.integer({ min: -20, max: 20 }))).map((all) => all.map(([at, value]) => ({ at, value }))),
  { measure: 'temperature' },
);
const states = seriesOf(timed(fc.option(fc.boolean())).map((all) => all.map(([at, on]) => ({ at, facts: { on } }))));

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 17, numRuns: 400 });
const ticksIn = ({ from, to }) => Array.from({ length: to - from }, (_, index) => from + index);
const allTicks = (periods) => [...new Set(periods.flatMap(ticksIn))].sort((one, other) => one - other);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const pointAt = ({ points, gaps }, at) =>
  gaps.some(({ from, to }) => at >= from && at < to) ? undefined : points.findLast((point) => point.at <= at);
const figureAt = (series, at) => pointAt(series, at)?.value ?? null;
const stateAt = (series, at) => pointAt(series, at)?.facts.on ?? null;
const isOn = ({ facts }) => facts.on;

function expectSummary(summary, asked, plainly) {
  const values = ticksIn(asked)
    .map(plainly)
    .filter((value) => value !== null);
  if (values.length === 0) return expect(summary).toBeUndefined();
  expect([summary.min.value, summary.max.value]).toEqual([Math.min(...values), Math.max(...values)]);
  expect(summary.mean).toBeCloseTo(sum(values) / values.length);
  expect(allTicks(summary.unknown)).toEqual(ticksIn(asked).filter((at) => plainly(at) === null));
}

function expectTimeline({ heldMs, unknown, spells }, asked, plainly, before = plainly(asked.from - 1)) {
  const all = ticksIn(asked).map(plainly);
  expect(heldMs).toBe(all.filter(Boolean).length);
  expect(allTicks(unknown)).toEqual(ticksIn(asked).filter((at) => plainly(at) === null));
  const seen = ticksIn(asked).filter((at) => plainly(at) !== null);
  const earlier = (index) => (index > 0 ? plainly(seen[index - 1]) : before);
  const starts = seen.filter((at, index) => plainly(at) && (index === 0 || !earlier(index)));
  expect(spells.map(({ from }) => from)).toEqual(starts);
  expect(spells.filter(({ isEntered }) => isEntered).map(({ from }) => from)).toEqual(
    seen.filter((at, index) => plainly(at) && earlier(index) === false),
  );
  expect(spells.at(-1)?.to).toBe(ticksIn(asked).findLast(plainly) + 1 || undefined);
}

it('gives the lowest, the highest and the mean by time, and counts no gap as a reading', () => {
  check(figures, period, (series, asked) => {
    const summary = summaryOf(series, asked);
    expectSummary(summary, asked, (at) => figureAt(series, at));
    expect(valueAt(series, asked.from)?.mean ?? null).toBe(figureAt(series, asked.from));
    if (summary) expect(summary.min.from).toBe(ticksIn(asked).find((at) => figureAt(series, at) === summary.min.value));
  });
});

it('gives the same from buckets that are followed by points', () => {
  const whole = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: TICKS, maxLength: TICKS });
  check(whole, fc.subarray([0, 10, 20, 30, 40, 50]), tick, (values, kept, firstPoint) => {
    const start = 10 * Math.floor(firstPoint / 10);
    const buckets = kept.map((from) => {
      const own = values.slice(from, from + 10);
      return { from, to: from + 10, min: Math.min(...own), max: Math.max(...own), mean: sum(own) / 10 };
    });
    const points = values.map((value, at) => ({ at, value })).slice(start);
    const asked = { from: 0, to: TICKS };
    const plainly = (at) => (at >= start || kept.includes(10 * Math.floor(at / 10)) ? values[at] : null);
    expectSummary(summaryOf({ ...asked, points, buckets, gaps: [] }, asked), asked, plainly);
  });
});

it('adds up what a meter counted, through resets and silences', () => {
  const steps = timed(fc.record({ rise: fc.nat(5), turn: fc.constantFrom('', '', '', 'reset', 'silent') }));
  check(steps, period, (all, asked) => {
    let [reading, used, shown] = [1000, 0, 1000];
    const rows = [[-1, { rise: 0, turn: '' }], ...all].map(([at, { rise, turn }]) => {
      // Only a reset that shows as a fall can be known, and none here comes in a silence.
      const isReset = turn === 'reset' && reading === shown && rise < 0.9 * shown;
      [reading, used] = [(isReset ? 0 : reading) + rise, used + rise];
      if (turn !== 'silent') shown = reading;
      return { at, value: turn === 'silent' ? null : reading, used };
    });
    const read = ticksIn({ from: asked.from, to: Math.min(asked.to + 1, TICKS + 1) })
      .map((at) => rows.findLast((row) => row.at <= at))
      .filter(({ value }) => value !== null);
    const total = totalOf({ from: 0, to: TICKS + 1, points: rows, gaps: [], isMeter: true }, asked);
    if (total) expect(total.total).toBe(read.at(-1).used - read[0].used);
    else expect(read.length).toBeLessThanOrEqual(1);
  });
});

it('tells how long, how often, first and last, for a state and for a bound on a figure', () => {
  check(states, figures, period, (series, readings, asked) => {
    expectTimeline(stateTimeline(series, asked, isOn), asked, (at) => stateAt(series, at));
    const isOver = (at) => (figureAt(readings, at) === null ? null : figureAt(readings, at) > 0);
    expectTimeline(
      figureTimeline(readings, asked, (min) => (min > 0 ? 'all' : 'none')),
      asked,
      isOver,
    );
  });
});

it('tells when any or all of several things were in a state', () => {
  check(fc.array(states, { minLength: 1, maxLength: 3 }), period, fc.boolean(), (all, asked, isAny) => {
    const plainly = (at) => {
      const each = all.map((series) => stateAt(series, at));
      return each.includes(isAny) ? isAny : each.includes(null) ? null : !isAny;
    };
    const timelines = all.map((series) => stateTimeline(series, asked, isOn));
    expectTimeline(together(timelines, asked, isAny ? 'any' : 'all'), asked, plainly, null);
  });
});

it('takes each moment from the backend, or else from the journal, and tells no spell twice', () => {
  check(states, states, period, (backend, own, asked) => {
    // A journal that began after all this cannot show that the backend was down.
    const journal = { ...own, recordFrom: Infinity };
    const plainly = (at) => (at < 0 ? null : pointAt(backend, at) ? stateAt(backend, at) : stateAt(journal, at));
    const both = merged(backend, journal);
    expectTimeline(stateTimeline(both, asked, isOn), asked, plainly);
    expect(allTicks(blanksOf(both))).toEqual(
      ticksIn(both).filter((at) => !pointAt(backend, at) && !pointAt(journal, at)),
    );
  });
});

it('has days of 23 and 25 hours when the clocks change', () => {
  const hoursOf = (from, to) =>
    daysIn({ from: Date.parse(from), to: Date.parse(to) }, 'Europe/London').map((day) => (day.to - day.from) / HOUR);
  expect(hoursOf('2027-03-27T12:00Z', '2027-03-29T12:00Z')).toEqual([24, 23, 24]);
  expect(hoursOf('2027-10-30T12:00Z', '2027-11-01T12:00Z')).toEqual([24, 25, 24]);
});
