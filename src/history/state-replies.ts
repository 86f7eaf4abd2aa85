import { statesOf, type Test } from '../language/reading.ts';
import { isWithin } from '../language/units.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Verdict } from '../sources/contract.ts';
import { usualQuantifier } from '../things/evaluate-tests.ts';
import { quantified, verdictOf } from '../things/verdicts.ts';
import { conditionOf, isLength } from './conditions.ts';
import { type Inquiry, lineOf, namesOf, type Reply, type Track } from './inquiry.ts';
import { lengthOf } from './periods.ts';
import { type Stay, Stays } from './stays.ts';
import { replyWithStory } from './stories.ts';
import { CANNOT_TELL, lasting, sentence, times } from './wording.ts';

/** With less of a period in sight than this, having seen nothing says little. */
const MOSTLY_SEEN = 0.75;
const MOST_TOLD = 3;
/** "Did it run" is as true of a run that began earlier, unlike "did it open". */
const ACTIVITIES = /^(?:running|playing|heating|cooling|charging|recording|detected|wet|working)$/;

const affirmed = (tests: Test[]) => tests.map((test) => ({ ...test, negated: false }));

export const isOfAct = ({ clause, reading }: Inquiry) =>
  clause.act === true &&
  conditionOf(clause).some((test) => !('range' in test)) &&
  (reading.form === 'when' || !statesOf(clause).some((state) => ACTIVITIES.test(state)));

/** The stays that the question counts: those that began in the period if it asks about an act, and that lasted as long as it says. */
function meant({ all }: Stays, inquiry: Inquiry): Stay[] {
  const length = inquiry.clause.tests.find(isLength);
  const lasted = ({ from, to }: Stay) => !length || isWithin({ value: to - from, unit: 'ms' }, length.range);
  return all.filter((stay) => (stay.isEntered || !isOfAct(inquiry)) && lasted(stay));
}

/** "Nobody" and "everyone" speak of all of them at once. */
function staysOf(inquiry: Inquiry, tests: Test[]): Stays {
  const { clause, tracks } = inquiry;
  const isOfPeople = tracks.every(({ thing }) => thing.kinds.includes('person'));
  const stays = new Stays(inquiry, tests);
  if (clause.quantifier === 'none')
    return new Stays(inquiry, tests, true).join(isOfPeople ? 'Nobody' : 'None of them', 'all', stays.state);
  return clause.quantifier === 'all' && isOfPeople && clause.subjects.length === 1
    ? stays.join('Everyone', 'all')
    : stays;
}

/** Nothing was found. That is a plain answer only if all of the period was in sight. */
function hedged(stays: Stays, verdict: 'YES' | 'NO'): Pick<Reply, 'verdict' | 'opening' | 'isBlind'> {
  // What was purged may have held it.
  if (stays.isAllKept && stays.seen > 0)
    return { verdict: 'UNKNOWN', opening: `${verdict === 'NO' ? 'Not' : 'Yes,'} in what is on record.` };
  if (stays.isComplete) return { verdict };
  const opening = stays.seen >= MOSTLY_SEEN ? `${verdict === 'NO' ? 'No' : 'Yes'}, as far as I saw.` : CANNOT_TELL;
  return { verdict: 'UNKNOWN', opening, isBlind: true };
}

const never = (stays: Stays, words: string): Pick<Reply, 'opening' | 'isBlind'> =>
  stays.isComplete
    ? { opening: `${words}.` }
    : { opening: stays.seen >= MOSTLY_SEEN ? `${words}, as far as I saw.` : CANNOT_TELL, isBlind: true };

