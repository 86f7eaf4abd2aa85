// A browser gives only a folder's name, and many are called Notes. So folders of one name are told apart by what they hold.
import type { Contents } from './read-files.ts';

/** How much of a note is compared. */
export const OPENING_CHARS = 1000;
/** Obsidian puts it in every vault. */
const STOCK_FILE = 'Welcome.md';

export interface KnownFolder {
  name: string;
  fileCount: number;
  sample: Array<{ path: string; opening: string }>;
}

export const unnumbered = (name: string) => name.replace(/ \(\d\d?\)$/, '');

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));

/** It has grown, or over half of the words are the same. */
export function isEditOf(earlier: string, later: string): boolean {
  const [one, other] = [wordsOf(earlier), wordsOf(later.slice(0, OPENING_CHARS))];
  return later.includes(earlier) || [...one].filter((word) => other.has(word)).length > (one.size + other.size) / 4;
}

/** The share of the smaller folder's files that the other has too, whether edited or renamed. */
function likeness({ sample, fileCount }: KnownFolder, pages: Contents['pages']): number {
  const given = new Map(pages.map(({ path, parts }) => [path, parts[0] ?? '']));
  given.delete(STOCK_FILE);
  const openings = new Set([...given.values()].map((text) => text.slice(0, OPENING_CHARS)));
  const own = sample.filter(({ path }) => path !== STOCK_FILE);
  // It has nothing to lose.
  if (own.length === 0) return 0.5;
  const kept = own.filter(({ path, opening }) => openings.has(opening) || isEditOf(opening, given.get(path) ?? ''));
  return kept.length / Math.min(own.length, (given.size * sample.length) / fileCount) || 0;
}

/** The name to file a folder under: that of an earlier import of it, or else a free one. `taken` are known to be others. */
export function filingName(own: string, pages: Contents['pages'], known: KnownFolder[], taken: string[] = []): string {
  const [best] = known
    .filter(({ name }) => unnumbered(name) === unnumbered(own) && !taken.includes(name))
    .map((folder) => ({ name: folder.name, share: likeness(folder, pages) }))
    .sort((a, b) => b.share - a.share);
  if (best && best.share >= 0.5) return best.name;
  let name = own;
  for (let number = 2; known.some((each) => each.name === name); number++) name = `${unnumbered(own)} (${number})`;
  return name;
}
