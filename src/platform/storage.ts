import { accessSync, constants, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { type Clock, systemClock } from './clock.ts';
import { packagePath } from './package.ts';
import { Problem, toProblem } from './problem.ts';
import { corruptFile, isCorruption, refuseNewer } from './storage-problems.ts';
import { TrustedTime } from './trusted-time.ts';

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

export const DATABASE_SUFFIXES = ['', '-wal', '-shm'];

function openMigrated(path: string, name: string): Database {
  const client = new Sqlite(path);
  try {
    refuseNewer(client, name);
    client.pragma('journal_mode = WAL');
    // With a write-ahead log this survives any crash of the process; only a power cut can lose the last commits.
    client.pragma('synchronous = NORMAL');
    // The system's own page cache serves the rest; the library's default would hold 16 MB for each file.
    client.pragma('cache_size = -2000');
    const database = drizzle(client);
    migrate(database, { migrationsFolder: packagePath('migrations', name) });
    return database;
  } catch (error) {
    client.close();
    throw error;
  }
}

/** The data folder. Each feature keeps its tables in NAME.db, migrated from migrations/NAME. */
export class Storage {
  readonly folder: string;
  private readonly databases = new Map<string, Database>();
  private lock?: Sqlite.Database;

  private time?: TrustedTime;

  constructor(
    folder: string,
    private readonly clock: Clock = systemClock,
  ) {
    this.folder = resolve(folder);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      accessSync(this.folder, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new Problem(
        'STORAGE',
        `The data folder ${this.folder} cannot be written (${code}).`,
        'Check its owner and free space, or set DATA_DIR.',
      );
    }
  }

  /** Takes the folder for this process alone. The system frees the lock however the process ends. */
  claim(): void {
    const lock = new Sqlite(join(this.folder, 'server.lock'), { timeout: 0 });
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      this.lock = lock;
    } catch (error) {
      lock.close();
      if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw toProblem(error);
      throw new Problem(
        'STORAGE',
        `A Hearthgraph server is already running on ${this.folder}.`,
        'Stop it first, or set another DATA_DIR.',
      );
    }
  }

  /** The time that has surely come. Whatever is removed for its age is measured against this, and not the clock. */
  trustedNow(): number {
    this.time ??= new TrustedTime(this.folder, this.clock);
    return this.time.now();
  }

  pathOf(name: string): string {
    return join(this.folder, `${name}.db`);
  }

  /** A damaged file stops the start, unless `setAside` is given: it is then renamed, and that is told its new name. */
  open(name: string, setAside?: (keptAs: string) => void): Database {
    const path = this.pathOf(name);
    // Before any file is touched, since a folder with no count yet goes by when it was last written.
    this.trustedNow();
    try {
      const database = this.databases.get(name) ?? openMigrated(path, name);
      this.databases.set(name, database);
      return database;
    } catch (error) {
      if (!isCorruption(error)) throw toProblem(error);
      if (!setAside) throw corruptFile(path);
      const keptAs = `${path}.damaged-${Date.now()}`;
      for (const suffix of DATABASE_SUFFIXES) if (existsSync(path + suffix)) renameSync(path + suffix, keptAs + suffix);
      setAside(keptAs);
      return this.open(name);
    }
  }

  close(): void {
    this.time?.save();
    this.time = undefined;
    for (const database of this.databases.values()) database.$client.close();
    this.databases.clear();
    this.lock?.close();
  }
}
