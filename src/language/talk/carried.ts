import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import type { FollowUp } from './follow-up.ts';
import { isPersonCalled, type Last } from './last.ts';
import { outlineOf } from './outline.ts';

const MOST_WORDS_OF_POINTING = 4;
const MOST_EMPTY_WORDS = 7;
const ASKS_WHAT_IT_IS = /^what(?: is|['’]s) (?:it|that)$|^how does .* work$|\b(?:invented|wrote|directed)\b/i;
const PRONOUN = /\b(?:its?|they|them|he|his|she|her)\b/i;

const wordsNamed = (text: string, names: Names) => outlineOf(text, names).namings.flatMap(({ words }) => words);

/** Whom "he" or "she" would mean next: the one who was named or singled out, or else the one before. */
export function memberAfter(text: string, focus: Last['focus'], names: Names, last?: Last): string | undefined {
  const words = wordsNamed(text, names);
  const named = words.flatMap(({ base, written }) => (names.isPerson(base) ? written.replace(/['’]s$/i, '') : []));
  const people = named.length > 0 ? named : focus.flatMap(({ name }) => (isPersonCalled(name, names) ? name : []));
  if (people.length > 0) return new Set(people).size === 1 ? people[0] : undefined;
  // An unknown word may be somebody else's name.
  return words.some(({ base, isKind }) => !isKind && !names.words.has(base)) ? undefined : last?.member;
}

/** It names next to nothing that a library could look up: "when was the last", "who did that". */
export function namesNothing(said: string, names: Names): boolean {
  const { tags, text } = outlineOf(said, names);
  const { length } = text.split(' ');
  if (length <= MOST_WORDS_OF_POINTING && /\b(?:it|that|them|those)$/i.test(text)) return true;
  const tells = tags.some((tag) =>
    is(tag, 'name', 'unknown', 'number', 'unit', 'measure', 'general', 'indefinite', 'mean', 'hint'),
  );
  return !tells && tags.length > 0 && length <= MOST_EMPTY_WORDS;
}

/** If what was not understood named something, "it" no longer means what it did. */
export function afterUnclear<Kept extends Last>(last: Kept, said: string, names: Names): Kept {
  const namesOurs = outlineOf(said, names).namings.some(
    ({ words, isDefinite }) => isDefinite || words.some(({ base, isKind }) => isKind || names.words.has(base)),
  );
  if (!namesOurs && (PRONOUN.test(said) || wordsNamed(said, names).length === 0)) return last;
  const member = memberAfter(said, [], names, last);
  return { ...last, question: '', earlier: undefined, rival: undefined, gap: undefined, focus: [], others: [], member };
}

/** "What is it" and "who invented it" are for the library, even after a question about the home. */
export const asksToLookUp = (followUp: FollowUp) =>
  'bare' in followUp ? followUp.bare === 'web' : 'pronoun' in followUp && ASKS_WHAT_IT_IS.test(followUp.text);

/** The room that the last question was about, which "the light" is then in. "Here" is never that room. */
export function roomSpokenOf(text: string, last: Last | undefined, names: Names): string | undefined {
  if (last?.about !== 'things' || /\b(?:here|this room)\b/i.test(text)) return undefined;
  const { namings } = outlineOf(last.question, names);
  const places = namings.flatMap(({ words }) => words.filter(({ isPlace, base }) => isPlace && !names.isPerson(base)));
  const isOne = last.focus.length === 1 && !namings.some(({ isList }) => isList);
  return (isOne && places.map(({ written }) => written).join(' ')) || undefined;
}
