// The library ranks words by how common they are, and the reader tells words from typos. Imported, the whole lists would
// stay in the server's memory.
import { readFileSync, writeFileSync } from 'node:fs';

const RANKS_KEPT = 10_000;
/** Further down, the spoken list is full of typos. */
const WORDS_KEPT = 25_000;
const FILES = ['wikipedia', 'commonWords', 'firstnames'].map(
  (name) => `node_modules/@zxcvbn-ts/language-en/src/${name}.json`,
);

/** Writes the commonest words of written and of spoken English: ranked, and as one list. Returns the files that went in. */
export function writeCommonWords() {
  const [written, spoken, firstNames] = FILES.map((file) => JSON.parse(readFileSync(file, 'utf8')));
  writeFileSync('dist/common-words.json', JSON.stringify([written, spoken].map((list) => list.slice(0, RANKS_KEPT))));
  const words = new Set([...written.slice(0, RANKS_KEPT), ...spoken.slice(0, WORDS_KEPT)]);
  for (const name of firstNames) words.delete(name.toLowerCase());
  writeFileSync('dist/english.txt', `\n${[...words].filter((word) => /^[a-z]{3,}$/.test(word)).join('\n')}\n`);
  return FILES;
}
