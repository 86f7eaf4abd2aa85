import { converted, isWithin } from '../language/units.ts';
import { HOUR, MINUTE } from '../platform/clock.ts';
import { listOf, localTime } from '../platform/text/phrasing.ts';
import { not, verdictOf } from '../things/verdicts.ts';
import { summaryOf } from './aggregates.ts';
import { conditionOf } from './conditions.ts';
import { gapsInWords, type Inquiry, lineOf, namesOf, type Reply, type Track } from './inquiry.ts';
import { extremeAsked, figureMetric, gaugeOf, type Metric, type MetricValue, titleOf, told } from './metrics.ts';
import { lengthOf } from './periods.ts';
import type { Period } from './series.ts';
import { CANNOT_TELL, figure, sentence } from './wording.ts';

const MOST_TOLD = 3;
const MOST_LINES = 31;

export interface Measured extends MetricValue {
  track: Track;
}

/** Each thing's value for a period, with the gaps in its record. Gaps of a few seconds are ignored. */
export function measured(metric: Metric, tracks: Track[], period: Period, { moments }: Inquiry) {
  const all = tracks.map((track) => ({ track, metricValue: metric.of(track, period) }));
  const known = all.flatMap(({ track, metricValue }): Measured[] =>
    metricValue
      ? [{ ...metricValue, track, unknown: lengthOf(metricValue.unknown) < MINUTE ? [] : metricValue.unknown }]
      : [],
  );
  const gaps = tracks.map((track): [Track, Period[]] => [
    track,
    known.find((each) => each.track === track)?.unknown ?? [period],
  ]);
  return { known, gaps: gapsInWords(gaps, period, moments) };
}

export const noRecordReply = (gaps: string[], understood: string): Reply => ({
  opening: CANNOT_TELL,
  sentences: gaps,
  understood,
  isBlind: true,
});

/** Converts one value to another's unit, so that they can be compared. */
export const inUnitOf = (one: MetricValue, { unit }: MetricValue) => converted(one, unit) ?? one.value;

/** The smallest change that is more than sensor noise. */
export const noticeable = ({ value, unit }: Pick<MetricValue, 'value' | 'unit'>) =>
  unit === '°F'
    ? 0.5
    : unit === '°C'
      ? 0.3
      : unit === '%' || /Pa|bar/.test(unit ?? '')
        ? Math.min(1, Math.abs(value) / 100)
        : Math.abs(value) / 50;

export function summaryInWords(track: Track, inquiry: Inquiry): string | undefined {
  const { period, clause, reading } = inquiry;
  const [low, high] = (['min', 'max'] as const).map((kind) => figureMetric(inquiry, kind).of(track, period));
  const mean = summaryOf(track.series, period)?.mean;
  if (!low || !high || mean === undefined) return undefined;
  const shown = (value: number) => figure(value, low.unit, clause.unit);
  if (low.value === high.value) return `${titleOf(track)} stayed at ${shown(mean)} ${period.label}`;
  const [lowest, highest] = [
    `a low of ${shown(low.value)} (${low.when})`,
    `a high of ${shown(high.value)} (${high.when})`,
  ];
  const [first, second] = reading.direction === 'higher' ? [highest, lowest] : [lowest, highest];
  return `${titleOf(track)} had ${first} ${period.label}, ${second} and an average of ${shown(mean)}`;
}

