import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A run of built-in checks that all found the same, with none missed. */
export const spellRows = sqliteTable(
  'spells',
  {
    monitor: text('monitor').notNull(),
    from: integer('began_at').notNull(),
    /** The time of its last check, or of the first check with a different result. */
    to: integer('ended_at').notNull(),
    up: integer('up', { mode: 'boolean' }).notNull(),
    message: text('message').notNull(),
  },
  (table) => [primaryKey({ columns: [table.monitor, table.from] })],
);

/** The response times of the checks that passed in one hour. */
export const responseRows = sqliteTable(
  'responses',
  {
    monitor: text('monitor').notNull(),
    hour: integer('hour').notNull(),
    count: integer('count').notNull(),
    sum: integer('sum_ms').notNull(),
    min: integer('min_ms').notNull(),
    max: integer('max_ms').notNull(),
  },
  (table) => [primaryKey({ columns: [table.monitor, table.hour] })],
);
