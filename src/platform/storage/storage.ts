import { accessSync, constants, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Clock, systemClock } from '../clock.ts';
import { Problem, toProblem } from '../problem.ts';
import { type Database, onFailure, openMigrated, renew } from './database.ts';
import { EXPENDABLE, makeFolderPrivate, makePrivate, moveDatabase } from './files.ts';
import { damaged, isCorruption, lost } from './problems.ts';
import { DatabaseRegister } from './register.ts';
import { StorageTroubles } from './troubles.ts';
import { TrustedTime } from './trusted-time.ts';

export type { Database };

/** The data folder. Each feature keeps its tables in NAME.db, migrated from migrations/NAME. */
export class Storage {
  readonly folder: string;
  readonly troubles: StorageTroubles;
  private readonly databases = new Map<string, Database>();
  private lock?: Sqlite.Database;
  private time?: TrustedTime;
  /** Callbacks for when a cache or a log has been set aside as damaged. */
  private readonly told = new Map<string, (keptAs: string) => void>();

  constructor(
    folder: string,
    private readonly clock: Clock = systemClock,
  ) {
    this.folder = resolve(folder);
    this.troubles = new StorageTroubles(this.folder, clock);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      accessSync(this.folder, constants.W_OK);
      makeFolderPrivate(this.folder);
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
      makePrivate(lock.name);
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

  /** A time that has certainly passed. Use it instead of the clock when removing anything by age. */
  trustedNow(): number {
    this.time ??= new TrustedTime(this.folder, this.clock);
    return this.time.now();
  }

  pathOf(name: string): string {
    return join(this.folder, `${name}.db`);
  }

  /** A file that is damaged, or was made once and is now gone or empty, stops the start. */
  open(name: string): Database {
    try {
      return this.databases.get(name) ?? this.connect(name);
    } catch (error) {
      throw isCorruption(error) ? damaged(name) : toProblem(error);
    }
  }

  /**
   * For data that can be rebuilt. If opening or `read` finds damage, the file is renamed and `told` gets its new name.
   */
  openOrSetAside<Loaded>(name: string, told: (keptAs: string) => void, read: (database: Database) => Loaded): Loaded {
    this.told.set(name, told);
    try {
      return read(this.databases.get(name) ?? this.connect(name));
    } catch (error) {
      if (!isCorruption(error)) throw toProblem(error);
      this.databases.get(name)?.$client.close();
      this.databases.delete(name);
      const [register, keptAs] = [new DatabaseRegister(this.folder), this.asideOf(name)];
      register.set(register.names().filter((each) => each !== name));
      moveDatabase(this.pathOf(name), keptAs);
      this.troubles.setDamaged(name, false);
      told(keptAs);
      return read(this.open(name));
    }
  }

  /** Records damage that another connection found. A cache or a log is recreated, and anything else is reported. */
  foundDamaged(name: string): void {
    this.troubles.setDamaged(name, !(EXPENDABLE.includes(name) && this.renewed(name)));
  }

  private renewed(name: string): boolean {
    try {
      const [client, keptAs] = [this.open(name).$client, this.asideOf(name)];
      // Through the connection, because closing the file by any other way would drop this process's locks on it.
      writeFileSync(keptAs, client.serialize(), { mode: 0o600 });
      renew(client, name);
      this.told.get(name)?.(keptAs);
      return true;
    } catch {
      return false;
    }
  }

  private asideOf(name: string): string {
    return `${this.pathOf(name)}.damaged-${Date.now()}`;
  }

  private connect(name: string): Database {
    // Called before any file is touched, since a folder with no saved time falls back on its modification time.
    this.trustedNow();
    const register = new DatabaseRegister(this.folder);
    const gone = register.lost();
    if (gone.includes(name)) throw lost(gone);
    const wasMade = register.names().includes(name);
    const database = openMigrated(this.pathOf(name), name, wasMade);
    if (!wasMade && !EXPENDABLE.includes(name)) register.set([...register.names(), name]);
    this.databases.set(name, database);

    let renewing = false;
    onFailure(database.$client, (error) => {
      if (!isCorruption(error) || !EXPENDABLE.includes(name)) return this.troubles.report(error, name);
      if (renewing || this.troubles.list().some(({ id }) => id === `${name}.db`)) return;
      renewing = true;
      // Once the failed transaction has been rolled back.
      queueMicrotask(() => {
        if (database.$client.open) this.foundDamaged(name);
        renewing = false;
      });
    });
    return database;
  }

  close(): void {
    this.time?.save();
    this.time = undefined;
    for (const database of this.databases.values()) database.$client.close();
    this.databases.clear();
    this.lock?.close();
  }
}
