import { wordSet } from '../../language/words/table.ts';
import { STOP_WORDS } from '../../platform/text/words.ts';
import { withoutCourtesy } from '../planning/grammar.ts';
import { tokenise, wordsOf } from '../planning/tokens.ts';
import { kindOf } from './word-kinds.ts';

/** A word or a name, and what stands for it. */
export interface Term {
  word: string;
  /**
   * For a content word, its kind in capitals: PROPER or FULLNAME for a name, and WORD if unknown. A function word is
   * its own kind.
   */
  kind: string;
  /** It is written with "'s". */
  owns: boolean;
  capitalised: boolean;
}

const SMALL_WORDS = wordSet('0 up down out off over under many long often old last next new own without between');
const ALIKE = new Map(
  ['is are am', 'was were', 'do does', 'has have had', 'a an', 'my our', 'he she', 'his her him', 'can could']
    .map((words) => words.split(' '))
    .flatMap((words) => words.map((word) => [word, words[0] as string] as const)),
);
/** These have a capital anyway. Any other word that has one is part of a name: "the White House". */
const OF_NAMES = wordSet('NAME KIN MEDIC TITLE PLACE PEOPLE BRAND LENDER BELONGING SOFTWARE DAY MONTH DRUG ILLNESS');

export const isContent = ({ kind }: Term) => /^[A-Z]/.test(kind);

function kindAt(word: string, capitalised: boolean): string {
  if (STOP_WORDS.has(word) || SMALL_WORDS.has(word)) return ALIKE.get(word) ?? word;
  const kind = kindOf(word) ?? (/..ed$/.test(word) ? 'PAST' : /...ing$/.test(word) ? 'ING' : 'WORD');
  return capitalised && !OF_NAMES.has(kind) ? 'PROPER' : kind;
}

/** "Tom Hanks" and "Santa Maria" are one name each, and not someone known by their first. */
function withFullNames(terms: Term[]): Term[] {
  const joined: Term[] = [];
  for (const term of terms) {
    const before = joined.at(-1);
    const opensName = before && !before.owns && /^(?:NAME|PROPER|FULLNAME)$/.test(before.kind);
    if (!opensName || !term.capitalised || /^(?:DAY|MONTH|DRUG)$/.test(term.kind) || !isContent(term))
      joined.push(term);
    else joined[joined.length - 1] = { ...term, word: before.word + term.word, kind: 'FULLNAME' };
  }
  return joined;
}

/** The question without its courtesies. The household's own names count as first names, whatever else they mean. */
export function termsOf(text: string, isMember = (_: string) => false): Term[] {
  const tokens = tokenise(text);
  const words = wordsOf(tokens);
  const asked = withoutCourtesy(words);
  const from = words.findIndex((_, start) => asked.every((word, at) => words[start + at] === word));
  // Capitals tell nothing where every word has one.
  const isCased = /(?:^|\s)\p{Ll}/u.test(text) || asked.length <= 2;
  const terms = tokens.slice(from, from + asked.length).map(({ word, start, end, afterPause }): Term => {
    const written = text.slice(start, end);
    // A sentence's first word has a capital anyway, so it is a name only if it is unknown and another capital follows.
    const opensName = kindAt(word, false) === 'WORD' && /^ \p{Lu}\p{Ll}/u.test(text.slice(end, end + 3));
    const capitalised = isCased && ((start > 0 && !afterPause) || opensName) && /^\p{Lu}\p{Ll}/u.test(written);
    const kind = kindAt(word, capitalised);
    // Speech input has no apostrophe in "sams dentist".
    const isMembers = word.endsWith('s') && !isMember(word) && isMember(word.slice(0, -1));
    if (isMembers) return { word: word.slice(0, -1), kind: 'NAME', owns: true, capitalised };
    const term = { word, kind: isMember(word) ? 'NAME' : kind, owns: false, capitalised };
    return { ...term, owns: isContent(term) && /['’]s$/i.test(written) };
  });
  return withFullNames(terms);
}
