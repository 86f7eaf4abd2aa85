import { joinAmounts } from '../tagging/amounts.ts';
import { Names } from '../tagging/names.ts';
import { settleSenses } from '../tagging/senses.ts';
import { is, said, type Tag, type TagOf, tagsOf } from '../tagging/tagging.ts';
import { joinTimes } from '../tagging/times.ts';
import { joinWords, numberOf, replace, splitWords, type Token } from '../tagging/tokens.ts';
import { converted, dimensionOf } from '../units.ts';
import { byPhrase, longestAt } from '../words/table.ts';
import { UNFOLLOWED } from '../words/watch-rewordings.ts';
import { SHORT_TIME_UNITS, TELL_WORDS, UNBROKEN_WORDS, VAGUE_LENGTHS, WHEN_WORDS } from '../words/watching.ts';
import { type AgendaReading, readAgenda } from './agenda.ts';
import { type Arrival, readArrival } from './arrivals.ts';
import type { Course } from './course.ts';
import { type Hours, momentAt, takeHours } from './hours.ts';
import { readRoutine } from './routine.ts';
import {
  hasNoSequel,
  oneWayOf,
  plainer,
  reworded,
  speaksOfOnset,
  takeCourse,
  takeProviso,
  withoutWarning,
} from './terms.ts';

const NO_NAMES = new Names();
const TELLS = byPhrase({ tell: TELL_WORDS });
const WHENS = byPhrase({ when: WHEN_WORDS });
const UNBROKEN = byPhrase({ unbroken: UNBROKEN_WORDS });
const VAGUE = byPhrase({ vague: VAGUE_LENGTHS });
const SHORT_UNITS = byPhrase(SHORT_TIME_UNITS);

/** A watch request, split into its statement and the terms around it. */
export interface WatchReading {
  /** What the sources are to read. */
  statement: string;
  /** How long it must stay true. */
  holdMs: number;
  hours?: Hours;
  /** A second statement that must hold meanwhile, or if `denied`, must not. */
  proviso?: { statement: string; denied: boolean };
  course?: Course;
  arrival?: Arrival;
  agenda?: AgendaReading;
  /** The statement must become true within the hours and the proviso, not merely still be true in them. */
  atOnset?: boolean;
  /** No alert is sent when it ends. */
  hasNoSequel?: boolean;
  /** Its end is asked for as well: "opens or closes". */
  isBothWays?: boolean;
  /** Words for an event that no source reports. */
  unfollowed?: string;
  isUrgent?: boolean;
  /** The words for a time that were not understood as hours or days. */
  time?: string;
  /** Why it cannot be taken as a statement with one hold. */
  flaw?: 'unclear hold' | 'hold on one side' | 'hold on the future' | 'hold on the proviso' | 'reminder';
}

interface Hold {
  start: number;
  end: number;
  /** NaN if the words give no minimum length. */
  ms: number;
  next?: Tag;
}

const wordsOf = (tokens: Token[]) => tokens.map(({ word }) => word);
const lengthAt = (words: string[], at: number, known: Map<string, string>) => longestAt(words, at, known)?.[1] ?? 0;
const startOf = (tag: Tag | undefined) => tag?.tokens[0]?.start ?? 0;
const endOf = (tag: Tag | undefined) => tag?.tokens.at(-1)?.end ?? 0;
const isLength = (tag: Tag | undefined): tag is TagOf<'range'> =>
  is(tag, 'range') && dimensionOf(tag.range.unit) === 'time';

/** Spells out "10m", and makes one number of "2 hours and a half". */
function plainLengths(tokens: Token[]): Token[] {
  const isHalf = (at: number) => wordsOf(tokens.slice(at, at + 3)).join(' ') === 'and a half';
  for (const [at, token] of tokens.entries()) {
    const count = numberOf(token);
    if (count === undefined) continue;
    const unit = SHORT_UNITS.get(tokens[at + 1]?.word ?? '');
    // "5 m/s" is a speed.
    if (unit && tokens[at + 2]?.word !== 's') replace(tokens, at + 1, 1, [unit]);
    if (isHalf(at + 1)) replace(tokens, at, 4, [String(count + 0.5)]);
    else if (isHalf(at + 2)) replace(tokens, at, 5, [String(count + 0.5), tokens[at + 1]?.word ?? '']);
  }
  return tokens;
}

