import { datesIn } from '../../platform/time/days.ts';
import { afterScene, read } from '../read.ts';
import { clausesOf, mapClauses, type Range, type Reading } from '../reading.ts';
import { type Direction, LEXICON } from '../tagging/lexicon.ts';
import type { Names } from '../tagging/names.ts';
import { TIME_WORDS } from '../words/grammar.ts';
import * as WORDS from '../words/past.ts';
import { patternOf } from '../words/table.ts';
import { THAN_BEFORE, takeAgainst, takeChoice, takeOrdinal, takeTimes } from './comparisons.ts';
import { atDeadline, RECOVERY, takeDelay } from './deadlines.ts';
import { type Day, findPeriod, type NamedPeriod, periodBefore } from './periods.ts';
import { PastPhrase } from './phrase.ts';

/** A question about the past: an ordinary reading of its things and states, plus what is asked about them over time. */
export interface PastReading extends Reading {
  cues: Set<
    WORDS.Cue | 'changes' | 'times' | 'ordinal' | 'never' | 'reliability' | 'outages' | 'ordinary' | 'odd' | 'overnight'
  >;
  period?: NamedPeriod;
  /** The time that it is compared with. */
  against?: NamedPeriod;
  /** Words for a time that only the speaker knows: "while we were out". */
  vagueTime?: { written: string; isAbsence: boolean };
  /** Which way a comparison, a trend or "how cold" points. */
  direction?: Direction;
  /** "More than twice". */
  times?: Range;
  /** It asks when a state began, so one that only went on does not count. */
  isOfStart?: boolean;
  /** It compares how long, and not how often. */
  byLength?: boolean;
  topic?: keyof typeof WORDS.TOPIC_WORDS;
  /** False if the present state answers it. */
  looksBack: boolean;
}

const MOST_CHARACTERS = 500;
const patternsOf = <Key extends string>(table: Record<Key, string>) =>
  Object.entries<string>(table).map(([key, list]) => [key as Key, patternOf(list)] as const);
const [CUES, IDIOMS, TOPICS] = [
  patternsOf(WORDS.PAST_CUES),
  patternsOf(WORDS.PAST_IDIOMS),
  patternsOf(WORDS.TOPIC_WORDS),
];
const BESIDE = WORDS.IDIOMS_BESIDE.map(
  ([beside, words, plainer]) => [patternOf(beside), patternOf(words), plainer] as const,
);
const [CHANGES, CHANGE_FILLER] = [patternOf(WORDS.CHANGE_WORDS), patternOf(WORDS.CHANGE_FILLER)];
const [ABSENCE, UNKNOWN_TIMES] = [patternOf(WORDS.ABSENCE), patternOf(WORDS.UNKNOWN_TIMES)];
/** Before a figure or a particle, these verbs do not mean a trend: "drop below 5", "fall over". */
const moving = (list: string) =>
  new RegExp(`${patternOf(list).source}(?! (?:below|under|above|over|past|beyond|to|off|out)\\b)`, 'g');
