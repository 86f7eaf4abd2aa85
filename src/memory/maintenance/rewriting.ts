// Work on the whole file, for a worker. The main thread holds its own writes back meanwhile.
import Sqlite from 'better-sqlite3';
import { stoppedAt } from '../../platform/clock.ts';
import { refusal } from '../../platform/problem.ts';
import { Statements } from '../../platform/storage/statements.ts';
import { emptyLog, scrub } from '../erasing/scrubbing.ts';
import { Store } from '../store/store.ts';
import { readRecord } from '../writing/records.ts';
import { addRecord, exportPage } from '../writing/transfer.ts';
import { snapshotPath, takeSnapshot } from './snapshots.ts';

export interface Restoring {
  name: string;
  /** The name of the safety snapshot to take first. */
  keepAs: string;
}

export interface RewriteInput {
  path: string;
  now: number;
  trustedNow: number;
  /** Without it, the file is scrubbed. */
  restoring?: Restoring;
}

/** Restores through an export, so that a snapshot from an earlier release fits. Erased memories stay erased. */
function replaceWith(store: Store, snapshot: Statements): number {
  store.db.exec(`delete from memories where state != 'ERASED'; insert into words (words) values ('delete-all');
    delete from versions; delete from links; delete from reviews; delete from vectors; delete from tasks; delete from runs`);
  let count = 0;
  for (let after: string | null = ''; after !== null; ) {
    const { lines, endCursor } = exportPage(snapshot, after);
    count += lines.filter((line, index) => addRecord(store, readRecord(line, index + 1)) === 'added').length;
    after = endCursor;
  }
  return count;
}

function restore(db: Sqlite.Database, { path, now, trustedNow }: RewriteInput, { name, keepAs }: Restoring): number {
  const snapshot = new Sqlite(snapshotPath({ path, name }), { fileMustExist: true, readonly: true });
  try {
    const count = db
      .transaction(() => {
        const added = replaceWith(new Store(db, stoppedAt(now)), new Statements(snapshot));
        // Last, so that a restore that fails leaves no snapshot. Its own connection still sees the store as it was.
        takeSnapshot({ path, name: keepAs, trustedNow });
        return added;
      })
      .immediate();
    emptyLog(db);
    return count;
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw refusal(`The snapshot could not be restored (${error.message}), and nothing was changed.`, 'Try another.');
  } finally {
    snapshot.close();
  }
}

/** Returns how many memories a restore brought, or the copies that a scrub could not clean. */
export function rewrite(input: RewriteInput): number | string[] {
  const db = new Sqlite(input.path, { fileMustExist: true });
  try {
    db.pragma('synchronous = FULL');
    if (input.restoring) return restore(db, input, input.restoring);
    return scrub(new Store(db, stoppedAt(input.now)));
  } finally {
    db.close();
  }
}
