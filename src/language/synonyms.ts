import { ALIKE } from './words/nouns.ts';

const GROUPS = ALIKE.split(';').map((group) => group.trim().split(/\s+/));

/** For each word, those that may mean the same. */
export const ALIKE_WORDS = new Map(
  GROUPS.flat().map((word) => [
    word,
    GROUPS.flatMap((group) => (group.includes(word) ? group.filter((other) => other !== word) : [])),
  ]),
);