/** What happened, or that nothing did, and what was so already. */
function account(stays: Stays, found: Stay[], inquiry: Inquiry): Pick<Reply, 'sentences' | 'lines'> {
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

function verdictOfCount(count: number, stays: Stays, { reading }: Inquiry): Verdict | undefined {
  const range = reading.times;
  // "Did it open twice", with three times, has no plain answer.
  if (!range || (range.atLeast !== undefined && count >= (range.below ?? Infinity))) return undefined;
  const holds = isWithin({ value: count, unit: null }, range);
  return stays.isComplete || holds === (range.below === undefined) ? verdictOf(holds) : 'UNKNOWN';
}

function whether(inquiry: Inquiry): Reply {
  const { clause, reading, period, tracks } = inquiry;
  const stays = new Stays(inquiry, affirmed(conditionOf(clause)));
  const found = meant(stays, inquiry);
  const length = clause.tests.find(isLength);
  const howMuch = length ? `for ${length.range.label}` : reading.times && `${reading.times.label} times`;
  const verb = tracks[0] && (isOfAct(inquiry) ? stays.did(tracks[0]) : stays.was(tracks[0]));
  const things = clause.quantifier === 'all' ? namesOf(tracks) : stays.names;
  const reply = {
    ...account(stays, found, inquiry),
    understood: [things, verb, howMuch, period.label].filter(Boolean).join(' '),
  };
  if (reading.times) return { ...reply, verdict: verdictOfCount(found.length, stays, inquiry) };
  const { quantifier } = clause;
  if (quantifier === 'none' || quantifier === 'only' || clause.tests.some(({ negated }) => negated)) return reply;
  const yes = stays.timelines.filter(([track]) => found.some((stay) => stay.track === track));
  const unknown = stays.timelines.filter((each) => !yes.includes(each) && each[1].unknown.length > 0).length;
  const counts = { yes: yes.length, unknown, no: stays.timelines.length - yes.length - unknown };
  const verdict = quantified(quantifier === 'unsaid' ? 'any' : quantifier, counts);
  const rest = tracks.filter((track) => !yes.some(([each]) => each === track));
  if (found.length > 0 && verdict !== 'YES' && rest.length > 0)
    reply.sentences.push(`There is no such record for ${namesOf(rest)}.`);
  if (found.length > 0) return { ...reply, verdict, isFound: quantifier === 'any' || quantifier === 'unsaid' };
  if (
    stays.all.length === 0 &&
    period.isInstant &&
    stays.isComplete &&
    !tracks[0]?.series.measure &&
    tracks.length <= MOST_TOLD
  )
    reply.sentences = replyWithStory(inquiry).sentences;
  if (stays.all.length === 0) return { ...reply, ...hedged(stays, 'NO') };
  // It was so already, or for that long only in sum: No would mislead.
  const heldMs = Math.max(...stays.timelines.map(([, each]) => each.heldMs));
  if (!length) return reply;
  reply.sentences = howLong(inquiry).sentences;
  return isWithin({ value: heldMs, unit: 'ms' }, length.range) ? reply : { ...reply, ...hedged(stays, 'NO') };
}

function throughout(inquiry: Inquiry): Reply {
  const { clause, period, tracks, reading } = inquiry;
  const tests = conditionOf(clause);
  const held = staysOf(inquiry, tests);
  const isNone = clause.quantifier === 'none';
  const lapses = new Stays(inquiry, tests, !isNone);
  const isAny =
    clause.quantifier === 'any' && tracks.length > 1 && tracks.every(({ thing }) => thing.kinds.includes('person'));
  if (isAny) lapses.join('Nobody', 'all', held.state);
  const all = isAny ? 'Someone' : isNone ? held.names : namesOf(tracks);
  const claim = `${all} ${tracks.length > 1 && !isAny && !isNone ? `were ${held.state}` : tracks[0] && held.was(tracks[0])}`;
  const understood = `${claim} ${period.isInstant ? '' : 'the whole time '}${period.label}`.trim();
  if (clause.quantifier === 'any' && tracks.length > 1 && !isAny) {
    const steady = lapses.timelines
      .filter(([, { spells, unknown }]) => spells.length + unknown.length === 0)
      .map(([track]) => track);
    const isSettled = lapses.timelines.every(([, { spells }]) => spells.length > 0);
    const sentences = [
      sentence(
        steady.length > 0 ? namesOf(steady) : 'None',
        steady.length > 1 ? 'were' : 'was',
        isSettled || steady.length > 0 ? '' : 'seen to be',
        held.state,
        'the whole time',
        period.label,
      ),
    ];
    return {
      verdict: steady.length > 0 ? 'YES' : isSettled ? 'NO' : 'UNKNOWN',
      sentences: [...sentences, ...lapses.gaps()],
      understood,
    };
  }
  if (lapses.all.length === 0) {
    const said = lapses.isComplete
      ? [sentence(understood)]
      : lapses.seen > 0
        ? [sentence(claim, 'whenever it was seen', period.label)]
        : [];
    return { ...hedged(lapses, 'YES'), sentences: [...said, ...lapses.gaps()], understood };
  }
  const isPartly = held.all.length > 0 && !period.isInstant;
  const told = lapses.all.slice(-MOST_TOLD).map((stay) => lapses.sentence(stay));
  const isSoft = isPartly && !reading.cues.has('throughout') && /^armed/.test(held.state);
  return {
    verdict: 'NO',
    isFound: true,
    opening: isSoft ? 'For part of the time.' : isPartly ? 'No, not the whole time.' : undefined,
    sentences: lapses.all.length > MOST_TOLD ? [lapses.counted(lapses.all, false), `The latest: ${told.at(-1)}`] : told,
    lines: lapses.all.length > MOST_TOLD ? lapses.lines(lapses.all) : [],
    understood,
  };
}

function howLong(inquiry: Inquiry): Reply {
  const { clause, period } = inquiry;
  const stays = staysOf(inquiry, conditionOf(clause));
  const understood = `how long ${stays.names} was ${stays.state} ${period.label}`.trim();
  if (stays.all.some(({ isEvent }) => isEvent))
    return {
      opening: CANNOT_TELL,
      sentences: ['The record has only when it began.', stays.counted(stays.all, true)],
      understood,
    };
  const spent = stays.timelines
    .filter(([, { spells }]) => spells.length > 0)
    .sort(([, one], [, other]) => other.heldMs - one.heldMs);
  if (spent.length === 0) return { ...account(stays, [], inquiry), ...never(stays, 'Not at all'), understood };
  const each = spent.map(([track, { heldMs, stretches, unknown }], at) => {
    const surely = lengthOf(stretches.filter(({ holds, isRough }) => holds && !isRough));
    const bounded = surely > 0 ? `between ${lasting(surely)} and ${lasting(heldMs)}` : `at most ${lasting(heldMs)}`;
    const length = surely < heldMs ? bounded : `${unknown.length > 0 ? 'at least ' : ''}${lasting(heldMs)}`;
    return `${track.thing.name} ${at === 0 ? `${stays.was(track)} ` : ''}for ${length}`;
  });
  const [only] = stays.all;
  const detail =
    spent.length > 1 || !only
      ? ''
      : stays.all.length > 1
        ? `, in ${stays.all.length} spells`
        : `, ${`from ${inquiry.moments.within(period, only.from)} to ${inquiry.moments.end(only)}`}`;
  return {
    sentences: [sentence(listOf(each, 4), period.label + detail), ...stays.gaps()],
    lines: stays.all.length > 1 ? stays.lines(stays.all) : [],
    understood,
  };
}

function howOften(inquiry: Inquiry): Reply {
  const stays = staysOf(inquiry, conditionOf(inquiry.clause));
  const found = meant(stays, inquiry);
  const told = account(stays, found, inquiry);
  const length = inquiry.clause.tests.find(isLength);
  const counted = stays.counted(found, isOfAct(inquiry));
  const sentences = found.length === 1 ? [counted, ...told.sentences, ...stays.gaps()] : told.sentences;
  if (length) sentences.unshift(`For ${length.range.label}: ${found.length > 0 ? times(found.length) : 'never'}.`);
  const understood = `how many times ${stays.names} was ${stays.state} ${inquiry.period.label}`.trim();
  return { ...told, ...(found.length === 0 && !length && never(stays, 'Not once')), sentences, understood };
}

function when(inquiry: Inquiry): Reply {
  const { clause, reading, period } = inquiry;
  const stays = staysOf(inquiry, conditionOf(clause));
  const found = meant(stays, inquiry);
  const isLongest = clause.measure === 'age' && clause.aggregate !== undefined;
  const order = isLongest
    ? clause.aggregate === 'max'
      ? 'longest'
      : 'shortest'
    : reading.cues.has('first')
      ? 'first'
      : 'last';
  const understood =
    `when ${stays.names} was ${stays.state}, the ${order} time ${period.isAllKept ? '' : period.label}`.trim();
  const all = found.length > 0 ? found : stays.all;
  const byLength = () => all.toSorted((one, other) => one.to - one.from - (other.to - other.from));
  const byEnd = () => (isOfAct(inquiry) ? all : all.toSorted((one, other) => one.to - other.to));
  const stay = isLongest ? byLength().at(order === 'longest' ? -1 : 0) : order === 'first' ? all[0] : byEnd().at(-1);
  if (!stay)
    return {
      ...account(stays, [], inquiry),
      opening: stays.seen > 0 ? undefined : CANNOT_TELL,
      isBlind: !stays.isComplete || period.isAllKept,
      understood,
    };
  // With a period named and no "last", each time in it is meant.
  if (order === 'last' && reading.period && !reading.cues.has('last') && found.length > 1) {
    if (new Set(found.map(({ track }) => track)).size > 1 && found.length <= MOST_TOLD)
      return { sentences: [...found.map((each) => stays.sentence(each)), ...stays.gaps()], understood };
    const starts = listOf(found.slice(-6).map(({ from }) => inquiry.moments.within(period, from)));
    const sentences = [
      stays.counted(found, isOfAct(inquiry)).replace(/\.$/, `${found.length > 6 ? ', lately' : ':'} ${starts}.`),
      ...stays.gaps(),
    ];
    return { sentences, lines: stays.lines(found), understood };
  }
  const lead = order === 'last' ? '' : `The ${order} ${period.label}: `;
  const isCurrent = !stay.isEnded && stay.to >= inquiry.moments.now && stays.timelines.length === 1;
  const gaps = order === 'last' ? (isCurrent ? [] : stays.gaps(stay.to)) : stays.gaps();
  const untimed =
    reading.form === 'how-long' && stays.state === 'reported' ? ['The record does not say how long it took.'] : [];
  return {
    sentences: [lead + stays.sentence(stay), ...untimed, ...gaps],
    isBlind: !stay.isEntered,
    isFound: true,
    understood,
  };
}

function which(inquiry: Inquiry, isThroughout: boolean): Reply {
  const { clause, period, tracks, reading } = inquiry;
  const isDenied = conditionOf(clause).some(({ negated }) => negated);
  const held = new Stays(inquiry, affirmed(conditionOf(clause)));
  const stays = isThroughout ? new Stays(inquiry, affirmed(conditionOf(clause)), true) : held;
  const found = isThroughout ? stays.all : meant(stays, inquiry);
  const countOf = (track: unknown) => found.filter((stay) => stay.track === track).length;
  const chosen = stays.timelines
    .filter(([track, { unknown }]) =>
      isDenied === isThroughout ? countOf(track) > 0 : countOf(track) + unknown.length === 0,
    )
    .map(([track]) => track)
    .filter((track) => !reading.times || isWithin({ value: countOf(track), unit: null }, reading.times));
  const state = `${isDenied ? (isThroughout ? 'not ' : 'never ') : ''}${held.state}${isThroughout ? ' the whole time' : ''}`;
  const understood = `which of ${namesOf(tracks)} were ${state} ${period.label}`.trim();
  const share = reading.form === 'count' ? [`${chosen.length} of ${tracks.length}.`] : [];
  if (isDenied || isThroughout || reading.times) {
    const said = sentence(
      namesOf(chosen) || 'None',
      chosen.length > 1 ? 'were' : 'was',
      state,
      reading.times && `${reading.times.label} times`,
      period.label,
    );
    return {
      sentences: [...share, said, ...stays.gaps()],
      lines: chosen.length > 4 ? chosen.map((track) => lineOf(track, state)) : [],
      understood,
    };
  }
  const told = account(stays, found, inquiry);
  const isBlind = found.length === 0 && stays.seen < MOSTLY_SEEN;
  return {
    ...told,
    ...(isBlind && hedged(stays, 'NO')),
    sentences: [...(isBlind ? [] : share), ...told.sentences, ...(found.length === 1 ? stays.gaps() : [])],
    understood,
  };
}

/** Whether, when, how long and how often things were in a state, or a figure within bounds. */
export function replyOnStates(inquiry: Inquiry): Reply {
  const { reading, clause, period } = inquiry;
  const { form, cues } = reading;
  const isRanked = cues.has('last') || cues.has('first') || (clause.measure === 'age' && clause.aggregate);
  if (cues.has('times') || (form === 'count' && !clause.subjects.some(({ plurals }) => plurals.length > 0)))
    return howOften(inquiry);
  if (form === 'when' || form === 'why' || !reading.looksBack || (isRanked && (form !== 'whether' || !reading.period)))
    return when(inquiry);
  if (form === 'how-long' || (form === 'value' && clause.aggregate === 'total')) return howLong(inquiry);
  if (form !== 'whether') return which(inquiry, cues.has('throughout'));
  // "Was it locked last night" seeks comfort, which a minute of being locked must not give.
  const [state] = statesOf(clause);
  const seeksComfort =
    usualQuantifier(clause) === 'all' && !clause.act && state !== 'home' && !clause.tests[0]?.negated;
  const isNobody = clause.quantifier === 'none' && state === 'home';
  const isSteady =
    cues.has('throughout') ||
    isNobody ||
    (seeksComfort && !cues.has('ever') && clause.quantifier !== 'any' && clause.quantifier !== 'none');
  const isCounted = typeof clause.quantifier !== 'string' || /^(?:only|not all)$/.test(clause.quantifier);
  if (isSteady && isCounted) return which(inquiry, true);
  return (isSteady || (period.isInstant && clause.quantifier === 'all')) &&
    !reading.times &&
    !clause.tests.some(isLength)
    ? throughout(inquiry)
    : whether(inquiry);
}
