import type { Direction } from '../language/tagging/lexicon.ts';
import { DAY, HOUR, MINUTE } from '../platform/clock.ts';
import { localTime } from '../platform/text/phrasing.ts';
import type { Verdict } from '../sources/contract.ts';
import { verdictOf } from '../things/verdicts.ts';
import { summaryOf } from './aggregates.ts';
import { inUnitOf, type Measured, measured, noRecordReply, noticeable } from './figure-replies.ts';
import { type Inquiry, type Labelled, namesOf, type Reply, type Track } from './inquiry.ts';
import { figureMetric, gaugeOf, isSummed, type Metric, titleOf, told } from './metrics.ts';
import { lengthOf } from './periods.ts';
import type { Period } from './series.ts';
import { figure, sentence } from './wording.ts';

/** How far back "usual" looks. */
export const USUAL_WEEKS = 8;
const USUAL_DAYS = 14;
const FEWEST_SAMPLES = 3;
/** A period with less than this share recorded is not compared with another. */
const WELL_KNOWN = 0.9;
const MOST_TOLD = 3;

const then = (track: Track): Track => ({ ...track, series: track.earlier ?? track.series });
const isWellKnown = ({ unknown }: Pick<Measured, 'unknown'>, period: Period) =>
  lengthOf(unknown) <= (1 - WELL_KNOWN) * lengthOf([period]);
const instant = (at: number, label: string): Labelled => ({ from: at, to: at + 1, label, isInstant: true });

/** "Is it warmer than usual" means this moment, while "did we use more" means the day so far. */
const isOfNow = (inquiry: Inquiry) =>
  !inquiry.reading.period && inquiry.tracks[0]?.series.measure && !isSummed(inquiry);

/** Sums several things into one where the metric adds up: "more outages", "the lights". */
function asOne(known: Measured[], metric: Metric): Measured[] {
  const [first] = known;
  if (!first || known.length === 1 || !metric.addsUp || first.track.series.measure) return known;
  const track = {
    ...first.track,
    thing: { ...first.track.thing, name: `Together, ${namesOf(known.map((each) => each.track))}` },
  };
  return [
    {
      ...first,
      track,
      value: known.reduce((sum, { value }) => sum + value, 0),
      unknown: known.flatMap(({ unknown }) => unknown),
    },
  ];
}

function settled(
  direction: Direction | undefined,
  one: Measured,
  other: Measured,
  periods: [Period, Period],
  metric: Metric,
): Verdict | undefined {
  if (!direction) return undefined;
  const lead = metric.words(one) === metric.words(other) ? 0 : one.value - inUnitOf(other, one);
  // Missing data could only make a sum larger.
  const isSure = metric.addsUp
    ? (lead > 0 ? other : lead < 0 ? one : { unknown: [...one.unknown, ...other.unknown] }).unknown.length === 0
    : isWellKnown(one, periods[0]) && isWellKnown(other, periods[1]);
  return isSure ? verdictOf(direction === 'higher' ? lead > 0 : lead < 0) : 'UNKNOWN';
}

function differenceInWords(one: Measured, other: Measured, metric: Metric): string {
  const lead = one.value - inUnitOf(other, one);
  if (metric.words(one) === metric.words(other)) return ': the same';
  if (metric.addsUp && one.unknown.length + other.unknown.length > 0) return '';
  const size = metric.addsUp
    ? metric.words({ ...one, value: Math.abs(lead) })
    : figure(Math.abs(lead), one.unit === '%' ? 'points' : one.unit);
  return one.unit === 'times'
    ? ''
    : `: ${size} ${metric.addsUp ? (lead > 0 ? 'more' : 'less') : lead > 0 ? 'higher' : 'lower'}`;
}

const agreed = (verdicts: Array<Verdict | undefined>) => (new Set(verdicts).size === 1 ? verdicts[0] : undefined);

