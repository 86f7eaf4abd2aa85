import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage/storage.ts';
import { WriteBehind } from '../platform/storage/write-behind.ts';
import { fitToKeep } from '../platform/text/secrets.ts';
import { type LoggedQuery, QueryRows } from './query-rows.ts';
import { QueryTallies, sumOf } from './query-tallies.ts';

export type { LoggedQuery };

const LOGGED_CHARS = 500;
const SOURCE_CHARS = 40;
/** The most rows that one step reads, or subtracts from the tallies, beyond those that it adds. */
const STEP_ROWS = 200;
/** The most rows that one step drops without subtracting them from the tallies. */
const DROPPED_ROWS = 2000;

/** Marks the file while its rows and sums disagree, so that the next start finishes a clearing that was cut short. */
const BEING_CLEARED = 1;

const clipped = (text: string, most: number) => text.slice(0, most).toWellFormed();

/** Every question from every face, bounded in rows and in the length of each. */
export class QueryLog {
  private readonly pending: WriteBehind<LoggedQuery>;
  private readonly rows: QueryRows;
  private readonly sums: QueryTallies;

  constructor(
    private readonly database: Database,
    log: Log,
    readonly maxRows: number,
  ) {
    // What is removed is overwritten, since a question can hold a secret of no known shape.
    database.$client.pragma('secure_delete = ON');
    this.rows = new QueryRows(database);
    this.sums = new QueryTallies(database);
    const wasCutShort = database.$client.pragma('user_version', { simple: true }) === BEING_CLEARED;
    if (wasCutShort || (maxRows === 0 && this.rows.ids().last > 0)) this.finishClearing();
    this.pending = new WriteBehind(database, log, (batch) => {
      this.rows.append(batch);
      this.sums.count(batch, 1);
      const { first, last } = this.rows.ids();
      this.sums.count(this.rows.removeThrough(Math.min(last - maxRows, first + batch.length + STEP_ROWS)), -1);
    });
  }

  record(entry: LoggedQuery): void {
    if (this.maxRows === 0) return;
    this.pending.add({
      ...entry,
      query: clipped(fitToKeep(entry.query), LOGGED_CHARS),
      sourceRequested: clipped(entry.sourceRequested, SOURCE_CHARS),
      sourceUsed: clipped(entry.sourceUsed, SOURCE_CHARS),
    });
  }

  latest(count: number, onlyEmpty = false): LoggedQuery[] {
    this.flush();
    return this.rows.latest(count, onlyEmpty);
  }

  /** The sums over every row, up to date. */
  tallies(): QueryTallies {
    this.flush();
    return this.sums;
  }

  /** Resolves to how many rows there were. The bulk goes in steps, and the last one leaves rows and sums agreed. */
  async clear(): Promise<number> {
    this.flush();
    this.database.$client.pragma(`user_version = ${BEING_CLEARED}`);
    while (this.rows.dropOldest(DROPPED_ROWS) === DROPPED_ROWS) await nextTurn();
    while (this.sums.dropQuestions(DROPPED_ROWS) === DROPPED_ROWS) await nextTurn();
    const { count } = sumOf(this.tallies().from('source', ''));
    this.finishClearing();
    return count;
  }

  /** Erases the questions that hold some text, or pass a test, from the file too. Resolves to their number. */
  async forget(matching: string | ((query: string) => boolean)): Promise<number> {
    const wanted = typeof matching === 'string' ? matching.trim().slice(0, LOGGED_CHARS).toLowerCase() : '';
    const matches =
      typeof matching === 'string' ? (query: string) => wanted && query.toLowerCase().includes(wanted) : matching;
    this.flush();
    const { first, last } = this.rows.ids();
    let removed = 0;
    for (let from = first; from <= last; from += STEP_ROWS) {
      const rows = this.rows.questionsBetween(from, from + STEP_ROWS - 1);
      const ids = rows.filter(({ query }) => matches(query)).map(({ id }) => id);
      if (ids.length > 0) this.database.transaction(() => this.sums.count(this.rows.remove(ids), -1));
      removed += ids.length;
      await nextTurn();
    }
    if (removed > 0) this.database.$client.pragma('wal_checkpoint(TRUNCATE)');
    return removed;
  }

  flush(): void {
    this.pending.flush();
  }

  private finishClearing(): void {
    this.database.transaction(() => {
      this.rows.clear();
      this.sums.clear();
      this.database.$client.pragma('user_version = 0');
    });
  }
}
