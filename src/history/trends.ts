import { DAY, HOUR } from '../platform/clock.ts';
import { verdictOf } from '../things/verdicts.ts';
import { summaryOf, valueAt } from './aggregates.ts';
import { conditionOf } from './conditions.ts';
import { noRecordReply, noticeable } from './figure-replies.ts';
import { type Inquiry, namesOf, type Reply, type Track } from './inquiry.ts';
import { titleOf } from './metrics.ts';
import type { Period } from './series.ts';
import { figure } from './wording.ts';

const MOST_TOLD = 6;

/** Where a figure began and ended. Over days the daily swing would drown the trend, so whole days are averaged. */
function endsOf({ series }: Track, period: Period): [start: number, end: number, since: number] | undefined {
  const summary = summaryOf(series, period);
  if (!summary) return undefined;
  const from = summary.unknown.find((gap) => gap.from <= period.from)?.to ?? period.from;
  const [start, end] =
    period.to - from > 3 * DAY
      ? [summaryOf(series, { from, to: from + DAY }), summaryOf(series, { from: period.to - DAY, to: period.to })]
      : [valueAt(series, from), valueAt(series, period.to - 1)];
  return start && end && [start.mean, end.mean, from];
}

export function replyOnTrend(inquiry: Inquiry): Reply {
  const { reading, tracks, clause, moments } = inquiry;
  const understood = `whether ${namesOf(tracks)} rose or fell ${inquiry.period.label}`;
  const lastHour = { from: moments.now - HOUR, to: inquiry.period.to, label: 'in the last hour' };
  const trends = tracks.map((track) => {
    const { unit } = track.series;
    const moveIn = (period: typeof lastHour) => {
      const [start, end, since] = endsOf(track, period) ?? [];
      if (start === undefined || end === undefined || since === undefined) return undefined;
      const way =
        Math.abs(end - start) < Math.max(noticeable({ value: start, unit }), Number.EPSILON)
          ? 'steady'
          : end > start
            ? 'higher'
            : 'lower';
      return { start, end, way, label: since > period.from ? `since ${moments.of(since)}` : period.label };
    };
    // "Is it rising" is about now, so a move in the last hour outweighs an older one.
    const lately = reading.period ? undefined : moveIn(lastHour);
    const move = lately && lately.way !== 'steady' ? lately : moveIn(inquiry.period);
    if (!move) return { said: `Nothing is known of ${track.thing.name} at the end of that time.` };
    const { start, end, way, label } = move;
    const [from, to] = [start, end].map((value) => figure(value, unit, clause.unit));
    const change = figure(Math.abs(end - start), unit === '%' ? 'points' : unit);
    const averages = inquiry.period.to - inquiry.period.from > 3 * DAY ? ', by daily averages' : '';
    const said =
      way === 'steady' ? `held steady ${label}` : `${way === 'higher' ? 'rose' : 'fell'} by ${change} ${label}`;
    return { way, said: `${titleOf(track)} ${said}, ${from === to ? 'at' : `from ${from} to`} ${to}${averages}.` };
  });
  const ways = [...new Set(trends.map(({ way }) => way))];
  const sentences = trends.slice(0, MOST_TOLD).map(({ said }) => said);
  if (ways.every((way) => !way)) return noRecordReply(sentences, understood);
  const isAsked =
    reading.form === 'whether' && reading.direction && ways.length === 1 && conditionOf(clause).length === 0;
  return { sentences, understood, verdict: isAsked ? verdictOf(ways[0] === reading.direction) : undefined };
}
