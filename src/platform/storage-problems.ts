import { readFileSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import { packagePath } from './package.ts';
import { Problem } from './problem.ts';

export function isCorruption(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return /^SQLITE_(CORRUPT|NOTADB)/.test(String(code)) || (cause !== undefined && isCorruption(cause));
}

export const corruptFile = (path: string) =>
  new Problem(
    'STORAGE',
    `${path} is damaged, and was left as it is.`,
    'Run `hearthgraph restore` with a backup, or move the file away to start afresh.',
  );

/** Refuses a database that has a migration which this release does not. */
export function refuseNewer(database: Sqlite.Database, name: string): void {
  const isMigrated = database.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  const latest = isMigrated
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
