import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { quoting } from '../memory/erasing/erasing.ts';
import {
  applyStubs,
  recordedStubs,
  rewriteFile,
  type Stubs,
  stubsIn,
  survivorsIn,
} from '../memory/erasing/erasures.ts';
import { Store } from '../memory/store/store.ts';
import { systemClock } from '../platform/clock.ts';
import { createLog } from '../platform/log.ts';
import { DatabaseRegister } from '../platform/storage/register.ts';
import { Statements } from '../platform/storage/statements.ts';
import { Storage } from '../platform/storage/storage.ts';
import { plural } from '../platform/text/phrasing.ts';
import { QueryLog } from '../search/query-log.ts';
import { lastCleared } from '../search/records.ts';

/** Everything that was erased in a data folder, as far as its store can still be read. */
export function stubsOf(folder: string): Stubs {
  const recorded = recordedStubs(folder);
  if (new DatabaseRegister(folder).lost().includes('memory')) return recorded;
  let db: Sqlite.Database | undefined;
  try {
    db = new Sqlite(join(folder, 'memory.db'), { fileMustExist: true });
    return new Map([...recorded, ...stubsIn(new Statements(db))]);
  } catch {
    return recorded;
  } finally {
    db?.close();
  }
}

/** Removes from an unpacked backup whatever was purged or cleared since. Returns a description of it. */
export async function eraseAgain(unpacked: string, madeAt: number, folder: string, stubs: Stubs): Promise<string[]> {
  const { log: logAt = 0, cache: cacheAt = 0 } = lastCleared(folder);
  const storage = new Storage(unpacked);
  try {
    const has = (name: string) => existsSync(storage.pathOf(name));
    const store = stubs.size > 0 && has('memory') ? new Store(storage.open('memory').$client, systemClock) : undefined;
    const survivors = store ? survivorsIn(store, stubs) : [];
    let cleared = 0;
    if (has('search') && (survivors.length > 0 || Math.max(logAt, cacheAt) >= madeAt)) {
      const database = storage.open('search');
      const queryLog = new QueryLog(database, createLog('silent'), Number.POSITIVE_INFINITY);
      database.$client.exec('delete from cache_entries');
      if (logAt >= madeAt) cleared = await queryLog.clear();
      else if (store) await queryLog.forget(quoting(store, survivors));
    }
    if (store) applyStubs(store, stubs);
    if (store && survivors.length > 0) rewriteFile(store);
    return [
      ...(survivors.length > 0 ? [plural(survivors.length, 'erased memory', 'erased memories')] : []),
      ...(cleared > 0 ? [plural(cleared, 'cleared question')] : []),
    ];
  } finally {
    storage.close();
  }
}
