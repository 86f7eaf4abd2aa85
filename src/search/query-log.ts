import { setImmediate as nextTurn } from 'node:timers/promises';
import { between, desc, inArray, lte, max, min, type SQL } from 'drizzle-orm';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage.ts';
import { WriteBehind } from '../platform/write-behind.ts';
import { type LoggedQuery, QueryTallies, sumOf } from './query-tallies.ts';
import { loggedQueries } from './tables.ts';

export type { LoggedQuery };

const LOGGED_CHARS = 500;
const SOURCE_CHARS = 40;
/** The most rows that one step reads or removes, beyond those it adds. */
const STEP_ROWS = 200;

/** Every question from every face, bounded in rows and in the length of each. */
export class QueryLog {
  private readonly pending: WriteBehind<LoggedQuery>;
  private readonly sums: QueryTallies;

  constructor(
    private readonly database: Database,
    log: Log,
    private readonly maxRows: number,
  ) {
    // What is removed is overwritten, since a question can hold a secret.
    database.$client.pragma('secure_delete = ON');
    this.sums = new QueryTallies(database);
    // Drizzle's own binding costs as much as the insert, on a path that every question takes.
    const insert = database.$client.prepare(
      `INSERT INTO query_log (at, query, face, source_requested, source_used, cached, success, fell_back, latency_ms)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    );
    this.pending = new WriteBehind(database, log, (batch) => {
      let lastId = 0;
      for (const { at, query, face, sourceRequested, sourceUsed, cached, success, fellBack, latencyMs } of batch)
        lastId = Number(
          insert.run(at, query, face, sourceRequested, sourceUsed, +cached, +success, +fellBack, latencyMs)
            .lastInsertRowid,
        );
      this.sums.count(batch, 1);
      this.remove(lte(loggedQueries.id, Math.min(lastId - maxRows, this.ids().first + batch.length + STEP_ROWS)));
    });
  }

  record(entry: LoggedQuery): void {
    if (this.maxRows === 0) return;
    const { query, sourceRequested, sourceUsed } = entry;
    this.pending.add({
      ...entry,
      query: query.slice(0, LOGGED_CHARS).toWellFormed(),
      sourceRequested: sourceRequested.slice(0, SOURCE_CHARS).toWellFormed(),
      sourceUsed: sourceUsed.slice(0, SOURCE_CHARS).toWellFormed(),
    });
  }

  latest(count: number): LoggedQuery[] {
    this.flush();
    return this.database
      .select()
      .from(loggedQueries)
      .orderBy(desc(loggedQueries.at), desc(loggedQueries.id))
      .limit(count)
      .all();
  }

  /** The sums over every row, up to date. */
  tallies(): QueryTallies {
    this.flush();
    return this.sums;
  }

  /** Returns how many rows there were. */
  clear(): number {
    const { count } = sumOf(this.tallies().from('source', ''));
    this.database.transaction(() => {
      this.database.delete(loggedQueries).run();
      this.sums.clear();
    });
    return count;
  }

  /** Erases the questions that hold some text, or pass a test, from the file too. Resolves to their number. */
  async forget(matching: string | ((query: string) => boolean)): Promise<number> {
    const wanted = typeof matching === 'string' ? matching.trim().slice(0, LOGGED_CHARS).toLowerCase() : '';
    const matches =
      typeof matching === 'string' ? (query: string) => wanted && query.toLowerCase().includes(wanted) : matching;
    const { database } = this;
    const { id, query } = loggedQueries;
    this.flush();
    const { first, last } = this.ids();
    let removed = 0;
    for (let from = first; from <= last; from += STEP_ROWS) {
      const rows = database
        .select({ id, query })
        .from(loggedQueries)
        .where(between(id, from, from + STEP_ROWS - 1))
        .all();
      const ids = rows.filter((row) => matches(row.query)).map((row) => row.id);
      if (ids.length > 0) database.transaction(() => this.remove(inArray(id, ids)));
      removed += ids.length;
      await nextTurn();
    }
    if (removed > 0) database.$client.pragma('wal_checkpoint(TRUNCATE)');
    return removed;
  }

  flush(): void {
    this.pending.flush();
  }

  /** Two queries, because SQLite reads only one extreme from an index at a time. */
  private ids(): { first: number; last: number } {
    const extreme = (of: typeof min) =>
      this.database
        .select({ id: of(loggedQueries.id) })
        .from(loggedQueries)
        .get()?.id ?? 0;
    return { first: extreme(min), last: extreme(max) };
  }

  private remove(where: SQL): void {
    this.sums.count(this.database.delete(loggedQueries).where(where).returning().all(), -1);
  }
}
