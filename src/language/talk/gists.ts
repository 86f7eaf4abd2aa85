import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { wordSet } from '../words/table.ts';
import { type BareQuestion, GIST_GLUE, GISTS } from '../words/talk.ts';
import { type Context, called } from './last.ts';
import { exchanged, isName, outlineOf, plainWords, spanOf, tidy, wordsAt } from './outline.ts';

const GLUE = wordSet(GIST_GLUE);
const KEYS = Object.entries(GISTS).map(([asked, [keys, more]]) => [asked, wordSet(keys), wordSet(more)] as const);
const STANDS_ALONE = /^what (?:time is it|is the time)|^(?:the )?time$/;
const MOST_WORDS = 8;
const OF_THE_HOME = /\b(?:house|home|here|total|overall|out there)\b/i;

/** A bare question in any order of its words: "been there since when", "at what percent". */
export function gistOf(text: string): BareQuestion | undefined {
  const words = plainWords(text);
  if (words.length > MOST_WORDS || STANDS_ALONE.test(words.join(' '))) return undefined;
  const found = KEYS.find(
    ([, keys, more]) =>
      words.some((word) => keys.has(word)) && words.every((word) => keys.has(word) || more.has(word) || GLUE.has(word)),
  );
  return found?.[0] as BareQuestion | undefined;
}

/** The unit that the last figure is wanted in: "can I have that in Celsius". */
export function unitIn(text: string, names: Names): string | undefined {
  const { tags } = outlineOf(text, names);
  const [before, unit] = tags.slice(-2);
  const isOwn = tags.some(
    (tag) => is(tag, 'number', 'range', 'measure', 'adjective', 'indefinite') || (is(tag, 'name') && tag.known),
  );
  const points = /\b(?:that|it|this)\b/i.test(text);
  return is(before, 'preposition') && is(unit, 'unit') && points && !isOwn
    ? `in ${wordsAt(text, spanOf(unit))}`
    : undefined;
}

/** It asks for a figure, a setting or a degree, and not of what: "battery is how much", "what programme", "all the way". */
export function asksOfNothing(text: string, names: Names): boolean {
  const { tags } = outlineOf(text, names);
  const asks = tags.filter((tag) => is(tag, 'measure', 'detail', 'degree'));
  return (
    asks.length === 1 &&
    !asks[0]?.tokens.some(({ plural }) => plural) &&
    !OF_THE_HOME.test(text) &&
    !tags.some(isName) &&
    tags.every((tag) => tag === asks[0] || is(tag, 'form', 'verb', 'definite', 'preposition', 'hint'))
  );
}

export function ofWhatWasAsked(text: string, { last, outline, names }: Context): string[] {
  const [thing, another] = last.focus;
  const asked = outlineOf(text, names).tags.find((tag) => is(tag, 'measure', 'detail', 'degree'));
  if (!thing || another || !asked) return [];
  const [words, subject] = [wordsAt(text, spanOf(asked)), called(thing.device ?? thing.name, names)];
  if (is(asked, 'degree'))
    return outline.test
      ? [exchanged(outline.text, outline.test, `${words} ${wordsAt(outline.text, outline.test)}`)]
      : [];
  const isPlayed = is(asked, 'detail') && (asked.detail === 'playing' || /playing|paused/.test(thing.state ?? ''));
  if (isPlayed) return [`what is ${subject} playing`];
  const isOfAir = is(asked, 'measure') && /^(?:temperature|humidity|co2|air)$/.test(asked.measure);
  return [subject, ...(isOfAir && last.room ? [`the ${last.room}`] : [])].map((each) =>
    tidy(`what is the ${words} of ${each}`),
  );
}
