import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makePrivate } from '../../platform/storage/files.ts';
import { surplusOf } from '../../platform/storage/rotation.ts';

const KEPT = 7;
const NAME = /^\d{4}-\d\d-\d\d(?:-before-restore)?(?:-\d+)?$/;
const BEFORE_RESTORE = '-before-restore';

export interface Snapshot {
  name: string;
  bytes: number;
}

export interface SnapshotPlace {
  /** The live store. */
  path: string;
  name: string;
}

export interface SnapshotInput extends SnapshotPlace {
  trustedNow: number;
}

const folderOf = (path: string) => join(dirname(path), 'memory-snapshots');
export const snapshotPath = ({ path, name }: SnapshotPlace) => join(folderOf(path), `${name}.db`);

/** Newest first. */
export function listSnapshots(path: string): Snapshot[] {
  return (existsSync(folderOf(path)) ? readdirSync(folderOf(path)) : [])
    .flatMap((file) => (file.endsWith('.db') && NAME.test(file.slice(0, -3)) ? file.slice(0, -3) : []))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => ({ name, bytes: statSync(snapshotPath({ path, name })).size }));
}

/** The name, or the next number after it, so that no snapshot replaces another. */
export function unusedName(name: string, newestFirst: string[]): string {
  const latest = newestFirst.find((each) => each.startsWith(name) && /^(?:-\d+)?$/.test(each.slice(name.length)));
  return latest ? `${name}-${Number(latest.slice(name.length + 1) || 1) + 1}` : name;
}

export const nameBeforeRestore = (day: string, newestFirst: string[]) =>
  unusedName(day.slice(0, 10) + BEFORE_RESTORE, newestFirst);

const sortOf = (name: string) => (name.includes(BEFORE_RESTORE) ? 'replaced' : name.length > 10 ? 'further' : 'daily');

/** Takes the latest snapshot out of the daily rotation. Call it before the store is replaced by an empty one. */
export function keepLatestSnapshot(path: string): void {
  const names = listSnapshots(path).map(({ name }) => name);
  const name = names.find((each) => !each.includes(BEFORE_RESTORE));
  if (name) renameSync(snapshotPath({ path, name }), snapshotPath({ path, name: nameBeforeRestore(name, names) }));
}

function withDatabase<T>(path: string, work: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(path, { fileMustExist: true, readonly: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** Copies the store while it is in use. The copy takes its name only once it has been opened and checked. */
function copyStore(input: SnapshotInput): Snapshot {
  const target = snapshotPath(input);
  const draft = `${target}.part`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  rmSync(draft, { force: true });
  try {
    withDatabase(input.path, (db) => db.prepare('vacuum into ?').run(draft));
    makePrivate(draft);
    const verdict = withDatabase(draft, (db) => db.pragma('integrity_check', { simple: true }));
    if (verdict !== 'ok') throw new Error(`The snapshot is damaged: ${verdict}`);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  return { name: input.name, bytes: statSync(target).size };
}

/**
 * Takes a snapshot and prunes old ones. It keeps seven daily ones plus weekly and monthly ones, seven extra ones, and
 * seven from before restores.
 */
export function takeSnapshot(input: SnapshotInput): Snapshot {
  const snapshot = copyStore(input);
  const alike = listSnapshots(input.path).filter(({ name }) => sortOf(name) === sortOf(input.name));
  const dated = alike.map(({ name }) => ({ name, at: Date.parse(name.slice(0, 10)) }));
  const rule = { latest: KEPT, spaced: sortOf(input.name) === 'daily', trustedNow: input.trustedNow };
  for (const { name } of surplusOf(dated, rule)) if (name !== input.name) rmSync(snapshotPath({ ...input, name }));
  return snapshot;
}
