import { stem, words } from '../../platform/text/words.ts';
import { respell } from '../tagging/spelling.ts';
import { singular } from '../tagging/tokens.ts';
import { stemsFor } from './words.ts';

/** The stems of some texts, with neighbours also joined, so that "checkup" finds "check-up". */
export function stemsOf(...texts: Array<string | null>): Set<string> {
  const all = texts.flatMap((text) => words(text ?? '').map(singular));
  return new Set([...all, ...all.slice(1).map((word, at) => all[at] + word)].map(stem));
}

export const mentions = (stems: ReadonlySet<string>, word: string) =>
  stemsFor(singular(word)).some((each) => stems.has(each));

/** Whether each word is mentioned, alone or joined to its neighbour. */
export const mentionsAll = (stems: ReadonlySet<string>, topic: string[]) =>
  topic.every((word, at) => [word, word + topic[at + 1], topic[at - 1] + word].some((each) => mentions(stems, each)));

/** Shorter words that differ by a letter are usually other words: "batter" and "butter". */
const SHORTEST_RESPELT = 7;

/** Corrects the topic's typos against the words of these titles. */
export function respelt(topic: string[], titles: string[]): string[] {
  const known = new Set([...new Set(titles)].flatMap(words));
  return topic.map((word) => (word.length >= SHORTEST_RESPELT && !known.has(word) && respell(word, known)) || word);
}
