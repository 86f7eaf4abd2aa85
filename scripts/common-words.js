// The library ranks words by how common they are. Imported, the whole lists would stay in the server's memory.
import { readFileSync, writeFileSync } from 'node:fs';

const RANKS_KEPT = 10_000;
const LISTS = ['wikipedia', 'commonWords'].map((name) => `node_modules/@zxcvbn-ts/language-en/src/${name}.json`);

/** Writes the commonest words of written and of spoken English, as two lists. Returns the files that went in. */
export function writeCommonWords() {
  const lists = LISTS.map((file) => JSON.parse(readFileSync(file, 'utf8')).slice(0, RANKS_KEPT));
  writeFileSync('dist/common-words.json', JSON.stringify(lists));
  return LISTS;
}
