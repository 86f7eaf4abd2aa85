import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const cacheEntries = sqliteTable('cache_entries', {
  key: text('key').primaryKey(),
  source: text('source').notNull(),
  question: text('question').notNull(),
  /** JSON. */
  value: text('value').notNull(),
  fetchedAt: integer('fetched_at').notNull(),
  expiresAt: integer('expires_at').notNull(),
});

export const loggedQueries = sqliteTable('query_log', {
  id: integer('id').primaryKey(),
  at: integer('at').notNull(),
  query: text('query').notNull(),
  face: text('face').notNull(),
  sourceRequested: text('source_requested').notNull(),
  sourceUsed: text('source_used').notNull(),
  cached: integer('cached', { mode: 'boolean' }).notNull(),
  success: integer('success', { mode: 'boolean' }).notNull(),
  fellBack: integer('fell_back', { mode: 'boolean' }).notNull(),
  latencyMs: integer('latency_ms').notNull(),
});
