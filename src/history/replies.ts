import { afterBedtime, type Day, findPeriod, type NamedPeriod } from '../language/past/periods.ts';
import type { PastReading } from '../language/past/read.ts';
import { statesOf } from '../language/reading.ts';
import type { Measure } from '../language/words/measures.ts';
import { DAY, HOUR } from '../platform/clock.ts';
import { usualQuantifier } from '../things/evaluation/evaluate-tests.ts';
import { measureIn } from '../things/states.ts';
import type { Item } from '../things/thing.ts';
import { measureAsked } from '../things/wording/phrases.ts';
import { replyOnThings, replyOnTimes, replyOnUsual, USUAL_WEEKS } from './comparisons.ts';
import { canBeTraced, conditionOf, isLength, knowsPlaces } from './conditions.ts';
import { replyByDay, replyOnFigures, summaryInWords } from './figure-replies.ts';
import type { Inquiry, Labelled, Reply } from './inquiry.ts';
import { extremeAsked, isSummed } from './metrics.ts';
import type { Scope } from './scope.ts';
import type { Period } from './series.ts';
import { replyOnStates } from './state-replies.ts';
import { replyWithStory } from './stories.ts';
import { replyOnTrend } from './trends.ts';
import { CANNOT_TELL } from './wording.ts';

const isOfTrend = ({ cues }: PastReading) => cues.has('trend') || cues.has('rising') || cues.has('falling');

/** The measure that a clause asks about. Undefined if it asks about a state. */
export function measureOf({ clause }: Scope, { status }: Item): Measure | undefined {
  const tests = conditionOf(clause);
  const asked = measureAsked({ ...clause, tests, measure: clause.measure === 'age' ? undefined : clause.measure });
  if (statesOf(clause).length > 0 || tests.some((test) => 'detail' in test)) return undefined;
  if (asked === 'uptime' && status.facts.up !== undefined) return undefined;
  const isFigure = asked || tests.length > 0 || status.isFigure || status.main === 'temperature';
  return isFigure ? measureIn(status, asked)?.[0] : undefined;
}

/** The period that a question is about, and any period that it is compared with. */
export function periodsOf(
  reading: PastReading,
  scope: Scope,
  day: Day,
): { period: Labelled; against?: Labelled; earlier?: Period } {
  const { cues, form } = reading;
  const { clause, items } = scope;
  const { now } = day;
  const measure = items[0] && measureOf(scope, items[0]);
  const isOfAmount = measure === 'energy' || cues.has('cost');
  const settled = (named: NamedPeriod): Labelled => {
    // "Was it open at 8" is about that minute, unlike "did it open at 8".
    const isInstant =
      named.instant &&
      !isOfAmount &&
      (measure ? !clause.aggregate : !clause.act && !statesOf(clause).includes('detected'));
    const { from, to, label } = (isInstant && named.instant) || named;
    return { from, to: Math.min(to, now + 1), label, isInstant: isInstant || undefined };
  };
  const said = (words: string) => settled(findPeriod(words, day) as NamedPeriod);
  const last = (ms: number, words: string) => ({ from: now - ms, to: now + 1, label: `in the last ${words}` });
  const isSteady = cues.has('throughout') || (form === 'whether' && !clause.act && usualQuantifier(clause) === 'all');
  const named =
    reading.period &&
    settled(
      (cues.has('overnight') || isSteady) && !reading.against ? afterBedtime(reading.period, day.zone) : reading.period,
    );
  if (reading.against) {
    const against = settled(reading.against);
    const days = (against.to - against.from) / DAY;
    const period =
      named ?? said(days > 300 ? 'this year' : days > 20 ? 'this month' : days > 5 ? 'this week' : 'today');
    return { period, against, earlier: against };
  }
  if (cues.has('usual')) {
    const period = named ?? said('today');
    return { period, earlier: { from: period.from - (7 * USUAL_WEEKS + 1) * DAY, to: period.from + 1 } };
  }
  if (isOfTrend(reading) && named?.isInstant)
    return { period: { from: named.from, to: now + 1, label: `since ${named.label.replace(/^at /, '')}` } };
  // "Was its last outage yesterday" turns on what came after, too.
  const isOfLast = form === 'whether' && cues.has('last') && !measure && !clause.tests.some(isLength);
  if (named && !isOfLast) return { period: named };
  if (isOfTrend(reading))
    return { period: measure === 'battery' || measure === 'level' ? last(DAY, '24 hours') : last(3 * HOUR, '3 hours') };
  if (cues.has('reliability') || cues.has('eachDay') || cues.has('perDay'))
    return { period: last(30 * DAY, '30 days') };
  const isOfAll =
    (form === 'when' && !clause.aggregate) ||
    !reading.looksBack ||
    clause.measure === 'age' ||
    (['ever', 'never', 'last', 'first', 'ordinal'] as const).some((cue) => cues.has(cue));
  if (isOfAll && !reading.vagueTime) return { period: { from: 0, to: now + 1, label: '' } };
  return { period: isOfAmount ? said('today') : last(DAY, '24 hours') };
}

