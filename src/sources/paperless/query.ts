import { fold } from '../../platform/text/words.ts';

export interface Wanted {
  words?: string[];
  /** The text that the words were taken from, which still has their accents. */
  typed?: string;
  /** One of the words is enough. */
  anyWord?: boolean;
}

/** Lower-case letters and digits are plain words to both of the search engines that Paperless has used. */
const plainWords = (text: string) =>
  text
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** A plural's singulars, or a singular's plural. One that is no word finds nothing, and does no harm. */
function otherNumber(word: string): string[] {
  if (!/^[a-z]{4,}$/.test(word) || word === 'news') return [];
  if (word.endsWith('ies')) return [word.slice(0, -1), `${word.slice(0, -3)}y`];
  if (/(?:ss|x|ch|sh)es$/.test(word)) return [word.slice(0, -2)];
  if (/(?:ss|us|x|ch|sh)$/.test(word)) return [`${word}es`];
  return [word.endsWith('s') ? word.slice(0, -1) : `${word.replace(/(?<![aeiou])y$/, 'ie')}s`];
}

/**
 * Version 2 matches words exactly, so each is sent in all its spellings. Version 3 reads a space as OR, and searches
 * notes and custom fields only if they are named, which version 2 does not support.
 */
export function queryOf({ words = [], typed = '', anyWord }: Wanted, majorVersion: number): string {
  const fields = majorVersion >= 3 ? ['notes.note', 'custom_fields.value'] : [];
  const asTyped = plainWords(typed);
  const alternativesTo = (word: string) => {
    const spellings = new Set([word, ...asTyped.filter((each) => fold(each) === word), ...otherNumber(word)]);
    return `(${[...spellings, ...fields.map((field) => `${field}:${word}`)].join(' OR ')})`;
  };
  return words
    .flatMap(plainWords)
    .map(alternativesTo)
    .join(anyWord ? ' OR ' : ' AND ');
}
