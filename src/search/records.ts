import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Platform } from '../platform/module.ts';
import { Problem } from '../platform/problem.ts';
import { damagedCopiesIn } from '../platform/storage/files.ts';
import { isCorruption } from '../platform/storage/problems.ts';
import { readJson, tryWriteJson } from '../platform/storage/small-files.ts';
import type { Database } from '../platform/storage/storage.ts';
import { ResultCache } from './cache.ts';
import { QueryLog } from './query-log.ts';
import type { SearchSettings } from './settings.ts';

const CLEARED = 'cleared.json';

/** When the log or the cache was last cleared. It is kept outside their file, so that a restore can respect it. */
export const lastCleared = (folder: string) => readJson<{ log?: number; cache?: number }>(join(folder, CLEARED)) ?? {};

/** The file in which questions are kept, and the ways to take them out of it for good. */
export class QueryRecords {
  readonly cache: ResultCache;
  readonly queryLog: QueryLog;

  constructor(
    private readonly database: Database,
    private readonly platform: Pick<Platform, 'clock' | 'log' | 'storage'>,
    settings: SearchSettings,
    /** Drops what is held only in memory: the sources' replies, and with `decisions` the LLM's too. */
    private readonly forgetHeld: (decisions: boolean) => void,
  ) {
    const { clock, log } = platform;
    const keepsQuestions = settings.QUERY_LOG_MAX_ROWS > 0;
    this.queryLog = new QueryLog(database, log, settings.QUERY_LOG_MAX_ROWS);
    this.cache = new ResultCache(database, clock, log, settings.CACHE_MAX_SIZE, keepsQuestions);
    if (!keepsQuestions) this.emptyWriteAheadLog();
  }

  /** Resolves to how many answers there were. */
  async clearCache(): Promise<number> {
    this.forgetHeld(false);
    const removed = this.cache.clear();
    await this.removing(() => this.cache.dropStored());
    this.noteCleared('cache');
    return removed;
  }

  /** The caches go too, since they hold the same questions. Resolves to how many rows there were. */
  async clearLog(): Promise<number> {
    const removed = await this.withCaches(() => this.queryLog.clear());
    const { folder } = this.platform.storage;
    for (const file of damagedCopiesIn(folder, 'search.')) rmSync(join(folder, file));
    this.noteCleared('log');
    return removed;
  }

  /** Erases the logged questions that pass a test, and every cached answer, any of which may repeat one. */
  forget(matches: (question: string) => boolean): Promise<number> {
    return this.withCaches(() => this.queryLog.forget(matches));
  }

  private withCaches(remove: () => Promise<number>): Promise<number> {
    this.forgetHeld(true);
    this.cache.clear();
    return this.removing(() => {
      this.cache.dropStored();
      return remove();
    });
  }

  private async removing<Result>(remove: () => Result | Promise<Result>): Promise<Result> {
    const result = await (async () => remove())().catch(async (error) => {
      if (!isCorruption(error)) throw error;
      // By the next turn of the event loop, storage has recreated the damaged file.
      await nextTurn();
      return remove();
    });
    if (this.emptyWriteAheadLog()) return result;
    throw new Problem(
      'TIMEOUT',
      'The questions are removed, but a reader kept the write-ahead log from being emptied.',
      'Repeat this once backups have ended.',
    );
  }

  private emptyWriteAheadLog(): boolean {
    return !this.database.$client.pragma('wal_checkpoint(truncate)', { simple: true });
  }

  private noteCleared(what: 'log' | 'cache'): void {
    const { storage, clock } = this.platform;
    tryWriteJson(join(storage.folder, CLEARED), { ...lastCleared(storage.folder), [what]: clock.now() });
  }
}
