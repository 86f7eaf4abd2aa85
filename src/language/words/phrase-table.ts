import { expanded } from './table.ts';

/** The choices at one place in a phrase, each as its words. */
type Part = string[][];

interface Entry<Key> {
  key: Key;
  parts: Part[];
}

/** Cuts a pattern at the spaces that are in no group. */
function partsOf(pattern: string): Part[] {
  const pieces = [''];
  let depth = 0;
  for (const mark of pattern.trim()) {
    depth += Number(mark === '(') - Number(mark === ')');
    if (mark === ' ' && depth === 0) pieces.push('');
    else pieces[pieces.length - 1] += mark;
  }
  return pieces.map((piece) => expanded(piece).map((choice) => choice.split(' ').filter(Boolean)));
}

const firstWordsOf = ([part = [], ...rest]: Part[]): string[] => part.flatMap(([word]) => word ?? firstWordsOf(rest));

/** Where the longest match of the parts from `index` on ends, or -1. */
function endOf(parts: Part[], index: number, words: string[], at: number): number {
  const part = parts[index];
  if (!part) return at;
  let end = -1;
  for (const choice of part)
    if (choice.every((word, offset) => word === words[at + offset]))
      end = Math.max(end, endOf(parts, index + 1, words, at + choice.length));
  return end;
}

/** Lists of phrases that are matched as written. Expanded, they would be tens of thousands, and slow the start. */
export class PhraseTable<Key extends string> {
  /** Every word of every phrase. */
  readonly words = new Set<string>();
  private readonly byFirstWord = new Map<string, Entry<Key>[]>();

  constructor(table: Record<Key, string>) {
    for (const [key, list] of Object.entries<string>(table)) {
      for (const pattern of list.replace(/\s+/g, ' ').split(',')) {
        const entry = { key: key as Key, parts: partsOf(pattern) };
        for (const word of entry.parts.flat(2)) this.words.add(word);
        for (const first of new Set(firstWordsOf(entry.parts)))
          this.byFirstWord.set(first, [...(this.byFirstWord.get(first) ?? []), entry]);
      }
    }
  }

  /** The key of the longest phrase from `at`, and its length. Where two lists have it, the later one decides. */
  longestAt(words: string[], at: number): [Key, number] | undefined {
    let found: [Key, number] | undefined;
    for (const { key, parts } of this.byFirstWord.get(words[at] ?? '') ?? []) {
      const length = endOf(parts, 0, words, at) - at;
      if (length >= (found?.[1] ?? 1)) found = [key, length];
    }
    return found;
  }
}