function tagsWithFiller(text: string): Tag[] {
  const tags = tagsOf(plainLengths(joinWords(splitWords(text))), NO_NAMES);
  settleSenses(tags, NO_NAMES);
  joinTimes(tags);
  joinAmounts(tags);
  return tags;
}

function millisecondsOf({ range }: TagOf<'range'>): number {
  const { above, atLeast = Number.NaN, below = atLeast, atMost } = range;
  // A bare figure's range has the same slack on both sides.
  const value = above ?? atMost ?? (atLeast + below) / 2;
  return converted({ value, unit: range.unit ?? null }, 'ms') ?? Number.NaN;
}

/** "For 10 minutes", "down 5 minutes", "still open after an hour", "not closed within a minute". */
function holdAt(tags: Tag[], at: number): Hold | undefined {
  const tag = tags[at];
  if (!isLength(tag)) return undefined;
  const isAfter = said(tags[at - 1]) === 'after';
  const state = tags[at - (isAfter ? 2 : 1)];
  const followsState = is(state, 'state') && state.state !== 'expiring';
  const isDeadline = said(tag).startsWith('within');
  const isFor = is(tags[at - 1], 'for');
  const isHold = isDeadline ? followsState && is(tags[at - 2], 'not') : isFor || followsState || tag.measure === 'age';
  if (!isHold) return undefined;
  const hasFloor =
    isDeadline || (tag.range.atMost === undefined && (tag.range.above ?? tag.range.atLeast) !== undefined);
  let [ms, to] = [hasFloor ? millisecondsOf(tag) : Number.NaN, at + 1];
  for (;;) {
    const next = is(tags[to], 'and') ? to + 1 : to;
    const more = tags[next];
    if (!isLength(more)) break;
    [ms, to] = [ms + millisecondsOf(more), next + 1];
  }
  const rest = tags.slice(to).flatMap(({ tokens }) => tokens);
  const end = rest[lengthAt(wordsOf(rest), 0, UNBROKEN) - 1]?.end ?? endOf(tags[to - 1]);
  const next = tags.slice(to).find((each) => startOf(each) >= end);
  return { start: startOf(isFor || isAfter ? tags[at - 1] : tag), end, ms: Math.round(ms), next };
}

function withoutRequest(text: string): string {
  const tokens = splitWords(text);
  const words = wordsOf(tokens);
  const told = lengthAt(words, 0, TELLS);
  const when = lengthAt(words, told, WHENS);
  const from = when > 0 ? told + when : 0;
  let to = words.length;
  for (let at = to - 1; at > from; at--) {
    const length = lengthAt(words.slice(0, to), at, TELLS);
    // A lone "alert" or "watch" at the end may be part of a name.
    const closes = at + length === to && (length > 1 || /^(?:please|shout|yell|holler)$/.test(words[at] ?? ''));
    if (closes || (words[at] === 'then' && at + 1 === to && to < words.length)) to = at;
  }
  return text.slice(tokens[from - 1]?.end, tokens[to]?.start).replace(/^[\s,]+|[\s,.!?]+$/g, '');
}

