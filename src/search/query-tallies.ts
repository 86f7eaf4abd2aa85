import { and, desc, eq, getTableColumns, gte, inArray, type Placeholder, sql, type Table } from 'drizzle-orm';
import { HOUR } from '../platform/clock.ts';
import type { Database } from '../platform/storage/storage.ts';
import type { CountedQuery } from './query-rows.ts';
import { queryTallies as tallies } from './tables.ts';

export type Tally = typeof tallies.$inferSelect;
type Kind = Tally['kind'];

const SUMS = ['count', 'cached', 'succeeded', 'empty', 'fellBack', 'latencyMs'] as const;

export const emptyTally = (kind: Kind, key: string): Tally => ({
  kind,
  key,
  count: 0,
  cached: 0,
  succeeded: 0,
  empty: 0,
  fellBack: 0,
  latencyMs: 0,
  minLatencyMs: 0,
  firstLatencyMs: 0,
  lastSource: '',
});

/** The hour that an instant falls in, as a key that sorts. */
export const hourKey = (at: number) => String(Math.floor(at / HOUR)).padStart(7, '0');

/** Two significant digits, which keeps the number of latency tallies small. */
function latencyKey(ms: number): string {
  const step = ms < 100 ? 1 : 10 ** (Math.floor(Math.log10(ms)) - 1);
  return String(Math.round(ms / step) * step);
}

const KEYS: Array<[Kind, (row: CountedQuery) => string]> = [
  ['source', (row) => row.sourceUsed],
  ['hour', (row) => hourKey(row.at)],
  ['latency', (row) => latencyKey(row.latencyMs)],
  ['question', (row) => row.query.toLowerCase()],
];

function placeholdersOf<T extends Table>(table: T) {
  const names = Object.keys(getTableColumns(table));
  return Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])) as Record<
    keyof T['$inferInsert'],
    Placeholder
  >;
}

function grouped(rows: CountedQuery[], kind: Kind, keyOf: (row: CountedQuery) => string): Iterable<Tally> {
  const groups = new Map<string, Tally>();
  for (const row of rows) {
    const key = keyOf(row);
    let tally = groups.get(key);
    if (!tally) {
      tally = { ...emptyTally(kind, key), minLatencyMs: row.latencyMs, firstLatencyMs: row.latencyMs };
      groups.set(key, tally);
    }
    tally.count++;
    tally.cached += Number(row.cached);
    tally.succeeded += Number(row.success);
    tally.empty += Number(row.empty);
    tally.fellBack += Number(row.fellBack);
    tally.latencyMs += row.latencyMs;
    tally.minLatencyMs = Math.min(tally.minLatencyMs, row.latencyMs);
    tally.lastSource = row.sourceUsed;
  }
  return groups.values();
}

/** Keeps the sums in step with the log. Call it in the transaction that changes the rows. */
export class QueryTallies {
  private readonly select;
  private readonly remove;
  private readonly insert;

  constructor(private readonly database: Database) {
    const byKey = and(eq(tallies.kind, sql.placeholder('kind')), eq(tallies.key, sql.placeholder('key')));
    this.select = database.select().from(tallies).where(byKey).prepare();
    this.remove = database.delete(tallies).where(byKey).prepare();
    this.insert = database.insert(tallies).values(placeholdersOf(tallies)).prepare();
  }

  /** Adds rows to the tallies with sign 1, and subtracts them with -1. */
  count(rows: CountedQuery[], sign: 1 | -1): void {
    if (rows.length === 0) return;
    const distinct = emptyTally('distinct', '');
    const repeated = emptyTally('repeated', '');
    for (const [kind, keyOf] of KEYS) {
      for (const change of grouped(rows, kind, keyOf)) {
        const { count, firstLatencyMs } = this.apply(change, sign);
        if (kind !== 'question') continue;
        const before = count - sign * change.count;
        const appeared = Number(count > 0) - Number(before > 0);
        distinct.count += appeared;
        distinct.latencyMs += appeared * firstLatencyMs;
        repeated.count += Number(count > 1) - Number(before > 1);
      }
    }
    this.apply(distinct, 1);
    this.apply(repeated, 1);
  }

  get(kind: Kind): Tally {
    return this.select.get({ kind, key: '' }) ?? emptyTally(kind, '');
  }

  /** The largest first. */
  largest(kind: Kind, limit: number): Tally[] {
    return this.database
      .select()
      .from(tallies)
      .where(eq(tallies.kind, kind))
      .orderBy(desc(tallies.count))
      .limit(limit)
      .all();
  }

  from(kind: Kind, key: string): Tally[] {
    return this.database
      .select()
      .from(tallies)
      .where(and(eq(tallies.kind, kind), gte(tallies.key, key)))
      .all();
  }

  /** Drops some tallies of the one kind that grows with the log, and returns how many. */
  dropQuestions(most: number): number {
    const isQuestion = eq(tallies.kind, 'question');
    const some = this.database.select({ key: tallies.key }).from(tallies).where(isQuestion).limit(most);
    return this.database
      .delete(tallies)
      .where(and(isQuestion, inArray(tallies.key, some)))
      .run().changes;
  }

  clear(): void {
    this.database.delete(tallies).run();
  }

  private apply(change: Tally, sign: 1 | -1): Tally {
    const stored = this.select.get(change);
    const tally = stored ?? change;
    if (stored) {
      for (const sum of SUMS) stored[sum] += sign * change[sum];
      if (sign > 0) stored.minLatencyMs = Math.min(stored.minLatencyMs, change.minLatencyMs);
      if (sign > 0) stored.lastSource = change.lastSource;
      this.remove.run(change);
    } else if (sign < 0) {
      return { ...change, count: 0 };
    }
    if (tally.count > 0) this.insert.run(tally);
    return tally;
  }
}

export function sumOf(all: Tally[]): Tally {
  const total = emptyTally('source', '');
  for (const tally of all) for (const sum of SUMS) total[sum] += tally[sum];
  return total;
}
