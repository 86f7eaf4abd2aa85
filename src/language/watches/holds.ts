import { joinAmounts } from '../tagging/amounts.ts';
import { Names } from '../tagging/names.ts';
import { settleSenses } from '../tagging/senses.ts';
import { is, said, type Tag, type TagOf, tagsOf } from '../tagging/tagging.ts';
import { joinTimes } from '../tagging/times.ts';
import { joinWords, numberOf, replace, splitWords, type Token } from '../tagging/tokens.ts';
import { converted, dimensionOf } from '../units.ts';
import { byPhrase, longestAt } from '../words/table.ts';
import { SHORT_TIME_UNITS, UNBROKEN_WORDS, VAGUE_LENGTHS } from '../words/watching.ts';
import { plainer, takeCourse } from './terms.ts';

const NO_NAMES = new Names();
const UNBROKEN = byPhrase({ unbroken: UNBROKEN_WORDS });
const VAGUE = byPhrase({ vague: VAGUE_LENGTHS });
const SHORT_UNITS = byPhrase(SHORT_TIME_UNITS);

const BARE_HOUR = /\b(?:at|after|before|by) (?:1[0-2]|[1-9])(?: o['’]?clock)?$/i;

export interface Held {
  /** What the sources are to read. */
  statement: string;
  /** How long it must stay true. */
  holdMs: number;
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

export const wordsOf = (tokens: Token[]) => tokens.map(({ word }) => word);
export const lengthAt = (words: string[], at: number, known: Map<string, string>) =>
  longestAt(words, at, known)?.[1] ?? 0;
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

// In "Will is home", "Will" is a name.
const looksAhead = (tags: Tag[]) =>
  tags.some((tag, at) => is(tag, 'verb') && tag.tense === 'future' && said(tags[at + 1]) !== 'is');

export function takeHold(text: string): Held {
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
    time: time ? text.slice(startOf(time), endOf(time)) : BARE_HOUR.exec(statement)?.[0],
    flaw: (Object.keys(flaws) as Array<keyof typeof flaws>).find((flaw) => flaws[flaw]),
  };
}

export const speaksOfFuture = (text: string) => looksAhead(tagsWithFiller(text));

/** "Has been open", "is left on": the length that follows is of this verb alone. */
export const hasLasted = (text: string) =>
  /(?:\b(?:has|have)(?: not|n['’]?t)?|['’](?:s|ve)) been\b|\b(?:stays?|remains?|left (?:open|on|unlocked|running))\b/i.test(
    text,
  );

/** Whether it has a subject of its own, and says something of it. */
function standsAlone(text: string): boolean {
  const tags = tagsWithFiller(plainer(text));
  const leans =
    is(tags[0], 'state', 'verb', 'not', 'range', 'number') ||
    /^(?:it(?!(?: is|['’]s) (?:rain|snow|freez|wind))|they|s?he|still|then|only|an? half)\b/i.test(text);
  return !leans && tags.some((tag) => is(tag, 'state', 'range', 'verb'));
}

/**
 * Splits "nobody has been home for a day and the heating is on" into the side that must last, and the side that need
 * only be so then. A hold at the very end covers both sides, unless its verb alone speaks of lasting.
 */
export function takeTimedSide(text: string): { timed: string; other: string } | undefined {
  const isCoursed = (side: string) => takeCourse(plainer(side)) !== undefined;
  const isTimed = (side: string) => isCoursed(side) || takeHold(side).holdMs > 0;
  for (const { index, 0: joint } of text.matchAll(/,? (?:and|but) /gi)) {
    const [first, second] = [text.slice(0, index), text.slice(index + joint.length)];
    if (!standsAlone(first) || !standsAlone(second) || isTimed(first) === isTimed(second)) continue;
    if (isTimed(first)) return { timed: first, other: second };
    if (isCoursed(second) || (hasLasted(second) && !hasLasted(first))) return { timed: second, other: first };
  }
  return undefined;
}
