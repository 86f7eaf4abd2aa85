import { isWithin } from '../language/units.ts';
import { quantified } from '../things/verdicts.ts';
import { conditionOf, isLength } from './conditions.ts';
import { type Inquiry, namesOf, type Reply } from './inquiry.ts';
import { howLong } from './state-amounts.ts';
import {
  affirmed,
  countedStays,
  describeStays,
  isOfAct,
  MOST_TOLD,
  nothingFoundReply,
  staysOf,
  verdictOfCount,
} from './state-evidence.ts';
import { Stays } from './stays.ts';
import { replyWithStory } from './stories.ts';
import { sentence } from './wording.ts';

export function whether(inquiry: Inquiry): Reply {
  const { clause, reading, period, tracks } = inquiry;
  const stays = new Stays(inquiry, affirmed(conditionOf(clause)));
  const found = countedStays(stays, inquiry);
  const length = clause.tests.find(isLength);
  const howMuch = length
    ? `for ${length.range.label}`
    : reading.times && `${reading.times.label} times`.replace(/\b1 times/, 'once');
  const verb = tracks[0] && (isOfAct(inquiry) ? stays.did(tracks[0]) : stays.was(tracks[0]));
  const things = clause.quantifier === 'all' ? namesOf(tracks) : stays.names;
  const reply = {
    ...describeStays(stays, found, inquiry),
    understood: [things, verb, howMuch, period.label].filter(Boolean).join(' '),
  };
  const { quantifier } = clause;
  if (quantifier === 'none' || quantifier === 'only' || clause.tests.some(({ negated }) => negated)) return reply;
  if (reading.times) return { ...reply, verdict: verdictOfCount(found.length, stays, inquiry) };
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
  if (stays.all.length === 0) return { ...reply, ...nothingFoundReply(stays, 'NO') };
  // No would mislead if the state already held, or lasted that long only in total.
  const heldMs = Math.max(...stays.timelines.map(([, each]) => each.heldMs));
  if (!length) return reply;
  reply.sentences = howLong(inquiry).sentences;
  return isWithin({ value: heldMs, unit: 'ms' }, length.range)
    ? reply
    : { ...reply, ...nothingFoundReply(stays, 'NO') };
}

export function throughout(inquiry: Inquiry): Reply {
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
    const [only] = period.isInstant && tracks.length === 1 && !isNone ? held.all : [];
    const said = lapses.isComplete
      ? [only ? held.sentence(only) : sentence(understood)]
      : lapses.seen > 0
        ? [sentence(claim, 'whenever it was seen', period.label)]
        : [];
    return { ...nothingFoundReply(lapses, 'YES'), sentences: [...said, ...lapses.gaps()], understood };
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
