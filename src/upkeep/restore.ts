import { existsSync } from 'node:fs';
import { mkdtemp, rename } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_SUFFIXES, Storage } from '../platform/storage.ts';
import { inScratch, type Manifest, unpackVerified } from './archive.ts';
import { stampOf, storedNames, WORKSPACE } from './files.ts';

export interface Restored {
  manifest: Manifest;
  /** Where the files that it replaced now are, if there were any. */
  keptIn?: string;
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

/** Puts a backup in place, once it has proved whole and no server holds the folder. */
export async function restore(file: string, dataFolder: string, now: number): Promise<Restored> {
  const storage = new Storage(dataFolder);
  const { folder } = storage;
  storage.claim();
  return inScratch(folder, async (unpacked) => {
    const manifest = await unpackVerified(file, unpacked);
    await expireCursors(unpacked);
    const [present, incoming] = await Promise.all([storedNames(folder), storedNames(unpacked)]);
    // A write-ahead log that is left behind would be applied to the restored file.
    const replaced = [...new Set([...present, ...incoming])]
      .flatMap((name) => DATABASE_SUFFIXES.map((suffix) => name + suffix))
      .filter((name) => existsSync(join(folder, name)));
    const keptIn = replaced.length > 0 ? await mkdtemp(join(folder, `replaced-${stampOf(now)}-`)) : undefined;
    for (const name of replaced) await rename(join(folder, name), join(keptIn ?? folder, name));
    for (const name of incoming) await rename(join(unpacked, name), join(folder, name));
    return { manifest, keptIn };
  }).finally(() => storage.close());
}
