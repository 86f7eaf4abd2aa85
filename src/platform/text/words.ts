import { stemmer } from 'stemmer';

/** Words that carry a sentence but name nothing. Single letters other than "a" and "i" stay: "what is C". */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any anything are aren't as at be because been before being but by can can't
  could did didn't do does doesn't doing don't during each for from get give had has have having he her here hers hey him
  his how i i'd i'll i'm i've if in into is isn't it its just know let me mine more most much my no nor not of on onto or
  our ours please shall she should show so some something such tell than that the their theirs them then there these they
  this those through to too us very was wasn't we we're we've were what when where which while who whom whose why will
  with won't would you you're your yours whats whos hows wheres`.split(/\s+/),
);

const NOT_ASCII = /[^ -~]/;
const withoutAccents = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC')
    .replace(/[’‘]/g, "'");

/** Lower case without accents, for comparing. Marks stay in scripts where they make a different letter. */
export const fold = (text: string) => (NOT_ASCII.test(text) ? withoutAccents(text) : text).toLowerCase();

/** Folded words. "AT&T", "C++", "C#" and "don't" stay whole; a possessive "'s" goes. */
export const words = (text: string): string[] =>
  (fold(text).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['&][\p{L}\p{N}]+)*(?:\+\+|#)?/gu) ?? []).map((word) =>
    word.endsWith("'s") ? word.slice(0, -2) : word,
  );

export const stem = (word: string): string => stemmer(word);

/** The words that say what a text is about. */
export const keywords = (text: string): string[] => words(text).filter((word) => !STOP_WORDS.has(word));

export const keyStems = (text: string): Set<string> => new Set(keywords(text).map(stem));

export const countShared = (some: Iterable<string>, others: ReadonlySet<string>): number =>
  [...some].filter((word) => others.has(word)).length;

/** Whether the phrase occurs as whole words: "on" is not in "front". */
export const hasPhrase = (text: string, phrase: string): boolean => {
  const wanted = words(phrase).map(stem).join(' ');
  return wanted !== '' && ` ${words(text).map(stem).join(' ')} `.includes(` ${wanted} `);
};

/** Tests whether a text has every keyword of a query, in any form: "doors" is in "Front Door". */
export function hasKeywordsOf(query: string): (text: string) => boolean {
  const wanted = keyStems(query);
  return (text) => countShared(wanted, new Set(words(text).map(stem))) === wanted.size;
}
