import { existsSync } from 'node:fs';
import { mkdtemp, rename } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { recordStubs } from '../memory/erasing/erasures.ts';
import { Problem } from '../platform/problem.ts';
import { DATABASE_SUFFIXES, databasesIn, makePrivate } from '../platform/storage/files.ts';
import { DatabaseRegister } from '../platform/storage/register.ts';
import { stampOf } from '../platform/storage/stamps.ts';
import { Storage } from '../platform/storage/storage.ts';
import { trustNoLaterThan } from '../platform/storage/trusted-time.ts';
import type { Manifest } from './archive.ts';
import { inScratch, unpackVerified } from './archive.ts';
import { eraseAgain, stubsOf } from './erased.ts';
import { storedNames, WORKSPACE } from './files.ts';

export interface Restored {
  manifest: Manifest;
  /** Where the files that it replaced now are, if there were any. */
  keptIn?: string;
  /** What the backup holds that was purged or cleared since, in words. */
  leftOut: string[];
}

export interface RestoreOptions {
  /** The databases to restore. Without it, everything is. */
  only?: string[];
  /** Bring back what was purged or cleared as well. */
  withErased?: boolean;
}

/** Ids are used again after a restore, so an old cursor must be refused and not resumed with a silent gap. */
async function expireCursors(folder: string): Promise<void> {
  for (const name of (await storedNames(folder)).filter((each) => each !== WORKSPACE)) {
    const database = new Sqlite(join(folder, name));
    if (database.prepare("select 1 from sqlite_master where name = 'streams'").get())
      database.exec('update streams set mark = lower(hex(randomblob(4)))');
    database.close();
  }
}

/** Moves entries of the data folder into a new folder within it, which it returns if there were any. */
export async function moveAside(folder: string, entries: string[], now: number): Promise<string | undefined> {
  // A write-ahead log that is left behind would be applied to the next file of that name.
  const files = entries
    .flatMap((name) => DATABASE_SUFFIXES.map((suffix) => name + suffix))
    .filter((name) => existsSync(join(folder, name)));
  if (files.length === 0) return undefined;
  const keptIn = await mkdtemp(join(folder, `replaced-${stampOf(now)}-`));
  for (const name of files) await rename(join(folder, name), join(keptIn, name));
  return keptIn;
}

function entriesNamed(only: string[], held: string[]): string[] {
  const entries = only.map((name) => (name === WORKSPACE ? name : `${name}.db`));
  const absent = entries.find((entry) => !held.includes(entry));
  if (absent === undefined) return entries;
  throw new Problem(
    'BAD_INPUT',
    `That backup holds no ${absent}.`,
    `Nothing was changed. It holds ${held.join(', ')}.`,
  );
}

/** Puts a backup in place, once it has proved whole and no server holds the folder. */
export async function restore(
  file: string,
  dataFolder: string,
  now: number,
  { only, withErased }: RestoreOptions = {},
): Promise<Restored> {
  const storage = new Storage(dataFolder);
  const { folder } = storage;
  storage.claim();
  return inScratch(folder, async (unpacked) => {
    const manifest = await unpackVerified(file, unpacked);
    const madeAt = Date.parse(manifest.createdAt);
    const held = await storedNames(unpacked);
    const incoming = only ? entriesNamed(only, held) : held;
    const [register, stubs] = [new DatabaseRegister(folder), stubsOf(folder)];
    const staying = only ? register.names() : [];
    const leftOut = withErased ? [] : await eraseAgain(unpacked, madeAt, folder, stubs);
    await expireCursors(unpacked);
    makePrivate(unpacked);

    // From here on, an interruption stops the next start, which then says to restore again.
    register.set([...staying, ...databasesIn(unpacked).filter((name) => incoming.includes(`${name}.db`))]);
    if (incoming.includes('memory.db')) recordStubs(folder, withErased ? new Map() : stubs);
    trustNoLaterThan(folder, madeAt);
    const keptIn = await moveAside(
      folder,
      only ? incoming : [...new Set([...(await storedNames(folder)), ...incoming])],
      now,
    );
    for (const name of incoming) await rename(join(unpacked, name), join(folder, name));
    return { manifest, keptIn, leftOut };
  }).finally(() => storage.close());
}
