import { TIME_WORDS } from '../words/grammar.ts';
import { HOME } from '../words/nouns.ts';
import { longestAt, wordSet } from '../words/table.ts';
import { NOUNS } from './corrections.ts';
import { LEXICON, type Meaning, PLAINER } from './lexicon.ts';
import type { Names } from './names.ts';
import { numberOf, replace, type Token } from './tokens.ts';

/** A stretch of words with what it means. */
export type Tag = Meaning & { tokens: Token[] };
export type TagOf<Is extends Tag['is']> = Tag & { is: Is };

export const is = <Is extends Tag['is']>(tag: Tag | undefined, ...kinds: Is[]): tag is TagOf<Is> =>
  tag !== undefined && (kinds as string[]).includes(tag.is);

export const said = (tag: Tag | undefined) => tag?.tokens.map(({ word }) => word).join(' ') ?? '';
export const followsPause = (tag: Tag | undefined) => tag?.tokens[0]?.pause === true;
export const tagOf = (meaning: Meaning, ...tags: Tag[]): Tag => ({
  ...meaning,
  tokens: tags.flatMap((tag) => tag.tokens),
});

const PARTS_OF_HOME = new Set(HOME.split('|').filter((word) => !/^(?:house|home|place)$/.test(word)));
const TIMES = wordSet(TIME_WORDS);
/** These keep their meaning beside a name, unless the whole name is said. */
const FIRM: Array<Meaning['is']> = [
  'verb',
  'form',
  'definite',
  'indefinite',
  'state',
  'and',
  'or',
  'but',
  'comparative',
];

function markNames(tokens: Token[], names: Names): void {
  const bases = tokens.map(({ base }) => base);
  const meaningAt = (at: number) => LEXICON.get(tokens[at]?.word ?? '');
  const isPlain = (at: number) => tokens[at] && !meaningAt(at) && !TIMES.has(tokens[at].word);
  for (const [at, token] of tokens.entries()) {
    const meaning = meaningAt(at);
    const length = names.wholeAt(bases, at);
    const isQuantifier = meaning?.is === 'quantifier' && token.word !== 'no';
    if (
      length > 1 &&
      !isQuantifier &&
      (tokens.slice(at, at + length).some((_, index) => isPlain(at + index)) ||
        bases.slice(at, at + length).every((base) => names.placeWords.has(base)))
    ) {
      // The last word of "Dishwasher Running" or "Office Temperature" is what is asked.
      const asks = /^(?:state|measure|detail)$/.test(meaningAt(at + length - 1)?.is ?? '');
      for (const each of tokens.slice(at, at + length - (asks ? 1 : 0))) each.inName = true;
    }
    const [joinsLast, joinsNext] = [names.hasPair(bases[at - 1], bases[at]), names.hasPair(bases[at], bases[at + 1])];
    const isFirm = isQuantifier || (meaning && FIRM.includes(meaning.is) && !('weak' in meaning));
    const beside =
      (joinsNext && isPlain(at + 1)) ||
      (joinsLast && isPlain(at - 1) && !/^(?:measure|detail|preposition|state)$/.test(meaning?.is ?? ''));
    // "Will" and "June" are people only where a name would stand.
    const isPerson =
      names.isPerson(token.base) &&
      (tokens.length === 1 ||
        [tokens[at - 1], tokens[at + 1]].some((each) => /^(?:is|has|did)$/.test(each?.word ?? '')) ||
        (TIMES.has(token.word) && /^(?:and|or|about|was|than|not)$/.test(tokens[at - 1]?.word ?? 'and')));
    const isAlone =
      length === 1 &&
      meaning &&
      /^(?:filler|hint|general)$/.test(meaning.is) &&
      /^(?:the|my|our)$/.test(tokens[at - 1]?.word ?? '') &&
      meaning.is !== 'hint';
    // Where a part of the home is called the cottage or the flat, that is what the word means.
    const isPart = PARTS_OF_HOME.has(token.word) && names.placeWords.has(token.word);
    const counts = numberOf(token) !== undefined && /^(?:than|operator)$/.test(meaningAt(at - 1)?.is ?? '');
    if (
      (beside && !isFirm && !counts) ||
      (joinsLast && joinsNext && meaning?.is === 'and') ||
      isPerson ||
      isAlone ||
      isPart
    )
      token.inName = true;
  }
}

