import { renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { keepLatestSnapshot } from '../memory/maintenance/snapshots.ts';
import { Problem } from '../platform/problem.ts';
import { databasesIn } from '../platform/storage/files.ts';
import { DatabaseRegister } from '../platform/storage/register.ts';
import { Storage } from '../platform/storage/storage.ts';
import { Backups } from './backups.ts';
import { moveAside } from './restore.ts';

/** Lets the server start without some databases. Returns where their files and their last backup now are. */
export async function beginAnew(names: string[], dataFolder: string, now: number): Promise<string[]> {
  const storage = new Storage(dataFolder);
  const { folder } = storage;
  storage.claim();
  try {
    const register = new DatabaseRegister(folder);
    const known = [...new Set([...register.names(), ...databasesIn(folder)])];
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw new Problem(
        'BAD_INPUT',
        `${folder} has no database named "${unknown}".`,
        known.length > 0 ? `Choose from ${known.join(', ')}.` : "Set DATA_DIR to the server's data folder.",
      );
    const keptIn = await moveAside(
      folder,
      names.map((name) => `${name}.db`),
      now,
    );
    // Keep the last backup out of rotation, which would in time replace it with backups of the empty database.
    const [latest] = await new Backups(folder).list();
    const spared =
      latest && join(dirname(latest.path), basename(latest.path).replace(/-(daily|manual|download)-/, '-kept-'));
    if (latest && spared) renameSync(latest.path, spared);
    if (names.includes('memory')) keepLatestSnapshot(storage.pathOf('memory'));
    register.set(register.names().filter((name) => !names.includes(name)));
    return [keptIn, spared].flatMap((path) => path ?? []);
  } finally {
    storage.close();
  }
}