/** Answers one clause from its things' past. */
export function replyTo(inquiry: Inquiry): Reply {
  const { reading, clause, tracks, against } = inquiry;
  const { cues } = reading;
  const tests = conditionOf(clause).filter((test) => !('opinion' in test));
  const isFigure = tracks.some(({ series }) => series.measure);
  const isUptime = clause.measure === 'uptime' && !isFigure;
  const isCompared = against || cues.has('usual') || clause.than || cues.has('eachDay') || cues.has('perDay');
  const isSettled =
    isFigure || isUptime
      ? !(isCompared && tests.length > 0)
      : canBeTraced(conditionOf(clause)) && !isOfTrend(reading) && !(isCompared && tests.length === 0);
  if (
    !isSettled ||
    !knowsPlaces(inquiry) ||
    !canBeTraced(tests) ||
    clause.filter ||
    clause.rooms ||
    clause.detail === 'playing' ||
    clause.detail === 'colour'
  )
    return { opening: CANNOT_TELL, sentences: ['The record does not settle that.'], understood: '', isBlind: true };
  if (against) return replyOnTimes(inquiry, against);
  if (cues.has('usual')) return replyOnUsual(inquiry);
  if (clause.than) return replyOnThings(inquiry);
  if (isCompared) return replyByDay(inquiry);
  if (isOfTrend(reading) && !isSummed(inquiry)) return replyOnTrend(inquiry);
  if (isFigure || isUptime) {
    const isOfOneNumber =
      tests.length === 0 ||
      isUptime ||
      isSummed(inquiry) ||
      clause.aggregate === 'mean' ||
      (extremeAsked(inquiry) && clause.measure !== 'age');
    if (isOfOneNumber) return replyOnFigures(inquiry);
    const reply = replyOnStates(inquiry);
    const [only] = tracks;
    const range =
      only &&
      tracks.length === 1 &&
      reading.form === 'whether' &&
      !inquiry.period.isAllKept &&
      summaryInWords(only, inquiry);
    return range ? { ...reply, sentences: [...reply.sentences, `${range}.`] } : reply;
  }
  if (tests.length === 0) return replyWithStory(inquiry);
  const isRanking =
    extremeAsked(inquiry) &&
    tracks.length > 1 &&
    (clause.measure !== 'age' || reading.form === 'which') &&
    !(clause.measure === 'age' && cues.has('outages'));
  return isRanking ? replyOnFigures(inquiry) : replyOnStates(inquiry);
}

/**
 * Whether history can answer the clause. One that names and asks nothing would fit any source, and a trend needs a
 * figure.
 */
export function suits(scope: Scope, { cues, form }: PastReading): boolean {
  const { subjects, tests, measure, vague } = scope.clause;
  const isFigure = scope.items.some((item) => measureOf(scope, item));
  if ((cues.has('trend') || cues.has('rising') || cues.has('falling')) && !isFigure) return false;
  if (isFigure && form === 'count' && tests.length === 0) return false;
  // "How much water did we use" is not answered by a leak sensor's states.
  if (!isFigure && tests.length === 0 && subjects.some(({ hints }) => hints.includes('use'))) return false;
  // "How cold is a fridge usually" is general knowledge, not a question about ours.
  if (
    cues.has('usual') &&
    (form === 'when' || subjects.some(({ definite, words }) => !definite && words.join() !== 'outside'))
  )
    return false;
  if (!isFigure && tests.length === 0 && !measure && form !== 'value' && form !== 'where') return false;
  if (
    subjects.length === 0 &&
    (vague || tests.some((test) => 'state' in test && /^(?:fine|in trouble)$/.test(test.state)))
  )
    return false;
  return subjects.length > 0 || tests.some((test) => 'state' in test) || (measure !== undefined && measure !== 'age');
}
