import { desc, lte, sql } from 'drizzle-orm';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage.ts';
import { WriteBehind } from '../platform/write-behind.ts';
import { loggedQueries } from './tables.ts';

const LOGGED_CHARS = 500;

export type LoggedQuery = Omit<typeof loggedQueries.$inferSelect, 'id'>;

/** Every question from every face, bounded in rows and in the length of each. */
export class QueryLog {
  private readonly pending: WriteBehind<LoggedQuery>;

  constructor(
    private readonly database: Database,
    log: Log,
    private readonly maxRows: number,
  ) {
    const insert = database
      .insert(loggedQueries)
      .values({
        at: sql.placeholder('at'),
        query: sql.placeholder('query'),
        face: sql.placeholder('face'),
        sourceRequested: sql.placeholder('sourceRequested'),
        sourceUsed: sql.placeholder('sourceUsed'),
        cached: sql.placeholder('cached'),
        success: sql.placeholder('success'),
        fellBack: sql.placeholder('fellBack'),
        latencyMs: sql.placeholder('latencyMs'),
      })
      .prepare();
    this.pending = new WriteBehind(database, log, (batch) => {
      let lastId = 0;
      for (const entry of batch) lastId = Number(insert.run(entry).lastInsertRowid);
      database
        .delete(loggedQueries)
        .where(lte(loggedQueries.id, lastId - maxRows))
        .run();
    });
  }

  record(entry: LoggedQuery): void {
    if (this.maxRows === 0) return;
    const shortened = (text: string) => text.slice(0, LOGGED_CHARS).toWellFormed();
    const { query, sourceRequested, sourceUsed } = entry;
    this.pending.add({
      ...entry,
      query: shortened(query),
      sourceRequested: shortened(sourceRequested),
      sourceUsed: shortened(sourceUsed),
    });
  }

  latest(count: number): LoggedQuery[] {
    this.flush();
    return this.database.select().from(loggedQueries).orderBy(desc(loggedQueries.id)).limit(count).all();
  }

  flush(): void {
    this.pending.flush();
  }
}