/** The value at a time, or the lowest, highest, average or total of a period. Several things are ranked. */
export function replyOnFigures(inquiry: Inquiry): Reply {
  const { clause, reading, period, tracks } = inquiry;
  const metric = gaugeOf(inquiry);
  const { known, gaps } = measured(metric, tracks, period, inquiry);
  const extreme = extremeAsked(inquiry);
  const isSummary = (metric.name === 'average' && clause.aggregate !== 'mean') || reading.cues.has('range');
  const understood = `the ${isSummary ? 'range' : metric.name} of ${namesOf(tracks)} ${period.label}`.trim();
  const [first] = known;
  if (!first) return noRecordReply(gaps, understood);
  const isLowFirst = extreme ? extreme === 'min' : reading.direction === 'lower' || metric.name === 'uptime';
  known.sort((one, other) => (inUnitOf(one, first) - inUnitOf(other, first)) * (isLowFirst ? 1 : -1));
  const inWords = (each: Measured) =>
    (isSummary && summaryInWords(each.track, inquiry)) ||
    `${told(metric, each.track, each)} ${period.label}${each.when ? `, ${each.when}` : ''}`;
  const best = known.filter(({ value }) => value === known[0]?.value);
  const sentences = (extreme ? best : known).slice(0, MOST_TOLD).map((each) => sentence(inWords(each)));
  if (extreme && best.length > MOST_TOLD)
    sentences.splice(1, MOST_TOLD, `So did ${namesOf(best.slice(1).map(({ track }) => track))}.`);
  if (clause.aggregate === 'mean' && known.length > 1 && !metric.addsUp) {
    const value = known.reduce((sum, each) => sum + inUnitOf(each, first), 0) / known.length;
    sentences.unshift(
      sentence(`Over ${known.length} of them, the average was`, metric.words({ ...first, value }), period.label),
    );
  }
  const lines = known.length > 1 ? known.map((each) => lineOf(each.track, metric.words(each))) : [];
  const reply = { sentences: [...sentences, ...gaps], lines, understood };
  const [test] = conditionOf(clause);
  if (!test || !('range' in test) || reading.form !== 'whether' || known.length > 1) return reply;
  const holds = isWithin(first, test.range);
  const hasCeiling = test.range.below !== undefined || test.range.atMost !== undefined;
  const verdict = gaps.length === 0 || (metric.addsUp && holds === !hasCeiling) ? verdictOf(holds) : 'UNKNOWN';
  return {
    ...reply,
    understood: `${understood} was ${test.negated ? 'not ' : ''}${test.range.label}`,
    verdict: test.negated ? not(verdict) : verdict,
  };
}

/** Local days, which are 23 or 25 hours long when the clocks change. */
export function daysIn(period: Period, zone: string): Period[] {
  const days: Period[] = [];
  for (let day = localTime(period.from, zone).startOf('day'); day.toMillis() < period.to; ) {
    const next = day.plus({ days: 1 });
    days.push({ from: day.toMillis(), to: next.toMillis() });
    day = next;
  }
  return days;
}

/** Which day had the most or the least, or how much a day had on average. */
export function replyByDay(inquiry: Inquiry): Reply {
  const { period, tracks, moments, reading } = inquiry;
  const [track] = tracks as [Track];
  const metric = gaugeOf(inquiry);
  const { known, gaps } = measured(metric, [track], period, inquiry);
  const understood = `the ${metric.name} of ${track.thing.name} by day ${period.label}`;
  const days = daysIn(period, moments.zone).flatMap((day) => {
    const part = { from: Math.max(day.from, period.from), to: Math.min(day.to, period.to) };
    const metricValue = metric.of(track, part);
    const name = localTime(day.from, moments.zone).toFormat('cccc d MMMM');
    return metricValue
      ? { ...metricValue, name, isWhole: lengthOf([part]) - lengthOf(metricValue.unknown) > lengthOf([day]) - HOUR }
      : [];
  });
  const whole = days.filter(({ isWhole }) => isWhole);
  const extreme = extremeAsked(inquiry);
  const rivals = extreme === 'max' || !metric.addsUp ? days : whole;
  const [first] = known;
  if (!first || rivals.length === 0)
    return noRecordReply(gaps.length > 0 ? gaps : ['That time holds no whole day.'], understood);
  const lines = days.slice(-MOST_LINES).map((day) => lineOf(track, `${day.name}: ${metric.words(day)}`));
  const rest = tracks.length > 1 ? [`That leaves out ${namesOf(tracks.slice(1))}.`] : [];
  if (extreme && reading.cues.has('eachDay')) {
    const value = Math[extreme](...rivals.map((day) => day.value));
    const best = rivals.filter((day) => day.value === value).map(({ name }) => name);
    const said = `${listOf(best, MOST_TOLD)}: ${told(metric, track, { ...first, value, unknown: [] })}, the ${extreme === 'max' ? 'highest' : 'lowest'} ${period.label}.`;
    return { sentences: [said, ...rest, ...gaps], lines, understood };
  }
  const counted = whole.length > 0 ? whole : days;
  const value = counted.reduce((sum, day) => sum + day.value, 0) / counted.length;
  const said = `${told(metric, track, { ...first, value, unknown: [] })} a day on average ${period.label}, over ${counted.length} ${whole.length > 0 ? 'whole ' : ''}days.`;
  return { sentences: [said, ...rest, ...gaps], lines, understood };
}
