import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { ChangeDraft, Observation } from '../sources/observation.ts';

export const changeRows = sqliteTable(
  'changes',
  {
    /** Never reused, because cursors are made of it. */
    id: integer('id').primaryKey({ autoIncrement: true }),
    source: text('source').notNull(),
    key: text('key').notNull(),
    name: text('name').notNull(),
    subjectType: text('subject_type'),
    subjectId: text('subject_id'),
    kind: text('kind').$type<ChangeDraft['kind']>().notNull(),
    importance: text('importance').$type<ChangeDraft['importance']>().notNull(),
    summary: text('summary').notNull(),
    before: text('before'),
    after: text('after'),
    durationMs: integer('duration_ms'),
    event: text('event'),
    at: integer('at').notNull(),
    /** Null for imported history, which subscribers are never sent. */
    recordedAt: integer('recorded_at'),
  },
  (table) => [
    index('changes_at').on(table.at),
    index('changes_key').on(table.key, table.at),
    index('changes_subject').on(table.subjectId, table.at),
    index('changes_sort').on(table.source, table.kind, table.importance, table.at),
    index('changes_motion').on(table.source, table.key, table.at).where(sql`kind = 'MOTION'`),
  ],
);

/** `at` is never in our future; `reportedAt` is as the backend gave it. */
type Remembered = Observation & { reportedAt?: number };

export const knownStates = sqliteTable(
  'known_states',
  {
    source: text('source').notNull(),
    key: text('key').notNull(),
    name: text('name').notNull(),
    state: text('state').notNull(),
    observation: text('observation', { mode: 'json' }).$type<Remembered>().notNull(),
    /** The time of the newest observation, which may be later than that of the one remembered. */
    newestAt: integer('newest_at').notNull(),
    seenAt: integer('seen_at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.source, table.key] })],
);

/** The stretches of time in which a source was being observed. */
export const observedSpans = sqliteTable(
  'observed_spans',
  {
    id: integer('id').primaryKey(),
    source: text('source').notNull(),
    from: integer('from_at').notNull(),
    to: integer('to_at').notNull(),
  },
  (table) => [index('observed_spans_source').on(table.source, table.to)],
);

/** One row for each stream that is read by cursor. */
export const streams = sqliteTable('streams', {
  name: text('name').primaryKey(),
  /** Random, so that a cursor from another data folder is recognised. */
  mark: text('mark').notNull(),
  prunedThrough: integer('pruned_through').notNull().default(0),
});