/** One time against another: "more than last week". */
export function replyOnTimes(inquiry: Inquiry, given: Labelled): Reply {
  const { reading, tracks, moments } = inquiry;
  const { now, zone } = moments;
  let [period, against] = [inquiry.period, given];
  const isDay = Math.abs(lengthOf([given]) - DAY) <= HOUR;
  if (isOfNow(inquiry) && lengthOf([given]) < 2 * DAY) period = instant(now, 'now');
  if (period.isInstant && isDay) {
    const { hour, minute } = localTime(period.from, zone);
    against = instant(localTime(given.from, zone).set({ hour, minute }).toMillis(), `at the same time ${given.label}`);
  }
  const [metric, earlierMetric] = [gaugeOf(inquiry, period), gaugeOf(inquiry, against)];
  const [ours, theirs] = [
    measured(metric, tracks, period, inquiry),
    measured(earlierMetric, tracks.map(then), against, inquiry),
  ];
  const understood = `the ${metric.name} of ${namesOf(tracks)} ${period.label}, against ${against.label}`;
  const gaps = [...ours.gaps, ...theirs.gaps.map((gap) => gap.replace('in that time', against.label))];
  const others = asOne(theirs.known, metric);
  const pairs = asOne(ours.known, metric).flatMap((one) => {
    const other = others.find(({ track }) => track.thing.id === one.track.thing.id);
    return other ? { one, other } : [];
  });
  const [pair] = pairs;
  if (!pair)
    return noRecordReply(
      [...ours.known.slice(0, MOST_TOLD).map((one) => sentence(told(metric, one.track, one), period.label)), ...gaps],
      understood,
    );
  const isUnderWay = metric.addsUp && period.to > now && lengthOf([period]) < lengthOf([against]) - HOUR;
  const sentences = pairs.slice(0, MOST_TOLD).map(({ one, other }) => {
    const lead = earlierMetric.name === metric.name ? '' : `the ${earlierMetric.name} of `;
    const bound = metric.addsUp && other.unknown.length > 0 ? 'at least ' : '';
    return `${told(metric, one.track, one).replace(period.label === 'now' ? ' was ' : /$^/, ' is ')} ${isUnderWay ? 'so far ' : ''}${period.label}, against ${lead}${bound}${metric.words(other)} ${against.label}${differenceInWords(one, other, metric)}.`;
  });
  const byThen =
    isUnderWay &&
    tracks.length === 1 &&
    metric.of(pair.other.track, { from: against.from, to: against.from + lengthOf([period]) });
  if (byThen && byThen.unknown.length === 0) sentences.push(`By the same point it had been ${metric.words(byThen)}.`);
  const verdict =
    reading.form === 'whether'
      ? agreed(pairs.map(({ one, other }) => settled(reading.direction, one, other, [period, against], metric)))
      : undefined;
  const mayTurn = isUnderWay && verdict === (reading.direction === 'higher' ? 'NO' : 'YES');
  return {
    verdict,
    opening: mayTurn ? (verdict === 'NO' ? 'No, not so far.' : 'Yes, so far.') : undefined,
    sentences: [...sentences, ...gaps],
    understood,
  };
}

/** One thing against another, over the same time: "was the office warmer than the hall". */
export function replyOnThings(inquiry: Inquiry): Reply {
  const { clause, tracks, others, period, reading } = inquiry;
  const metric = gaugeOf(inquiry);
  const [ours, theirs] = [measured(metric, tracks, period, inquiry), measured(metric, others, period, inquiry)];
  const understood = `the ${metric.name} of ${namesOf(tracks)} against ${namesOf(others)} ${period.label}`;
  const all = [...ours.known.slice(0, MOST_TOLD), ...theirs.known.slice(0, MOST_TOLD)];
  const sentences = [
    ...all.map((each) => sentence(told(metric, each.track, each), period.label)),
    ...ours.gaps,
    ...theirs.gaps,
  ];
  if (ours.known.length === 0 || theirs.known.length === 0) return noRecordReply(sentences, understood);
  const { direction, by, negated } = clause.than ?? {};
  const way =
    reading.form === 'whether' && !by && !negated && (direction === 'higher' || direction === 'lower')
      ? direction
      : undefined;
  const verdicts = ours.known.flatMap((one) =>
    theirs.known.map((other) => settled(way, one, other, [period, period], metric)),
  );
  return { verdict: agreed(verdicts), sentences, understood };
}

const median = (values: number[]) => {
  const sorted = values.toSorted((one, other) => one - other);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
};

