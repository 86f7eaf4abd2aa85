import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const jobRuns = sqliteTable('job_runs', {
  name: text('name').primaryKey(),
  lastRunAt: integer('last_run_at').notNull(),
  lastSuccessAt: integer('last_success_at'),
  lastError: text('last_error'),
});