const FORECASTS = /\b(?:forecast|expected|predicted|going to|chance of)\b/i;
const OPENS_WITH_TIME = /\bit(?: is|['’]s) (\d\S* ?[ap]m|midnight|\d\d:\d\d) and (.+)$/i;
const URGENT = /^(?:urgent(?:ly)?\b[:,]? )|,? \(?urgent(?:ly)?\)?(?= if | when |$)/i;

// In "Will is home", "Will" is a name.
const looksAhead = (tags: Tag[]) =>
  tags.some((tag, at) => is(tag, 'verb') && tag.tense === 'future' && said(tags[at + 1]) !== 'is');

function takeHold(text: string): Pick<WatchReading, 'statement' | 'holdMs' | 'time' | 'flaw'> {
  const tags = tagsWithFiller(text);
  const [hold, another] = tags.flatMap((_, at) => holdAt(tags, at) ?? []);
  const statement = (hold ? text.slice(0, hold.start).replace(/[\s,]+$/, '') + text.slice(hold.end) : text).trim();
  const words = wordsOf(splitWords(statement));
  const isFuture = looksAhead(tags);
  const flaws = {
    'unclear hold': another || Number.isNaN(hold?.ms) || words.some((_, at) => lengthAt(words, at, VAGUE)),
    'hold on one side': is(hold?.next, 'or'),
    'hold on the future': hold && isFuture,
    reminder: words.slice(0, 3).join(' ') === 'tell me to',
  };
  const time = isFuture ? undefined : tags.find((tag) => is(tag, 'time'));
  return {
    statement,
    holdMs: hold?.ms ?? 0,
    time: time && text.slice(startOf(time), endOf(time)),
    flaw: (Object.keys(flaws) as Array<keyof typeof flaws>).find((flaw) => flaws[flaw]),
  };
}

/** A time of day that is not the watch's hours can only be the forecast's. */
const strayClockIn = (statement: string) =>
  FORECASTS.test(statement) || looksAhead(tagsWithFiller(statement))
    ? undefined
    : /\b(?:\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|midnight|noon|sunset|sunrise)\b/i.exec(statement)?.[0];

function takeTimes(text: string): ReturnType<typeof takeHours> {
  const { question = '', routine, isCondition } = readRoutine(text) ?? {};
  const [minutes] = routine?.minutes ?? [];
  if (isCondition && minutes !== undefined)
    return { rest: reworded(question), hours: { ...momentAt(minutes), days: routine?.days } };
  const request = withoutRequest(text);
  // A topic is matched as it was written.
  const asked = readArrival(request) ? request : reworded(request);
  // The times in "it will rain after 3pm" are the forecast's.
  return looksAhead(tagsWithFiller(asked)) || FORECASTS.test(asked) ? { rest: asked } : takeHours(asked);
}

/** Parses a request such as "tell me when a door has been open for 10 minutes at night while we are away". */
export function readWatch(given: string): WatchReading {
  const agenda = readAgenda(given);
  if (agenda) return { statement: given, holdMs: 0, agenda };
  const {
    rest: timeless,
    hours,
    isDeadline,
  } = takeTimes(given.replace(URGENT, '').replace(OPENS_WITH_TIME, '$2 at $1'));
  // The request may have come after the hours.
  const asked = withoutWarning(hours ? reworded(withoutRequest(timeless)) : timeless);
  const oneWay = oneWayOf(asked);
  const { rest, proviso } = takeProviso(oneWay ?? asked);
  const side = proviso && takeHold(plainer(proviso.statement));
  const arrival = readArrival(rest);
  const coursed = arrival ? undefined : takeCourse(plainer(rest), isDeadline);
  const isPlain = !arrival && !coursed;
  const main: ReturnType<typeof takeHold> = arrival
    ? { statement: rest, holdMs: 0 }
    : takeHold(coursed?.statement ?? rest);
  const statement = plainer(main.statement);
  const atOnset = isPlain && !hours?.isMoment && speaksOfOnset(statement);
  const isHeldTwice = main.holdMs > 0 && (coursed || side?.holdMs);
  const isProvisoHeld = Boolean(side?.holdMs) && (atOnset || !isPlain);
  return {
    ...{ ...main, statement, hours, arrival, atOnset },
    holdMs: main.holdMs || (side?.holdMs ?? 0),
    proviso: proviso && side && { ...proviso, statement: side.statement },
    course: coursed?.course,
    isBothWays: oneWay !== undefined,
    unfollowed: arrival
      ? undefined
      : (UNFOLLOWED.exec(`${statement}, ${side?.statement}`)?.[0] ?? strayClockIn(statement)),
    hasNoSequel: isPlain && hasNoSequel(statement),
    isUrgent: URGENT.test(given),
    flaw: main.flaw ?? side?.flaw ?? (isHeldTwice ? 'unclear hold' : isProvisoHeld ? 'hold on the proviso' : undefined),
  };
}
