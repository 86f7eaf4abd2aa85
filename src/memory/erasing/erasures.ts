// Stubs of erased memories, kept outside the store so that restoring a copy of it cannot bring them back.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivate } from '../../platform/storage/small-files.ts';
import type { Statements } from '../../platform/storage/statements.ts';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';
import { lineOf, readRecord } from '../writing/records.ts';
import { addRecord } from '../writing/transfer.ts';
import { erase } from './erasing.ts';

const fileIn = (folder: string) => join(folder, 'erased.jsonl');

/** Lines of an export, by id. */
export type Stubs = Map<string, string>;

export function recordedStubs(folder: string): Stubs {
  const lines = existsSync(fileIn(folder)) ? readFileSync(fileIn(folder), 'utf8').split('\n') : [];
  return new Map(
    lines.flatMap((line) => (line.endsWith('}') ? [[/"id":"([\w-]+)"/.exec(line)?.[1] ?? '', line]] : [])),
  );
}

export const stubsIn = (store: Statements): Stubs =>
  new Map(
    store
      .sql<Memory>(`select * from memories where state = 'ERASED'`)
      .all()
      .map((stub) => [stub.id, lineOf('memory', stub)]),
  );

export function recordStubs(folder: string, stubs: Stubs): void {
  if (stubs.size > 0) writePrivate(fileIn(folder), [...stubs.values()].join('\n'));
  else rmSync(fileIn(folder), { force: true });
}

/** The memories of a copy of the store that have been erased since it was made. */
export const survivorsIn = (store: Store, stubs: Stubs): Memory[] =>
  [...stubs.keys()].flatMap((id) => store.byId(id) ?? []).filter(({ state }) => state !== 'ERASED');

/** Erases these memories in a store, and adds any missing stubs, so that an import cannot add them again. */
export function applyStubs(store: Store, stubs: Stubs): void {
  store.db.transaction(() => {
    for (const [index, [id, line]] of [...stubs].entries()) {
      if (store.byId(id)) erase(store, id, 'purge');
      else addRecord(store, readRecord(line, index + 1));
    }
  })();
}

/** Deleted text lingers in index segments and free space until each is rewritten. */
export const rewriteFile = (store: Store) => store.db.exec(`insert into words (words) values ('optimize'); vacuum`);
