import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJson, tryWriteJson } from './small-files.ts';

/** Something that a command wrote outside the data folder. It is remembered so that a purge can name it. */
export interface Copy {
  kind: 'backup' | 'export' | 'mirror';
  path: string;
  at: number;
}

const fileIn = (folder: string) => join(folder, 'copies.json');

/** Those that are still there. */
export const copiesOf = (folder: string) =>
  (readJson<Copy[]>(fileIn(folder)) ?? []).filter(({ path }) => existsSync(path));

/** It does nothing where there is no data folder, as on a machine that only talks to a server. */
export function noteCopy(folder: string, kind: Copy['kind'], place: string): void {
  const path = resolve(place);
  const others = copiesOf(folder).filter((copy) => copy.path !== path);
  tryWriteJson(fileIn(folder), [...others, { kind, path, at: Date.now() }]);
}
