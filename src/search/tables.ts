import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const cacheEntries = sqliteTable('cache_entries', {
  key: text('key').primaryKey(),
  source: text('source').notNull(),
  question: text('question').notNull(),
  /** JSON. */
  value: text('value').notNull(),
  fetchedAt: integer('fetched_at').notNull(),
  expiresAt: integer('expires_at').notNull(),
});

export const loggedQueries = sqliteTable(
  'query_log',
  {
    id: integer('id').primaryKey(),
    at: integer('at').notNull(),
    query: text('query').notNull(),
    face: text('face').notNull(),
    sourceRequested: text('source_requested').notNull(),
    sourceUsed: text('source_used').notNull(),
    cached: integer('cached', { mode: 'boolean' }).notNull(),
    success: integer('success', { mode: 'boolean' }).notNull(),
    /** A source worked, and none found anything. */
    empty: integer('empty', { mode: 'boolean' }).notNull().default(false),
    fellBack: integer('fell_back', { mode: 'boolean' }).notNull(),
    latencyMs: integer('latency_ms').notNull(),
  },
  (table) => [index('query_log_at').on(table.at), index('query_log_empty').on(table.at).where(sql`empty`)],
);

/** Running sums over the rows of the query log, so that statistics never read those rows. */
export const queryTallies = sqliteTable(
  'query_tallies',
  {
    kind: text('kind', { enum: ['source', 'hour', 'latency', 'question', 'distinct', 'repeated'] }).notNull(),
    key: text('key').notNull(),
    count: integer('count').notNull(),
    cached: integer('cached').notNull(),
    succeeded: integer('succeeded').notNull(),
    empty: integer('empty').notNull().default(0),
    fellBack: integer('fell_back').notNull(),
    latencyMs: integer('latency_ms').notNull(),
    /** These three go back to the tally's first row, which may have left the log. */
    minLatencyMs: integer('min_latency_ms').notNull(),
    firstLatencyMs: integer('first_latency_ms').notNull(),
    lastSource: text('last_source').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.kind, table.key] }),
    index('query_tallies_count').on(table.kind, table.count),
  ],
);
