// For a worker: takes erased text out of the store's file, and out of the copies that the server looks after.
import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { unmirror } from '../../formats/notes/mirror-folder.ts';
import { Problem } from '../../platform/problem.ts';
import { copiesOf } from '../../platform/storage/copies.ts';
import { migrated } from '../../platform/storage/database.ts';
import { listSnapshots, snapshotPath } from '../maintenance/snapshots.ts';
import { Store } from '../store/store.ts';
import { applyStubs, recordedStubs, recordStubs, rewriteFile, type Stubs, stubsIn } from './erasures.ts';

export const emptyLog = (db: Sqlite.Database) => !db.pragma('wal_checkpoint(truncate)', { simple: true });

function using<Result>(db: Sqlite.Database, work: (db: Sqlite.Database) => Result): Result {
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** It works on a copy, so that an interruption leaves the snapshot whole. */
function scrubSnapshot(path: string, stubs: Stubs, { clock }: Store): void {
  const holdsAny = using(new Sqlite(path, { readonly: true }), (db) =>
    db
      .prepare(`select 1 from memories where state != 'ERASED' and id in (select value from json_each(?))`)
      .get(JSON.stringify([...stubs.keys()])),
  );
  if (!holdsAny) return;
  const draft = `${path}.scrubbed.part`;
  try {
    copyFileSync(path, draft);
    using(new Sqlite(draft), (db) => {
      db.pragma('journal_mode = memory');
      const store = new Store(migrated(db, 'memory').$client, clock);
      applyStubs(store, stubs);
      rewriteFile(store);
    });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Returns the snapshots and mirrored files that it could not clean. */
export function scrub(store: Store): string[] {
  const path = store.db.name;
  const folder = dirname(path);
  const stubs = new Map([...recordedStubs(folder), ...stubsIn(store)]);
  recordStubs(folder, stubs);
  rewriteFile(store);
  const left: string[] = [];
  for (const snapshot of listSnapshots(path).map(({ name }) => snapshotPath({ path, name }))) {
    try {
      scrubSnapshot(snapshot, stubs, store);
    } catch {
      left.push(snapshot);
    }
  }
  for (const copy of copiesOf(folder).filter(({ kind }) => kind === 'mirror')) {
    try {
      left.push(...unmirror(stubs, copy.path));
    } catch {
      left.push(copy.path);
    }
  }
  if (emptyLog(store.db)) return left;
  throw new Problem(
    'TIMEOUT',
    'The text is erased, but a reader kept the write-ahead log from being emptied.',
    'Purge again once backups have ended.',
  );
}
