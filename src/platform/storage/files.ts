import { chmodSync, existsSync, lstatSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';

export const DATABASE_SUFFIXES = ['', '-wal', '-shm'];

/** Caches and logs. One that is damaged or missing is recreated, and never stops a start or a backup. */
export const EXPENDABLE = ['search', 'scheduler', 'uptime'];

/** What Mnemolis keeps in the same folder. They are only ever read. */
export const MNEMOLIS_DATABASES = ['query_log.db', 'snapshots.db', 'adversarial_testing.db', 'temporal_patterns.db'];

export const isOurDatabase = (file: string) =>
  /^[a-z-]+\.db$/.test(file) && !MNEMOLIS_DATABASES.includes(file) && file !== 'history.db';

/** The names of the databases in a folder. */
export const databasesIn = (folder: string) =>
  readdirSync(folder)
    .filter(isOurDatabase)
    .map((file) => file.slice(0, -'.db'.length));

/** The files that were set aside as damaged, of one database or of all. */
export const damagedCopiesIn = (folder: string, name = '') =>
  readdirSync(folder).filter((file) => file.startsWith(name) && file.includes('.db.damaged-'));

export function moveDatabase(from: string, to: string): void {
  for (const suffix of DATABASE_SUFFIXES) if (existsSync(from + suffix)) renameSync(from + suffix, to + suffix);
}

const OWN_ENTRIES =
  /^(?:backups|workspace|memory-snapshots|replaced-.+|server\.lock|(?:clock|databases|copies|cleared)\.json|erased\.jsonl)$/;
const isOurs = (entry: string) => OWN_ENTRIES.test(entry) || isOurDatabase(entry.replace(/(?<=\.db)[-.].*/, ''));
const isPrivate = (mode: number) => (mode & 0o077) === 0;

/** Removes all permissions for the group and others. It follows no links, and skips files that we do not own. */
export function makePrivate(path: string, deep = true): void {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return;
    if (!isPrivate(stats.mode)) chmodSync(path, stats.mode & 0o700);
    if (deep && stats.isDirectory()) for (const entry of readdirSync(path)) makePrivate(join(path, entry));
  } catch {
    // It is gone, or another user's, or on a file system that has no modes.
  }
}

/** Closes our files to other users, and the folder too unless it holds a file that they may need. */
export function makeFolderPrivate(folder: string): void {
  const entries = readdirSync(folder);
  for (const entry of entries.filter(isOurs)) makePrivate(join(folder, entry));
  const isShared = (entry: string) => !isPrivate(lstatSync(join(folder, entry), { throwIfNoEntry: false })?.mode ?? 0);
  if (!entries.some(isShared)) makePrivate(folder, false);
}
