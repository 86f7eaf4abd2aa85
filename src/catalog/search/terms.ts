import { analyse } from '../../platform/text/search-terms.ts';
import { stem } from '../../platform/text/words.ts';

/** The stems of an identifier's words: `albumIds` gives album and id. */
export const partsOf = (identifier: string): string[] =>
  identifier
    .replace(/([A-Z]{2,})s\b/g, '$1')
    .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u)
    .filter(Boolean)
    .map((word) => stem(word.toLowerCase().replace(/^people$/, 'person')));

export const termsOf = (text: string): string[] => analyse(text).map(({ term }) => term);
