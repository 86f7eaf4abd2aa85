import { statesOf, type Test } from '../language/reading.ts';
import { isWithin } from '../language/units.ts';
import type { Verdict } from '../sources/contract.ts';
import { verdictOf } from '../things/verdicts.ts';
import { conditionOf, isLength } from './conditions.ts';
import type { Inquiry, Reply, Track } from './inquiry.ts';
import { type Stay, Stays } from './stays.ts';
import { CANNOT_TELL } from './wording.ts';

/** If less than this share of a period was observed, finding nothing in it is weak evidence. */
export const MOSTLY_SEEN = 0.75;
export const MOST_TOLD = 3;
/** "Did it run" is as true of a run that began earlier, unlike "did it open". */
const ACTIVITIES = /^(?:running|playing|heating|cooling|charging|recording|detected|wet|working)$/;

export const affirmed = (tests: Test[]) => tests.map((test) => ({ ...test, negated: false }));

export const isOfAct = ({ clause, reading }: Inquiry) =>
  clause.act === true &&
  conditionOf(clause).some((test) => !('range' in test)) &&
  (reading.form === 'when' || reading.isOfStart || !statesOf(clause).some((state) => ACTIVITIES.test(state)));

/** The stays that the question counts: those that began in the period if it asks about an act, and that lasted as long as it says. */
export function countedStays({ all }: Stays, inquiry: Inquiry): Stay[] {
  const length = inquiry.clause.tests.find(isLength);
  const lasted = ({ from, to }: Stay) => !length || isWithin({ value: to - from, unit: 'ms' }, length.range);
  return all.filter((stay) => (stay.isEntered || !isOfAct(inquiry)) && lasted(stay));
}

/** For "nobody" and "everyone", the things are combined into one. */
export function staysOf(inquiry: Inquiry, tests: Test[]): Stays {
  const { clause, tracks } = inquiry;
  const isOfPeople = tracks.every(({ thing }) => thing.kinds.includes('person'));
  const stays = new Stays(inquiry, tests);
  if (clause.quantifier === 'none')
    return new Stays(inquiry, tests, true).join(isOfPeople ? 'Nobody' : 'None of them', 'all', stays.state);
  return clause.quantifier === 'all' && isOfPeople && clause.subjects.length === 1
    ? stays.join('Everyone', 'all')
    : stays;
}

/** The reply when nothing was found. It is a plain Yes or No only if the whole period was observed. */
export function nothingFoundReply(stays: Stays, verdict: 'YES' | 'NO'): Pick<Reply, 'verdict' | 'opening' | 'isBlind'> {
  // It may have happened before the oldest record that is kept.
  if (stays.isAllKept && stays.seen > 0)
    return { verdict: 'UNKNOWN', opening: `${verdict === 'NO' ? 'Not' : 'Yes,'} in what is on record.` };
  if (stays.isComplete) return { verdict };
  const opening = stays.seen >= MOSTLY_SEEN ? `${verdict === 'NO' ? 'No' : 'Yes'}, as far as I saw.` : CANNOT_TELL;
  return { verdict: 'UNKNOWN', opening, isBlind: true };
}

export const never = (stays: Stays, words: string): Pick<Reply, 'opening' | 'isBlind'> =>
  stays.isComplete
    ? { opening: `${words}.` }
    : { opening: stays.seen >= MOSTLY_SEEN ? `${words}, as far as I saw.` : CANNOT_TELL, isBlind: true };

/** Describes what happened, or that nothing did, and any state that already held at the start. */
export function describeStays(stays: Stays, found: Stay[], inquiry: Inquiry): Pick<Reply, 'sentences' | 'lines'> {
  const isAct = isOfAct(inquiry);
  const others = stays.all.filter(
    (stay) => !found.includes(stay) && (found.length === 0 || (!stay.isEntered && stays.timelines.length > 1)),
  );
  const latest = found.at(-1);
  const already = others.slice(-MOST_TOLD).map((stay) => stays.sentence(stay));
  const isTold =
    others.length > 0 && stays.timelines.length === 1 && stays.did(stays.all[0]?.track as Track).startsWith('was');
  const none = stays.seen > 0 && !isTold && !inquiry.clause.tests.some(isLength) ? [stays.counted([], isAct)] : [];
  if (!latest) return { sentences: [...none, ...already, ...stays.gaps()] };
  if (found.length === 1) return { sentences: [stays.sentence(latest), ...already] };
  if (inquiry.period.isInstant)
    return { sentences: [stays.counted(found, isAct), ...stays.gaps()], lines: stays.lines(found) };
  const sentences = [stays.counted(found, isAct), `The latest: ${stays.sentence(latest)}`, ...already];
  return { sentences: [...sentences, ...stays.gaps()], lines: stays.lines(found) };
}

export function verdictOfCount(count: number, stays: Stays, { reading }: Inquiry): Verdict | undefined {
  const range = reading.times;
  if (!range) return undefined;
  const isTooMany = count >= (range.below ?? Infinity);
  // "Did it open twice" gets no Yes or No if it opened three times.
  if (isTooMany && range.atLeast !== undefined && !reading.cues.has('ordinal')) return undefined;
  const holds = isWithin({ value: count, unit: null }, range);
  // A gap in the record can hide only more times.
  return stays.isComplete || isTooMany || (holds && range.below === undefined) ? verdictOf(holds) : 'UNKNOWN';
}
