import { customType, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Hit } from '../sources/contract.ts';
import type { AlertKind, DeliveryStatus } from './enums.ts';
import { planFromText, planToText, type WatchPlan } from './plan.ts';
import type { Standing } from './state.ts';

export { streams } from '../changes/tables.ts';

const plan = customType<{ data: WatchPlan; driverData: string }>({
  dataType: () => 'text',
  toDriver: planToText,
  fromDriver: planFromText,
});

export const watchRows = sqliteTable('watches', {
  id: integer('id').primaryKey({ autoIncrement: true }),
  condition: text('condition').notNull(),
  /** The condition without its hold or framing. */
  statement: text('statement').notNull(),
  holdMs: integer('hold_ms').notNull(),
  understood: text('understood').notNull(),
  sources: text('sources', { mode: 'json' }).$type<string[]>().notNull(),
  /** Null for every channel, including those configured later. */
  channels: text('channels', { mode: 'json' }).$type<string[]>(),
  /** The namespace of the key that added it. */
  namespace: text('namespace'),
  paused: integer('paused', { mode: 'boolean' }).notNull(),
  standing: text('standing', { mode: 'json' }).$type<Standing>().notNull(),
  createdAt: integer('created_at').notNull(),
  /** When the server was last known to be running, if a hold was being counted then. Read only at start. */
  countedAt: integer('counted_at'),
  /** What is judged. Null for a watch from release 0.1.0, until its sources have read it. */
  plan: plan('plan'),
  /** How its meaning under an earlier release differed from its words. */
  correction: text('correction'),
  /** Whether it is sent in quiet hours. Null leaves that to what it is about. */
  urgent: integer('urgent', { mode: 'boolean' }),
  /** When a snoozed watch resumes by itself. */
  snoozedUntil: integer('snoozed_until'),
  /** The words of `condition` that were taken for remarks, in quotes. */
  leftOut: text('left_out'),
});

export const alertRows = sqliteTable(
  'alerts',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    watchId: integer('watch_id').notNull(),
    kind: text('kind').$type<AlertKind>().notNull(),
    /** Copied from the watch, which may be removed before the alert is read or sent. */
    understood: text('understood').notNull(),
    namespace: text('namespace'),
    message: text('message').notNull(),
    evidence: text('evidence', { mode: 'json' }).$type<Hit[]>().notNull(),
    at: integer('at').notNull(),
  },
  (table) => [index('alerts_at').on(table.at), index('alerts_watch').on(table.watchId)],
);

export const deliveryRows = sqliteTable(
  'deliveries',
  {
    id: integer('id').primaryKey({ autoIncrement: true }),
    /** Sent along, so that a receiver can tell a retry from a new notification. */
    eventId: text('event_id').notNull(),
    channel: text('channel').notNull(),
    /** Alerts are gathered, and kept in order, within a lane. */
    lane: text('lane').notNull(),
    status: text('status').$type<DeliveryStatus>().notNull(),
    attempts: integer('attempts').notNull(),
    lastError: text('last_error'),
    createdAt: integer('created_at').notNull(),
    dueAt: integer('due_at').notNull(),
    sentAt: integer('sent_at'),
  },
  (table) => [index('deliveries_status').on(table.status), index('deliveries_created').on(table.createdAt)],
);

export const deliveredAlerts = sqliteTable(
  'delivered_alerts',
  {
    deliveryId: integer('delivery_id')
      .notNull()
      .references(() => deliveryRows.id, { onDelete: 'cascade' }),
    alertId: integer('alert_id').notNull(),
  },
  (table) => [primaryKey({ columns: [table.deliveryId, table.alertId] })],
);