/** Blanks the words inside names, so that they match no phrase. */
const freeWords = (tokens: Token[]) => tokens.map(({ word, inName }) => (inName ? '' : word));

function untilPause(tokens: Token[], words: string[], at: number): string[] {
  const stop = tokens.findIndex(({ pause }, index) => pause && index > at);
  return stop < 0 ? words : words.slice(0, stop);
}

const phraseAt = <T>(tokens: Token[], words: string[], at: number, known: ReadonlyMap<string, T>) =>
  longestAt(untilPause(tokens, words, at), at, known);

/** Finds the source's own phrases, keyed by first token. Like names, their words then match nothing else. */
function markVocabulary(tokens: Token[], { vocabulary }: Names): Map<Token, [Meaning, number]> {
  const found = new Map<Token, [Meaning, number]>();
  const words = freeWords(tokens);
  for (let at = 0; at < tokens.length && vocabulary.size > 0; ) {
    const [own, common] = [phraseAt(tokens, words, at, vocabulary), phraseAt(tokens, words, at, LEXICON)?.[1] ?? 1];
    if (own && own[1] >= common) {
      found.set(tokens[at] as Token, own);
      for (const token of tokens.slice(at, at + own[1])) token.inName = true;
    }
    at += Math.max(own?.[1] ?? 1, common);
  }
  return found;
}

function rewriteIdioms(tokens: Token[]): void {
  let words = freeWords(tokens);
  for (let at = 0; at < tokens.length; at++) {
    const [plainer, length = 0] = PLAINER.longestAt(untilPause(tokens, words, at), at) ?? [];
    if (!plainer || (phraseAt(tokens, words, at, LEXICON)?.[1] ?? 0) > length) continue;
    replace(tokens, at, length, plainer.split(' '));
    words = freeWords(tokens);
  }
}

function meaningOf(token: Token, names: Names): Meaning {
  const value = numberOf(token);
  if (token.inName) return { is: 'name', known: true };
  if (value !== undefined) return { is: 'number', value };
  if (TIMES.has(token.word) || /^\d+:/.test(token.word)) return { is: 'time' };
  return names.words.has(token.base) || NOUNS.has(token.base) ? { is: 'name', known: true } : { is: 'unknown' };
}

/** Gives every word the meaning that it has by itself or in a set phrase. */
export function tagsOf(tokens: Token[], names: Names): Tag[] {
  markNames(tokens, names);
  const own = markVocabulary(tokens, names);
  rewriteIdioms(tokens);
  const words = freeWords(tokens);
  const tags: Tag[] = [];
  for (let at = 0; at < tokens.length; ) {
    let [meaning, length = 1] = own.get(tokens[at] as Token) ?? phraseAt(tokens, words, at, LEXICON) ?? [];
    // A phrase gives up its last word to a longer one, as in "out | at the moment". Filler does so more readily.
    const rival = length > 1 ? (phraseAt(tokens, words, at + length - 1, LEXICON)?.[1] ?? 0) : 0;
    const isIdiom = meaning?.is === 'state' && meaning.state === 'broken';
    if (meaning?.is === 'filler' || meaning?.is === 'preposition' ? rival > 1 : length === 2 && rival > 2 && !isIdiom)
      [meaning, length] = LEXICON.has(words[at] ?? '') ? [LEXICON.get(words[at] ?? ''), 1] : [meaning, length];
    tags.push({ ...(meaning ?? meaningOf(tokens[at] as Token, names)), tokens: tokens.slice(at, at + length) });
    at += length;
  }
  return tags;
}
