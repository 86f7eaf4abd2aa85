import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Link, Trouble } from './model.ts';

export const incidentRows = sqliteTable(
  'incidents',
  {
    id: integer('id').primaryKey(),
    startedAt: integer('started_at').notNull(),
    endedAt: integer('ended_at'),
    isListed: integer('is_listed', { mode: 'boolean' }).notNull(),
    causeKey: text('cause_key'),
    troubles: text('troubles', { mode: 'json' }).$type<Trouble[]>().notNull(),
    links: text('links', { mode: 'json' }).$type<Link[]>().notNull(),
  },
  (table) => [index('incidents_started').on(table.startedAt), index('incidents_ended').on(table.endedAt)],
);

/** Each thing's troubles, to find its incidents and to learn what fails together. */
export const memberRows = sqliteTable(
  'members',
  {
    incidentId: integer('incident_id')
      .notNull()
      .references(() => incidentRows.id, { onDelete: 'cascade' }),
    key: text('key').notNull(),
    from: integer('began_at').notNull(),
    isUnsteady: integer('is_unsteady', { mode: 'boolean' }).notNull(),
    wasAlone: integer('was_alone', { mode: 'boolean' }).notNull(),
    wasExplained: integer('was_explained', { mode: 'boolean' }).notNull(),
  },
  (table) => [index('members_key').on(table.key, table.from), index('members_incident').on(table.incidentId)],
);

/** Dependencies that the owner has set, with the things' names at that time. */
export const dependencyRows = sqliteTable(
  'dependencies',
  {
    fromKey: text('from_key').notNull(),
    fromName: text('from_name').notNull(),
    toKey: text('to_key').notNull(),
    toName: text('to_name').notNull(),
  },
  (table) => [primaryKey({ columns: [table.fromKey, table.toKey] })],
);
