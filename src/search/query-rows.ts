import { between, desc, inArray, sql } from 'drizzle-orm';
import type { Database } from '../platform/storage/storage.ts';
import { loggedQueries } from './tables.ts';

export type LoggedQuery = Omit<typeof loggedQueries.$inferSelect, 'id'>;
/** As much of a row as its tallies need. */
export type CountedQuery = Omit<LoggedQuery, 'face' | 'sourceRequested'>;

type CountedValues = [
  at: number,
  query: string,
  used: string,
  cached: 0 | 1,
  ok: 0 | 1,
  empty: 0 | 1,
  fellBack: 0 | 1,
  ms: number,
];

const COUNTED_COLUMNS = 'at, query, source_used, cached, success, empty, fell_back, latency_ms';
const ROWS_PER_INSERT = 25;

const valuesOf = (row: LoggedQuery) => [
  row.at,
  row.query,
  row.sourceUsed,
  +row.cached,
  +row.success,
  +row.empty,
  +row.fellBack,
  row.latencyMs,
  row.face,
  row.sourceRequested,
];

const countedOf = ([
  at,
  query,
  sourceUsed,
  cached,
  success,
  empty,
  fellBack,
  latencyMs,
]: CountedValues): CountedQuery => ({
  at,
  query,
  sourceUsed,
  cached: cached === 1,
  success: success === 1,
  empty: empty === 1,
  fellBack: fellBack === 1,
  latencyMs,
});

/** The query log's table. What runs for every question is plain SQL, since Drizzle's mapping would double its cost. */
export class QueryRows {
  private readonly statements;

  constructor(private readonly database: Database) {
    const client = database.$client;
    const inserting = (rows: number) =>
      client.prepare(
        `insert into query_log (${COUNTED_COLUMNS}, face, source_requested)
         values ${Array(rows).fill('(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')}`,
      );
    this.statements = {
      insertOne: inserting(1),
      insertMany: inserting(ROWS_PER_INSERT),
      ids: client.prepare<[], { first: number; last: number }>(
        'select coalesce((select min(id) from query_log), 0) as first, coalesce((select max(id) from query_log), 0) as last',
      ),
      selectThrough: client
        .prepare<[number], CountedValues>(`select ${COUNTED_COLUMNS} from query_log where id <= ?`)
        .raw(),
      deleteThrough: client.prepare('delete from query_log where id <= ?'),
      deleteOldest: client.prepare('delete from query_log where id in (select id from query_log order by id limit ?)'),
    };
  }

  ids(): { first: number; last: number } {
    return this.statements.ids.get() ?? { first: 0, last: 0 };
  }

  append(rows: LoggedQuery[]): void {
    const left = rows.map(valuesOf);
    while (left.length >= ROWS_PER_INSERT) this.statements.insertMany.run(...left.splice(0, ROWS_PER_INSERT));
    for (const values of left) this.statements.insertOne.run(values);
  }

  latest(count: number, onlyEmpty: boolean): LoggedQuery[] {
    const newestFirst = [desc(loggedQueries.at), desc(loggedQueries.id)];
    return this.database
      .select()
      .from(loggedQueries)
      .where(onlyEmpty ? sql`empty` : undefined)
      .orderBy(...newestFirst)
      .limit(count)
      .all();
  }

  questionsBetween(firstId: number, lastId: number): Array<{ id: number; query: string }> {
    const { id, query } = loggedQueries;
    return this.database
      .select({ id, query })
      .from(loggedQueries)
      .where(between(id, firstId, lastId))
      .all();
  }

  remove(ids: number[]): CountedQuery[] {
    return this.database.delete(loggedQueries).where(inArray(loggedQueries.id, ids)).returning().all();
  }

  removeThrough(id: number): CountedQuery[] {
    const rows = this.statements.selectThrough.all(id).map(countedOf);
    this.statements.deleteThrough.run(id);
    return rows;
  }

  /** Returns how many went. */
  dropOldest(most: number): number {
    return this.statements.deleteOldest.run(most).changes;
  }

  clear(): void {
    this.database.delete(loggedQueries).run();
  }
}
