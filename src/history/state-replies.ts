import { statesOf } from '../language/reading.ts';
import { isWithin } from '../language/units.ts';
import { listOf } from '../platform/text/phrasing.ts';
import { usualQuantifier } from '../things/evaluation/evaluate-tests.ts';
import { conditionOf, isLength } from './conditions.ts';
import { type Inquiry, lineOf, namesOf, type Reply } from './inquiry.ts';
import { howLong, howOften } from './state-amounts.ts';
import {
  affirmed,
  countedStays,
  describeStays,
  isOfAct,
  MOST_TOLD,
  MOSTLY_SEEN,
  nothingFoundReply,
  staysOf,
} from './state-evidence.ts';
import { throughout, whether } from './state-verdicts.ts';
import { Stays } from './stays.ts';
import { CANNOT_TELL, sentence } from './wording.ts';

function when(inquiry: Inquiry): Reply {
  const { clause, reading, period } = inquiry;
  const stays = staysOf(inquiry, conditionOf(clause));
  const found = countedStays(stays, inquiry);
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
      ...describeStays(stays, [], inquiry),
      opening: stays.seen > 0 ? undefined : CANNOT_TELL,
      isBlind: !stays.isComplete || period.isAllKept,
      understood,
    };
  // If a period is named without "last", every occurrence in it is meant.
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

function which(inquiry: Inquiry, isAllAlong: boolean): Reply {
  const { clause, period, tracks, reading } = inquiry;
  const isDenied = clause.quantifier === 'none' || conditionOf(clause).some(({ negated }) => negated);
  // "Not down all week" means never, unlike "not locked all night".
  const isThroughout =
    isAllAlong && (!isDenied || usualQuantifier({ ...clause, tests: affirmed(clause.tests) }) === 'all');
  const held = new Stays(inquiry, affirmed(conditionOf(clause)));
  const stays = isThroughout ? new Stays(inquiry, affirmed(conditionOf(clause)), true) : held;
  const found = isThroughout ? stays.all : countedStays(stays, inquiry);
  const countOf = (track: unknown) => found.filter((stay) => stay.track === track).length;
  const chosen = stays.timelines
    .filter(([track, { unknown }]) =>
      isDenied === isThroughout ? countOf(track) > 0 : countOf(track) + unknown.length === 0,
    )
    .map(([track]) => track)
    .filter((track) => !reading.times || isWithin({ value: countOf(track), unit: null }, reading.times));
  const state = `${isDenied ? (isThroughout || period.isInstant ? 'not ' : 'never ') : ''}${held.state}${isThroughout ? ' the whole time' : ''}`;
  const understood = `which of ${namesOf(tracks)} were ${state} ${period.label}`.trim();
  const share = reading.form === 'count' ? [`${chosen.length} of ${tracks.length}.`] : [];
  const isNever = isDenied && !isThroughout;
  if (isNever && chosen.length === 0) {
    const opening = tracks.every((track) => countOf(track) > 0) ? 'None.' : CANNOT_TELL;
    return { opening, sentences: [stays.counted(found, isOfAct(inquiry)), ...stays.gaps()], understood };
  }
  if (isDenied || isThroughout || reading.times) {
    // One that was down from the start never went down.
    const act = isNever && isOfAct(inquiry) && chosen[0] && stays.did(chosen[0]);
    const neverDid = act && !/^(?:was|were) /.test(act) ? `never ${act}` : undefined;
    const said = sentence(
      namesOf(chosen) || 'None',
      neverDid ?? `${chosen.length > 1 ? 'were' : 'was'} ${state}`,
      reading.times && `${reading.times.label} times`,
      period.label,
    );
    return {
      sentences: [...share, said, ...stays.gaps()],
      lines: chosen.length > 4 ? chosen.map((track) => lineOf(track, neverDid ?? state)) : [],
      understood,
    };
  }
  const told = describeStays(stays, found, inquiry);
  const isBlind = found.length === 0 && stays.seen < MOSTLY_SEEN;
  return {
    ...told,
    ...(isBlind && nothingFoundReply(stays, 'NO')),
    sentences: [...(isBlind ? [] : share), ...told.sentences, ...(found.length === 1 ? stays.gaps() : [])],
    understood,
  };
}

/** Whether, when, how long and how often things were in a state, or a figure within bounds. */
export function replyOnStates(inquiry: Inquiry): Reply {
  const { reading, clause, period } = inquiry;
  const { form, cues } = reading;
  const isLongest = clause.measure === 'age' && clause.aggregate !== undefined;
  const isRanked = cues.has('last') || cues.has('first');
  if (cues.has('times') || (form === 'count' && !clause.subjects.some(({ plurals }) => plurals.length > 0)))
    return howOften(inquiry);
  const isOfOneStay = isLongest || (isRanked && (form !== 'whether' || !reading.period || period.isAllKept));
  if (form === 'when' || form === 'why' || !reading.looksBack || isOfOneStay) return when(inquiry);
  if (form === 'how-long' || (form === 'value' && clause.aggregate === 'total')) return howLong(inquiry);
  if (form !== 'whether') return which(inquiry, cues.has('throughout'));
  // That it happened does not say whether it was the first time, or happened often.
  if (!reading.times && !clause.tests.some(isLength) && (isRanked || cues.has('mostOften') || clause.aggregate))
    return { ...whether(inquiry), verdict: undefined, opening: undefined };
  // "Was it locked last night" means all night, so one locked minute must not give a Yes.
  const [state] = statesOf(clause);
  const seeksComfort =
    usualQuantifier(clause) === 'all' && !clause.act && state !== 'home' && !clause.tests[0]?.negated;
  const isNobody = clause.quantifier === 'none' && state === 'home' && !clause.act;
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