const [RISES, FALLS] = [moving(WORDS.RISES_OR_STATE), moving(WORDS.FALLS_OR_STATE)];
const PAST_VERB = /\b(?:was|were|did|had|has|have|been|went|got|came|ran|fell|used|opened)(?:n'?t)?\b/;
const PRESENT_VERB = /\b(?:is|are|do|does)\b/;
/** Without one of these words, "at night" or "for the morning" is not a past time. */
const DATED = /\b(?:last|past|ago|since|overnight|earlier|this|\w+day|in (?!the\b))/;
/** These cues modify a period, but do not by themselves make a question about the past. */
const IDLE_CUES = /^(?:again|last|first|throughout|cost|range|lowest|highest|mostOften|usualHour)$/;
const MOVES = /\bchang(?:ed?|ing)\b/;
const ACT =
  /\b(?:went|gone(?= (?:down|off|on))|came|leave|left|got (?:home|back|in|to)|arrived|started|finished|done(?= by| before)|turned|switched|triggered)\b/;
const START = /\b(?:start(?:ed)?|beg[iau]n|(?:come|came|turn|turned|switch|switched) on)\b/;
/** No record says when a thing was due. */
const ON_TIME = /\b(?:on|in) (?:time|schedule)\b/;
const NOBODY_DID = /(?<=^(?:which|what|how many) (?!time|day)[\w ]{1,60} (?:has|did) )(?:nobody|no one)\b/;
const ALL_ALONG =
  /\b(?:all|the whole|the entire) (?:of )?(?:night|day|week|weekend|month|morning|afternoon|evening|yesterday|last)\b/;
const OTHER_TIME =
  /\b(?:(?:while|whilst|during|since|after|before|until) |when (?=(?:i|we) (?:was|were|left|got|went|came)))[^,?]{1,120}?(?=[,?]|\b(?:did|has|what)\b|$)/;
const NEXT_QUESTION = /(?:,|\band|\?) (?:how|what|when|which|who|did|was|were|is|are|has|have)\b.*/;
const HINT = new RegExp(
  `${PAST_VERB.source}|\\b(?:when|last|past|since|than (?:at|before|\\d+ ?am)|getting|reliab\\w+|outages?|${TIME_WORDS.trim().split(/\s+/).join('|')})\\b`,
);

/** A cheap pre-check, true for every question that `readPast` finds to be about the past. */
export function mayLookBack(text: string): boolean {
  const lower = text.toLowerCase();
  return (
    datesIn(lower).length > 0 ||
    [HINT, RISES, FALLS, ...[...CUES, ...IDIOMS].map(([, pattern]) => pattern)].some((each) => lower.search(each) >= 0)
  );
}

/** The direction in "how cold", which the main reader drops. */
function directionAsked({ rest }: PastPhrase): Direction | undefined {
  const meaning = LEXICON.get(/\bhow (\w+)/.exec(rest)?.[1] ?? '');
  return meaning?.is === 'adjective' ? meaning.direction : undefined;
}

function looksBack(
  { form, claim, cues, period, against, times }: Omit<PastReading, 'looksBack'>,
  { past, present, dated }: Record<'past' | 'present' | 'dated', boolean>,
  hasVagueTime: boolean,
  now: number,
): boolean {
  const clauses = clausesOf(claim);
  if (form === 'command' || clauses.some(({ tense }) => tense === 'future')) return false;
  if (against || [...cues].some((cue) => !IDLE_CUES.test(cue))) return true;
  const isCued = cues.size > Number(cues.has('again')) || times !== undefined;
  if (!period)
    return (
      (past || !present) &&
      (hasVagueTime || form === 'when' || (past && isCued) || clauses.some(({ tense }) => tense === 'past'))
    );
  if (past || !dated || period.from > now) return past;
  const isOver = period.to <= now || /^(?:since|in the last)/.test(period.label);
  return (
    !present ||
    isOver ||
    isCued ||
    clauses.some(({ aggregate, measure }) => aggregate || measure === 'energy' || measure === 'uptime')
  );
}

type Sense = 'state' | 'trend' | 'changes';

function readAs(sense: Sense, text: string, names: Names, day: Day): PastReading & { mayBeTrend: boolean } {
  const phrase = new PastPhrase(text, names);
  const cues: PastReading['cues'] = new Set();
  const verbs = {
    past: phrase.has(PAST_VERB),
    present: phrase.has(PRESENT_VERB),
    dated: phrase.has(DATED) || datesIn(phrase.rest).length > 0,
  };
  if (phrase.has(/\breliab|flak|stable (?:service|monitor)/)) cues.add('reliability');
  // The "all" of "at all this week" is no part of the time.
  phrase.take(/\bat all\b(?= (?:this|last|today|yesterday|on|in|since|overnight)\b)/);
  if (phrase.has(ALL_ALONG)) cues.add('throughout');
  for (const [plainer, pattern] of IDIOMS) phrase.take(pattern, plainer);
  phrase.take(NOBODY_DID, 'not');
  const delay = takeDelay(phrase);
  const [isStart, isRecovery] = [phrase.has(START), phrase.has(RECOVERY)];
  for (const [beside, pattern, plainer] of BESIDE) if (phrase.hasShown(beside)) phrase.take(pattern, plainer);
  const isLeft = phrase.has(/\b(?:leave|left)\b.* (?:on(?! \w+day)|off|open|closed|unlocked|running)\b/);
  const isAct = (phrase.has(ACT) || isStart) && !isLeft;
  const isOvernight = isLeft || phrase.has(/\b(?:overnight|the night|asleep|slept|sleeping)\b/);
  if (sense === 'changes')
    phrase.take(/\bdifferent (?:from|than|to)(?: it was)?\b(?! (?:earlier|before))/, 'different since');
  const isOfOutages = phrase.has(/\boutages?\b/);
  const topic = sense === 'changes' ? TOPICS.find(([, pattern]) => phrase.take(pattern))?.[0] : undefined;
  const [, previous, before] = (sense !== 'changes' && THAN_BEFORE.exec(phrase.rest)) || [];
  if (previous || before) phrase.take(THAN_BEFORE);
  const choice = sense === 'changes' ? undefined : takeChoice(phrase, day);
  let against = sense === 'changes' ? undefined : (choice ?? takeAgainst(phrase, day));
  // The long pattern takes milliseconds to compile, and few questions need it.
  const absence = phrase.has(/\b(?:while|whilst|when|since|absence)\b/) ? phrase.take(ABSENCE) : undefined;
  if (!verbs.past || phrase.has(/\b(?:yesterday|\w+day)\b/)) phrase.take(/\bfor the night\b/);
  // Without something to rank the days by, "what day" asks when.
  if (!phrase.has(/\b(?:\w{2,}est|most|least|fewest|more|less|peak\w*|max\w*|min\w*)\b/))
    phrase.take(/\b(?:on )?(?:what|which) day\b/, 'when');
  const period = findPeriod(phrase.rest, day, sense === 'changes');
  if (period) phrase.rest = period.rest.replace(/\b(?:all|whole|entire)(?: of)?\W*$/, '');
  const unit = previous ?? before;
  if (unit)
    against = periodBefore(
      period ??
        (findPeriod(unit === 'day' ? 'today' : unit === 'night' ? 'last night' : `this ${unit}`, day) as NamedPeriod),
      unit,
      day.zone,
    );
  const written = absence ?? phrase.take(UNKNOWN_TIMES);
  const unread = [delay, phrase.take(ON_TIME), phrase.take(OTHER_TIME)].flatMap((words) => words ?? []);
  const ordinal = takeOrdinal(phrase);
  if (ordinal) cues.add('ordinal');
  const times = ordinal ?? takeTimes(phrase);
  // In the present tense, "how many have no…" would count the things that fail the test.
  phrase.take(/(?<=\bhow many times )ha(?:s|ve)(?= no)/, 'had');
  if (phrase.take(/\bhow many times\b/, 'how many')) cues.add('times');
  // "Who never come home yet" is about now.
  if (phrase.take(/\bnever\b/, 'not') && !phrase.has(/\byet\b/)) cues.add('never');
  if (sense === 'changes') {
    if (phrase.take(CHANGES) || topic) cues.add('changes');
    phrase.take(CHANGE_FILLER);
    phrase.take(/\b(?:than|was|were|how)\b/g);
  } else phrase.take(/\b(?:seen|recorded|logged)\b/g);
  for (const [cue, pattern] of CUES)
    if (!(cue === 'first' && phrase.has(/\bfirst floor/)) && phrase.take(pattern)) cues.add(cue);
  if (phrase.take(/(?<=\b(?:\w+est|most|least) (?!of the day)(?:\w+ ){0,2})day\b/)) cues.add('eachDay');
  const mayBeTrend = [RISES, FALLS, MOVES].some((each) => phrase.has(each));
  if (sense === 'trend') {
    const [warms, rises, falls] = [phrase.has(/\b(?:warm|heat|cool)(?:ing|ed|) (?:up|down|off)/), RISES, FALLS];
    if (phrase.take(rises, warms ? 'temperature' : '')) cues.add('rising');
    else if (phrase.take(falls, warms ? 'temperature' : '')) cues.add('falling');
    else if (phrase.take(MOVES)) cues.add('trend');
  } else if (!phrase.has(/\bfall|fell/)) phrase.take(moving('drop, dropped, dropping'), 'went offline');
  const ordinary =
    cues.has('usualHour') || (verbs.past && period && sense !== 'changes')
      ? phrase.take(/\b(?:ab|un)?(?:normal|usual|typical)\b(?=\W*$)/)
      : undefined;
  if (ordinary) cues.add('usual').add(/^(?:ab|un)/.test(ordinary) ? 'odd' : 'ordinary');
  const isGrowing = phrase.has(/\b(?:get|gets|getting|got|gotten|becoming) (?:any )?(?:\w+er|more|less)\b(?!.* than)/);
  if (isGrowing && !against) cues.add('trend');
  const graded = against || isGrowing || cues.has('usual') ? phrase.takeDirection() : undefined;
  const direction = cues.has('rising')
    ? 'higher'
    : cues.has('falling')
      ? 'lower'
      : (graded?.direction ?? directionAsked(phrase));
  if (cues.has('cost') && !phrase.has(/\b(?:energy|power|electric\w*)\b/)) phrase.rest += ' energy';
  const [reading, another] = read(phrase.shown(), names) as [Reading, Reading?];
  if (another) unread.push(phrase.shown(NEXT_QUESTION.exec(phrase.rest)?.[0] ?? 'and'));
  const clauses = clausesOf(reading.claim);
  const isLookingBack = looksBack({ ...reading, cues, period, against, times }, verbs, written !== undefined, day.now);
  if (isOfOutages) cues.add('outages');
  if (isOvernight && !against && sense !== 'changes') cues.add('overnight');
  // "How long was it down" means the last time.
  if (reading.form === 'how-long' && !period && !written && cues.size === Number(isOfOutages) && !clauses[0]?.aggregate)
    cues.add('last');
  const isOfOneTime =
    /^(?:whether|which)$/.test(reading.form) && !times && !cues.has('ever') && !cues.has('throughout');
  const standing = period && isOfOneTime ? atDeadline(period, clauses, isRecovery) : undefined;
  return {
    ...reading,
    ...{ cues, period: standing ?? period, against, direction, times, topic, mayBeTrend },
    isOfStart: isStart || isRecovery,
    looksBack: isLookingBack,
    claim: mapClauses(reading.claim, (clause) => ({
      ...clause,
      act: (!standing && (clause.act || isAct || (isRecovery && !period?.instant))) || undefined,
      tense: 'present',
      time: undefined,
      withinMs: undefined,
    })),
    unread: [...unread, ...reading.unread, ...clauses.flatMap(({ time }) => time ?? [])],
    vagueTime: written ? { written, isAbsence: absence !== undefined } : undefined,
    factsOnly: reading.factsOnly ?? (choice && true),
    byLength: graded?.measure === 'age' || undefined,
  };
}

/** The ways to read a question about things' past, the likeliest first. Which of them fits depends on the things. */
export function readPast(text: string, names: Names, day: Day): PastReading[] {
  if (text.length > MOST_CHARACTERS) return [];
  // "The bill was high last month, what is the heater drawing" asks about now.
  const question = afterScene(text, names);
  if (question && !readPast(question, names, day).some(({ looksBack }) => looksBack)) return [];
  const asState = readAs('state', text, names, day);
  if (!asState.mayBeTrend) return [asState];
  const asTrend = readAs('trend', text, names, day);
  return clausesOf(asTrend.claim).some(({ measure }) => measure) ? [asTrend, asState] : [asState, asTrend];
}

/** Reads the text as a request for a list of what happened. */
export function readChanges(text: string, names: Names, day: Day): PastReading {
  const reading = readAs('changes', text.slice(0, MOST_CHARACTERS), names, day);
  if (text.length > MOST_CHARACTERS) reading.unread.push(`${text.slice(MOST_CHARACTERS, MOST_CHARACTERS + 20)}…`);
  return reading;
}
