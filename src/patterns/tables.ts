import { integer, real, sqliteTable, text, unique } from 'drizzle-orm/sqlite-core';
import type { Pattern } from './model.ts';

export const patternRows = sqliteTable(
  'patterns',
  {
    id: integer('id').primaryKey(),
    eventA: text('event_a').notNull(),
    eventB: text('event_b').notNull(),
    labelA: text('label_a').notNull(),
    labelB: text('label_b').notNull(),
    lagMinutes: integer('lag_minutes').notNull(),
    status: text('status').$type<Pattern['status']>().notNull(),
    count: integer('count').notNull(),
    occasions: integer('occasions'),
    expectedCount: real('expected_count').notNull(),
    pValue: real('p_value').notNull(),
    threshold: real('threshold').notNull(),
    comparisons: integer('comparisons').notNull(),
    delays: text('delays', { mode: 'json' }).$type<number[]>().notNull(),
    discoveryFrom: integer('discovery_from').notNull(),
    discoveryTo: integer('discovery_to').notNull(),
    validationFrom: integer('validation_from'),
    validationTo: integer('validation_to'),
    validationCount: integer('validation_count'),
    foundAt: integer('found_at').notNull(),
    checkedAt: integer('checked_at').notNull(),
  },
  (table) => [unique().on(table.eventA, table.eventB, table.lagMinutes, table.discoveryFrom)],
);

/** One row: the last run. */
export const miningRuns = sqliteTable('mining_runs', {
  id: integer('id').primaryKey(),
  at: integer('at').notNull(),
  eventsConsidered: integer('events_considered').notNull(),
  comparisonsRun: integer('comparisons_run').notNull(),
  candidatesFound: integer('candidates_found').notNull(),
});
