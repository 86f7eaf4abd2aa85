import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Kind, LinkType, Origin, ReviewKind, State } from './enums.ts';

/** Its words are in the FTS5 table `words`, under `seq`. */
export const memories = sqliteTable(
  'memories',
  {
    seq: integer().primaryKey(),
    id: text().notNull().unique(),
    kind: text().$type<Kind>().notNull(),
    namespace: text().notNull(),
    state: text().$type<State>().notNull(),
    origin: text().$type<Origin>().notNull(),
    author: text().notNull(),
    occurredAt: integer().notNull(),
    recordedAt: integer().notNull(),
    validFrom: integer().notNull(),
    validTo: integer(),
    expiresAt: integer(),
    lastUsedAt: integer(),
    pinned: integer().notNull(),
    /** Set by quarantine and kept in the trash, so that forgetting a memory does not expose it to agents again. */
    withheld: integer().notNull(),
    confidence: real().notNull(),
    stability: real(),
    speaker: text(),
    thread: text(),
    position: integer(),
    sourceRef: text(),
    name: text(),
    context: text(),
    subject: text(),
    predicate: text(),
    object: text(),
    singleValued: integer().notNull(),
    /** What the guard found, until an operator dismisses it. */
    warning: text(),
    version: integer().notNull(),
    action: text().notNull(),
    changedBy: text().notNull(),
    changedAt: integer().notNull(),
    reason: text(),
    digest: text(),
    identity: text(),
    size: integer().notNull(),
    traits: integer().notNull(),
    title: text(),
    /** A model's title and summary, kept apart from what was saved. */
    headline: text(),
    summary: text(),
    tags: text().notNull(),
    text: text().notNull(),
  },
  (table) => [
    index('by_digest').on(table.digest).where(sql`digest is not null`),
    index('by_identity').on(table.identity).where(sql`identity is not null`),
    index('by_thread').on(table.namespace, table.thread, table.position).where(sql`thread is not null`),
    index('by_name').on(table.kind).where(sql`name is not null`),
    index('by_tags').on(table.tags).where(sql`tags != '[]'`),
    index('by_source').on(table.sourceRef).where(sql`kind = 'NOTE' and sourceRef is not null`),
    index('by_subject').on(sql`subject collate nocase`).where(sql`subject is not null`),
  ],
);

/** Earlier versions. The latest is the memory itself. */
export const versions = sqliteTable(
  'versions',
  { memoryId: text().notNull(), version: integer().notNull(), snapshot: text().notNull() },
  (table) => [primaryKey({ columns: [table.memoryId, table.version] })],
);

export const links = sqliteTable(
  'links',
  {
    fromId: text().notNull(),
    type: text().$type<LinkType>().notNull(),
    toType: text().notNull(),
    toId: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.fromId, table.type, table.toType, table.toId] }),
    index('by_target').on(table.toType, table.toId),
  ],
);

/** Settled items stay, so that the same one is not raised again. */
export const reviews = sqliteTable(
  'reviews',
  {
    id: text().primaryKey(),
    kind: text().$type<ReviewKind>().notNull(),
    memoryId: text().notNull(),
    otherId: text(),
    reason: text().notNull(),
    proposal: text(),
    confidence: real(),
    raisedBy: text().notNull(),
    raisedAt: integer().notNull(),
    settledAt: integer(),
    outcome: text(),
  },
  (table) => [index('by_memory').on(table.memoryId), index('by_other').on(table.otherId)],
);

/** A plain table that sqlite-vec's functions read, so that the file opens without the extension. */
export const vectors = sqliteTable(
  'vectors',
  { seq: integer().notNull(), model: text().notNull(), vector: blob({ mode: 'buffer' }).notNull() },
  (table) => [index('by_seq').on(table.seq, table.model)],
);

export const tasks = sqliteTable(
  'tasks',
  {
    job: text().notNull(),
    seq: integer().notNull(),
    queuedAt: integer().notNull(),
    /** Also the end of a lease: taking a task moves this on, so a crash only delays it. */
    dueAt: integer().notNull(),
    attempts: integer().notNull().default(0),
  },
  (table) => [uniqueIndex('by_task').on(table.seq, table.job), index('by_due').on(table.job, table.dueAt)],
);

/** Runs of background jobs that changed something. What a run changed carries its id as the author. */
export const runs = sqliteTable('runs', {
  id: text().primaryKey(),
  job: text().notNull(),
  at: integer().notNull(),
  effects: text().notNull(),
  undoneAt: integer(),
});

/** The folders of Markdown that were imported. Their notes name them in `sourceRef`. */
export const folders = sqliteTable('folders', {
  name: text().primaryKey(),
  place: text(),
  namespace: text().notNull(),
});

/** Maintenance that is complete. A row is removed when the work is needed again, so an interruption only delays it. */
export const done = sqliteTable('done', { work: text().primaryKey() });