/** The same hours of the same weekday in earlier weeks, or of earlier days while there are too few of those. */
function samplesOf(track: Track, period: Period, metric: Metric, { moments: { zone } }: Inquiry) {
  const back = (count: number, days: number) =>
    Array.from({ length: count }, (_, at) => {
      const [from = 0, to = 0] = [period.from, period.to].map((time) =>
        localTime(time, zone)
          .minus({ days: (at + 1) * days })
          .toMillis(),
      );
      const metricValue = metric.of(track, { from, to });
      const summary = metric.addsUp ? undefined : summaryOf(track.series, { from, to });
      return metricValue && isWellKnown(metricValue, { from, to })
        ? { value: metricValue.value, swing: summary ? summary.max.value - summary.min.value : 0 }
        : [];
    }).flat();
  const weekly = back(USUAL_WEEKS, 7 * Math.ceil(lengthOf([period]) / (7 * DAY + HOUR)));
  if (weekly.length >= FEWEST_SAMPLES || lengthOf([period]) > DAY + HOUR) {
    const day = lengthOf([period]) > DAY + HOUR ? '' : ` on a ${localTime(period.from, zone).toFormat('cccc')}`;
    return { samples: weekly, basis: `${day}, going by ${weekly.length} earlier weeks` };
  }
  const daily = back(USUAL_DAYS, 1);
  return { samples: daily, basis: `, going by ${daily.length} earlier days` };
}

/** Whether a figure or a count is out of the ordinary for its hour and weekday. */
export function replyOnUsual(inquiry: Inquiry): Reply {
  const { tracks, reading, moments } = inquiry;
  const period = isOfNow(inquiry) ? instant(moments.now, 'now') : inquiry.period;
  const metric = gaugeOf(inquiry, period);
  const { known, gaps } = measured(metric, tracks, period, inquiry);
  const understood = `the ${metric.name} of ${namesOf(tracks)} ${period.label}, against what is usual`;
  const hour = localTime(period.from, moments.zone).startOf('hour').toMillis();
  const [like, likeMetric] = period.isInstant
    ? [{ from: hour, to: hour + 60 * MINUTE }, figureMetric(inquiry, 'mean')]
    : [period, metric];
  const findings = known.slice(0, MOST_TOLD).map((one) => {
    const { samples, basis } = samplesOf(then(one.track), like, likeMetric, inquiry);
    const fact =
      period.label === 'now'
        ? `${titleOf(one.track)} is ${metric.words(one)} now`
        : `${told(metric, one.track, one)} ${period.label}`;
    if (samples.length < FEWEST_SAMPLES)
      return { said: `${fact}. Too little of its past is kept to say what is usual.` };
    const usual = median(samples.map(({ value }) => value));
    // Three standard deviations, estimated so that one odd day does not widen them, or the normal swing within an hour,
    // as for a freezer.
    const spread = 3 * 1.4826 * median(samples.map(({ value }) => Math.abs(value - usual)));
    const swing = period.isInstant ? median(samples.map((each) => each.swing)) / 2 : 0;
    const least = metric.addsUp
      ? Math.max(usual / 10, Number(one.unit === 'times'))
      : noticeable({ ...one, value: usual });
    const way =
      Math.abs(one.value - usual) <= Math.max(spread, swing + least) ? 'usual' : one.value > usual ? 'higher' : 'lower';
    const judged =
      way === 'usual'
        ? 'within its usual range'
        : `${metric.addsUp ? (way === 'higher' ? 'more' : 'less') : way} than usual`;
    const time = period.isInstant ? 'at this hour' : period.to > moments.now ? 'by this time' : 'for that time';
    const isSure = isWellKnown(one, period) || (metric.addsUp && way === 'higher');
    return {
      way: isSure ? way : undefined,
      said: `${fact}${isSure ? `, which is ${judged}` : ''}. About ${metric.words({ ...one, value: usual })} is usual ${time}${basis}.`,
    };
  });
  const sentences = [...findings.map(({ said }) => said), ...gaps];
  if (findings.every(({ way }) => !way)) return noRecordReply(sentences, understood);
  const expected = reading.direction ?? ((reading.cues.has('ordinary') || reading.cues.has('odd')) && 'usual');
  const verdicts = findings.map(({ way }) =>
    way && expected ? verdictOf((way === expected) !== reading.cues.has('odd')) : undefined,
  );
  return {
    verdict: reading.form === 'whether' && tracks.length <= MOST_TOLD ? agreed(verdicts) : undefined,
    sentences,
    understood,
  };
}
