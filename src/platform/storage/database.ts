import Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { packagePath } from '../package.ts';
import { makePrivate } from './files.ts';
import { isMigrated, lost, refuseNewer } from './problems.ts';

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** These databases hold what people entered, perhaps its only copy, so their writes wait for the disk. */
const AWAITS_THE_DISK = ['memory', 'watches', 'catalog'];

/** Brings a database, or a copy of one, up to this release's tables. */
export function migrated(client: Sqlite.Database, name: string): Database {
  refuseNewer(client, name);
  const database = drizzle(client);
  migrate(database, { migrationsFolder: packagePath('migrations', name) });
  return database;
}

export function openMigrated(path: string, name: string, wasMade: boolean): Database {
  const client = new Sqlite(path);
  try {
    // Before the write-ahead log is made, which takes the file's mode.
    makePrivate(path);
    if (wasMade && !isMigrated(client)) throw lost([name]);
    refuseNewer(client, name);
    client.pragma('journal_mode = WAL');
    // With a write-ahead log, NORMAL survives any crash of the process; only a power cut can lose the last commits.
    client.pragma(`synchronous = ${AWAITS_THE_DISK.includes(name) ? 'FULL' : 'NORMAL'}`);
    // The system's own page cache serves the rest; the library's default would hold 16 MB for each file.
    client.pragma('cache_size = -2000');
    return migrated(client, name);
  } catch (error) {
    client.close();
    throw error;
  }
}

/** Empties a damaged database in place without reading its tables, so that its prepared statements go on working. */
export function renew(client: Sqlite.Database, name: string): void {
  client.unsafeMode(true);
  try {
    client.exec('pragma writable_schema = on; delete from sqlite_master; pragma writable_schema = reset; vacuum');
  } finally {
    client.unsafeMode(false);
  }
  migrated(client, name);
  client.pragma('wal_checkpoint(truncate)');
}

type Call = (this: unknown, ...values: never[]) => unknown;

/** Reports every error on a connection to `failed`, so that none goes unnoticed by a caller that catches it. */
export function onFailure(client: Sqlite.Database, failed: (error: unknown) => void): void {
  const watched = <Work extends Call>(work: Work) =>
    function (this: unknown, ...values: never[]) {
      try {
        return work.apply(this, values);
      } catch (error) {
        failed(error);
        throw error;
      }
    } as Work;
  const { run, get, all } = client.prepare('select 1');
  const running = { run: watched(run), get: watched(get), all: watched(all) };
  const [prepare, transaction] = [watched(client.prepare.bind(client)), client.transaction.bind(client)];
  Object.assign(client, {
    exec: watched(client.exec),
    pragma: watched(client.pragma),
    prepare: (source: string) => Object.assign(prepare(source), running),
    // A full disk shows at the commit, which the library runs on a statement of its own.
    transaction(work: Call) {
      const plain = transaction(work);
      const modes = (['default', 'deferred', 'immediate', 'exclusive'] as const).map((mode) => [
        mode,
        watched(plain[mode]),
      ]);
      return Object.assign(watched(plain), Object.fromEntries(modes));
    },
  });
}
