import { readFile } from 'node:fs/promises';
import { packagePath } from '../../platform/package.ts';

/** The length of each list that the build writes. */
const RANKS_KEPT = 10_000;
/** Words up to this rank are in every text. */
const COMMONEST = 40;

/** From 0 to 1: how unlikely a word is to stand in a sentence by chance. */
export type Rarity = (word: string) => number;

let loading: Promise<Rarity> | undefined;

/** By its rank in written or in spoken English, whichever is commoner. Words of other languages count as rare. */
async function load(): Promise<Rarity> {
  const lists: string[][] = JSON.parse(await readFile(packagePath('dist/common-words.json'), 'utf8'));
  const ranks = new Map<string, number>();
  for (const list of lists)
    for (const [rank, word] of list.entries()) ranks.set(word, Math.min(rank, ranks.get(word) ?? rank));
  const rankOf = (word: string) => (/^\d{1,4}$/.test(word) ? 50 * 3 ** word.length : (ranks.get(word) ?? RANKS_KEPT));
  return (word) => Math.log(Math.max(1, rankOf(word) / COMMONEST)) / Math.log(RANKS_KEPT / COMMONEST);
}

export function rarityInEnglish(): Promise<Rarity> {
  loading ??= load();
  return loading;
}
