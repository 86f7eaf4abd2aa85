// A list's items are free text, so any word could be one. These are the words and places in a sentence that cannot.
import { singular, splitWords } from '../tagging/tokens.ts';
import { wordSet } from '../words/table.ts';

const VAGUE_AMOUNTS = wordSet(
  'lot load plenty ton tonne heap oodle umpteen several numerous multiple handful hundred enough excess backlog',
);
/** Beside another word, these may be part of an item: "long grain rice". */
const SAID_OF_LISTS = wordSet(
  `very really quite rather pretty fairly too bit little few couple bunch pile stack mass dozen amount number quantity
  long short big small large huge massive enormous lengthy new old fresh extra urgent essential expensive cheap odd weird strange
  unusual wrong mistake error typo duplicate double repeat change update addition entry activity problem issue room space junk`,
);

/** Whether these words could be written on a list as an item. */
export function canBeItem(written: string): boolean {
  const words = splitWords(written).map(({ word }) => word);
  const isIn = (set: ReadonlySet<string>) => (word: string) => set.has(word) || set.has(singular(word));
  return !words.some(isIn(VAGUE_AMOUNTS)) && !words.every(isIn(SAID_OF_LISTS));
}

/** What is said of the list itself, and so is no item: "a mess" in "the list is a mess". */
export const saidOfList = (text: string) =>
  /(?<!\b(?:on|in|to) (?:the|my|our) (?:\w+ ){0,2})\blist(?: is| gets| looks| seems| becomes| has (?:got|become)|['’]s) (.+)/i.exec(
    text,
  )?.[1];
