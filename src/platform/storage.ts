import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { packagePath } from './package.ts';

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** The data folder. Each feature keeps its tables in NAME.db, migrated from migrations/NAME. */
export class Storage {
  private readonly databases = new Map<string, Database>();

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  pathOf(name: string): string {
    return join(this.folder, `${name}.db`);
  }

  open(name: string): Database {
    const opened = this.databases.get(name);
    if (opened) return opened;
    const database = drizzle(new Sqlite(this.pathOf(name)));
    this.databases.set(name, database);
    database.$client.pragma('journal_mode = WAL');
    // With a write-ahead log this survives any crash of the process; only a power cut can lose the last commits.
    database.$client.pragma('synchronous = NORMAL');
    migrate(database, { migrationsFolder: packagePath('migrations', name) });
    return database;
  }

  close(): void {
    for (const database of this.databases.values()) database.$client.close();
    this.databases.clear();
  }
}
