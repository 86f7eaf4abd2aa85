import { eq, sql } from 'drizzle-orm';
import type { Clock } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage/storage.ts';
import { WriteBehind } from '../platform/storage/write-behind.ts';
import { cacheEntries } from './tables.ts';

export interface CacheEntry {
  key: string;
  source: string;
  question: string;
  value: unknown;
  fetchedAt: number;
  expiresAt: number;
}

/** What sources found, by source and question. Read from memory, and mirrored to disk to survive a restart. */
export class ResultCache {
  /** In order of arrival, so the first is the oldest. */
  private readonly entries = new Map<string, CacheEntry>();
  private readonly changedKeys: WriteBehind<string>;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    log: Log,
    readonly maxSize: number,
    /** False keeps it off the disk. */
    private readonly stored: boolean,
  ) {
    const remove = database
      .delete(cacheEntries)
      .where(eq(cacheEntries.key, sql.placeholder('key')))
      .prepare();
    this.changedKeys = new WriteBehind(database, log, (keys) => {
      for (const key of new Set(keys)) {
        const entry = this.entries.get(key);
        remove.run({ key });
        if (entry)
          database
            .insert(cacheEntries)
            .values({ ...entry, value: JSON.stringify(entry.value) })
            .run();
      }
    });
    if (!stored) this.dropStored();
    for (const row of database.select().from(cacheEntries).orderBy(cacheEntries.fetchedAt).all()) {
      try {
        this.entries.set(row.key, { ...row, value: JSON.parse(row.value) });
      } catch {
        this.delete(row.key);
      }
    }
    this.dropExpired();
    this.dropOldest();
  }

  get(key: string): CacheEntry | undefined {
    const entry = this.entries.get(key);
    const now = this.clock.now();
    // One that was fetched in the future was dated by a wrong clock.
    return entry && entry.fetchedAt <= now && entry.expiresAt > now ? entry : undefined;
  }

  set(entry: CacheEntry): void {
    this.delete(entry.key);
    this.entries.set(entry.key, entry);
    this.dropOldest();
  }

  delete(key: string): void {
    this.entries.delete(key);
    if (this.stored) this.changedKeys.add(key);
  }

  list(): CacheEntry[] {
    this.dropExpired();
    return [...this.entries.values()];
  }

  /** Returns how many entries there were. */
  clear(): number {
    const entries = this.list();
    for (const { key } of entries) this.delete(key);
    return entries.length;
  }

  flush(): void {
    this.changedKeys.flush();
  }

  /** Empties the copy on disk at once, and fails if that does. */
  dropStored(): void {
    this.database.delete(cacheEntries).run();
  }

  private dropExpired(): void {
    for (const key of this.entries.keys()) if (!this.get(key)) this.delete(key);
  }

  private dropOldest(): void {
    for (const key of this.entries.keys()) {
      if (this.entries.size <= this.maxSize) return;
      this.delete(key);
    }
  }
}
