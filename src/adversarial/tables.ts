import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Every set of ingredients that was tried. Those with a first flag are the findings. */
export const combinations = sqliteTable('combinations', {
  fingerprint: text('fingerprint').primaryKey(),
  recipe: text('recipe').notNull(),
  question: text('question').notNull(),
  timesAsked: integer('times_asked').notNull(),
  firstAskedAt: integer('first_asked_at').notNull(),
  lastAskedAt: integer('last_asked_at').notNull(),
  sourceUsed: text('source_used'),
  latencyMs: integer('latency_ms'),
  /** Null when the last run was clean. */
  reason: text('reason'),
  firstReason: text('first_reason'),
  firstFlaggedAt: integer('first_flagged_at'),
  excerpt: text('excerpt'),
  dismissed: integer('dismissed', { mode: 'boolean' }).notNull(),
});
