import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const sources = sqliteTable('sources', {
  name: text('name').primaryKey(),
  kind: text('kind').notNull(),
  location: text('location'),
  title: text('title'),
  version: text('version'),
  hash: text('hash').notNull(),
  callableCount: integer('callable_count').notNull(),
  indexedAt: integer('indexed_at').notNull(),
  checkedAt: integer('checked_at').notNull(),
  error: text('error'),
  warnings: text('warnings').notNull(),
});

/** A source's search index, apart from its row so that listing sources reads little. */
export const packs = sqliteTable('packs', {
  source: text('source').primaryKey(),
  pack: blob('pack').notNull(),
});

export const callables = sqliteTable(
  'callables',
  {
    id: text('id').primaryKey(),
    source: text('source').notNull(),
    hash: text('hash').notNull(),
    outline: text('outline').notNull(),
    detail: text('detail').notNull(),
  },
  (table) => [index('callables_source').on(table.source)],
);

export const definitions = sqliteTable(
  'definitions',
  { source: text('source').notNull(), ref: text('ref').notNull(), schema: text('schema').notNull() },
  (table) => [primaryKey({ columns: [table.source, table.ref] })],
);

export const vectors = sqliteTable('vectors', {
  id: text('id').primaryKey(),
  space: text('space').notNull(),
  vector: blob('vector').notNull(),
});

export const profiles = sqliteTable('profiles', {
  name: text('name').primaryKey(),
  profile: text('profile').notNull(),
});

export const calls = sqliteTable('calls', {
  id: integer('id').primaryKey(),
  at: integer('at').notNull(),
  caller: text('caller').notNull(),
  callable: text('callable').notNull(),
  profile: text('profile').notNull(),
  status: integer('status'),
  durationMs: integer('duration_ms'),
});
