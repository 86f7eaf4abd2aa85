import { ALIKE, ALSO_CALLED, MAKES } from './words/nouns.ts';
import { byPhrase, phrases } from './words/table.ts';

const GROUPS = ALIKE.split(';').map((group) => group.trim().split(/\s+/));

/** For each word, those that may mean the same. */
export const ALIKE_WORDS = new Map(
  GROUPS.flat().map((word) => [
    word,
    GROUPS.flatMap((group) => (group.includes(word) ? group.filter((other) => other !== word) : [])),
  ]),
);

const BROADER = new Map<string, string[]>();
for (const [broader, list] of Object.entries(ALSO_CALLED))
  for (const word of phrases(list)) BROADER.set(word, [...(BROADER.get(word) ?? []), broader]);

/** The other words that a thing with this word in its name may be called by. */
export const alsoCalled = (word: string): string[] => BROADER.get(word) ?? [];

const SORTS = byPhrase(MAKES);

/** What a thing of this make always is: an iPhone is among "the phones". */
export const sortsOf = (word: string) => SORTS.get(word) ?? [];
