import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { packagePath } from '../package.ts';
import { Problem } from '../problem.ts';

export function isCorruption(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return /^SQLITE_(CORRUPT|NOTADB)/.test(String(code)) || (cause !== undefined && isCorruption(cause));
}

const waysOut = (names: string[]) =>
  `With the server stopped, run \`hearthgraph restore FILE --only ${names.join(',')}\` with a backup from DATA_DIR/backups, ` +
  `or \`hearthgraph begin-anew ${names.join(' ')}\` to do without what was there.`;

export const damaged = (name: string) =>
  new Problem('STORAGE', `${name}.db in DATA_DIR is damaged, and was left as it is.`, waysOut([name]));

export const lost = (names: string[]) =>
  new Problem(
    'STORAGE',
    `${names.map((name) => `${name}.db`).join(', ')} ${names.length > 1 ? 'are' : 'is'} missing from DATA_DIR, or emptied.`,
    waysOut(names),
  );

export const isMigrated = (database: Sqlite.Database) =>
  database.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get() !== undefined;

/** Reads every page of a file that may be in use. */
export function isSound(path: string): boolean {
  const client = new Sqlite(path, { fileMustExist: true });
  try {
    return client.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (isCorruption(error)) return false;
    throw error;
  } finally {
    client.close();
  }
}

/** Refuses a database that has a migration which this release does not. */
export function refuseNewer(database: Sqlite.Database, name: string): void {
  const latest = isMigrated(database)
    ? Number(database.prepare('select max(created_at) from __drizzle_migrations').pluck().get())
    : 0;
  if (latest <= latestKnownMigration(name)) return;
  throw new Problem(
    'STORAGE',
    `${name}.db was written by a newer Hearthgraph, and was left as it is.`,
    'Upgrade, or restore a backup that this release made.',
  );
}

function latestKnownMigration(name: string): number {
  try {
    const { entries } = JSON.parse(readFileSync(packagePath('migrations', name, 'meta/_journal.json'), 'utf8'));
    return Math.max(...entries.map(({ when }: { when: number }) => when));
  } catch {
    return 0;
  }
}
