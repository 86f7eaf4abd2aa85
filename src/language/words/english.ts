import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package.ts';

/** The build writes it, a word to a line. As one string it takes a tenth of the memory of a set. */
let list: string | undefined;

/** Whether it is an ordinary word, correctly spelt. First names are not among them, since "Sara" may mean Sarah. */
export function isOrdinaryWord(word: string): boolean {
  list ??= readFileSync(packagePath('dist/english.txt'), 'latin1');
  return list.includes(`\n${word}\n`);
}
