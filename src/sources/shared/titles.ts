import { LRUCache } from 'lru-cache';
import { keywords, stem, words } from '../../platform/text/words.ts';

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMERALS = new Map([
  ...NUMBERS.map((word, number) => [word, String(number)] as const),
  ...Object.entries({ ii: '2', iii: '3', iv: '4', vi: '6', vii: '7', viii: '8', ix: '9' }),
]);

const spelled = (word: string) => NUMERALS.get(word) ?? word.replace(/'/g, '');

/** The same for a title as printed and as spoken: "The Godfather: Part II" and "godfather part two". */
export const titleKey = (title: string) =>
  words(title.replace(/['’]/g, '').replace(/&/g, ' and '))
    .filter((word, index, all) => index > 0 || all.length === 1 || !/^(the|an?)$/.test(word))
    .map(spelled)
    .join('');

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
export const ORDINAL = `${ORDINALS.join('|')}|\\d\\d?(?:st|nd|rd|th)`;
export const CARDINAL = `${[...NUMERALS.keys()].join('|')}|\\d{1,4}`;

/** The place in a series that a word names: "second", "2nd", "two" or "II". */
export function placeOf(word: string): number | undefined {
  const digits = /^(\d{1,4})(?:st|nd|rd|th)?$/.exec(titleKey(word))?.[1];
  return digits ? Number(digits) : ORDINALS.indexOf(word.toLowerCase()) + 1 || undefined;
}

export const sameTitle = (asked: string, title: string) => {
  const key = titleKey(asked);
  return key !== '' && key === titleKey(title);
};

/** The words to look for. A title such as "It" or "Us" has only stop words. */
export function searchWords(text: string): string[] {
  const telling = keywords(text);
  return (telling.length > 0 ? telling : words(text)).slice(0, 12);
}

/** Each question is compared with every name of a pantry, so their stems are kept. */
const keptStems = (wordsOf: (text: string) => string[]) =>
  new LRUCache<string, string[]>({
    maxSize: 500_000,
    sizeCalculation: (_, text) => text.length + 20,
    memoMethod: (text) => wordsOf(text).map((word) => stem(spelled(word))),
  });
const [heldStems, wantedStems] = [keptStems(words), keptStems(searchWords)];

/** Whether the text holds every word asked for, as whole words. */
export function holdsWords(text: string, asked: string): boolean {
  const [held, wanted] = [heldStems.memo(text), wantedStems.memo(asked)];
  return wanted.length > 0 && wanted.every((word) => held.includes(word));
}

/** What a word's singular and plural share, for backends that match substrings: "berr" of "berries". */
export const rootOf = (word: string) => (word.length > 3 ? word.replace(/(?:ies|(?<=[osxh])es|s|y)$/, '') : word);

/** Short texts that a backend which matches substrings will find a title by, however it is punctuated. */
export const searchRoots = (text: string) => {
  const roots = searchWords(text).map((word) => rootOf(word.replace(/['&].*/, '')));
  const lettered = roots.filter((root) => !/^\d{1,2}$/.test(spelled(root)));
  return lettered.length > 0 ? lettered : roots;
};

/** Finds the longest of the known names in a text, and gives the words around it. */
export function takeName<T>(text: string, known: T[], nameOf: (each: T) => string): { found?: T; rest: string } {
  const said = words(text);
  const stems = said.map(stem);
  let best: { found: T; start: number; length: number } | undefined;
  for (const found of known) {
    const name = words(nameOf(found)).map(stem);
    if (name.length <= (best?.length ?? 0)) continue;
    const start = stems.findIndex((_, at) => name.every((word, index) => stems[at + index] === word));
    if (start >= 0) best = { found, start, length: name.length };
  }
  return best ? { found: best.found, rest: said.toSpliced(best.start, best.length).join(' ') } : { rest: text };
}

/** Takes every known name out of a text. */
export function takeNames<T>(text: string, known: T[], nameOf: (each: T) => string): { found: T[]; rest: string } {
  const { found, rest } = takeName(text, known, nameOf);
  if (found === undefined) return { found: [], rest };
  const others = known.filter((each) => each !== found);
  const later = takeNames(rest, others, nameOf);
  return { found: [found, ...later.found], rest: later.rest };
}

const SCIENCE_FICTION = /\b(?:sci[- ]?fi|science[- ]fiction)\b/gi;

/** Genres, with the two spellings of science fiction taken as one. */
export const takeGenre = (text: string, genres: string[]) => {
  const { found, rest } = takeName(text.replace(SCIENCE_FICTION, 'scifi'), genres, (genre) =>
    genre.replace(SCIENCE_FICTION, 'scifi'),
  );
  return { found, rest: found ? rest : text };
};
