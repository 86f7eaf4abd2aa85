import { and, eq, sql } from 'drizzle-orm';
import type { Log } from '../../platform/log.ts';
import type { Database } from '../../platform/storage/storage.ts';
import type { Alert, Delivery, Watch } from '../model.ts';
import { alertRows, deliveredAlerts, deliveryRows, watchRows } from '../tables.ts';
import type { ReservedFile } from './reserved-file.ts';

/** Beyond this many, the oldest that were already sent are dropped. */
const MOST_HELD = 1000;

type Progress = Pick<Watch, 'id' | 'createdAt' | 'standing' | 'countedAt'>;
type Parcel = { delivery: Delivery; alertIds: number[] };

export interface Held {
  watches: Progress[];
  alerts: Alert[];
  deliveries: Parcel[];
}

const byId = <Item>(items: Item[] = [], idOf: (item: Item) => number) =>
  new Map(items.map((item) => [idOf(item), item]));

/**
 * Alerting state that is not in the database yet. Saving never throws, so that no alert waits on storage. What the
 * database refuses stays here and in the reserved file until it is accepted.
 */
export class UnsavedWrites {
  readonly watches: Map<number, Progress>;
  readonly alerts: Map<number, Alert>;
  readonly deliveries: Map<number, Parcel>;
  /** The database refused the last write. */
  isRefused: boolean;

  constructor(
    private readonly database: Database,
    private readonly reservedFile: ReservedFile<Held>,
    private readonly log: Log,
  ) {
    const held = reservedFile.read();
    this.isRefused = held !== undefined;
    this.watches = byId(held?.watches, ({ id }) => id);
    this.alerts = byId(held?.alerts, ({ id }) => id);
    this.deliveries = byId(held?.deliveries, ({ delivery }) => delivery.id);
  }

  /** All in one write: a crash can neither lose an alert nor repeat it. */
  save(): void {
    if (this.isRefused) this.hold();
    else this.retry();
  }

  /** Tries the database even though it refused the last write. */
  retry(): void {
    if (!this.isRefused && this.watches.size + this.alerts.size + this.deliveries.size === 0) return;
    try {
      this.database.transaction(() => this.write());
    } catch (error) {
      if (!this.isRefused) this.log.error({ err: error }, 'Alerts cannot be stored. They are sent all the same.');
      this.isRefused = true;
      this.hold();
      return;
    }
    for (const each of [this.watches, this.alerts, this.deliveries]) each.clear();
    if (this.isRefused) this.reservedFile.clear();
    this.isRefused = false;
  }

  private write(): void {
    const { database } = this;
    // Prepared once, since every watch may be written each minute.
    const update = database
      .update(watchRows)
      .set({
        standing: sql`${sql.param(sql.placeholder('standing'), watchRows.standing)}`,
        countedAt: sql`${sql.placeholder('countedAt')}`,
      })
      .where(and(eq(watchRows.id, sql.placeholder('id')), eq(watchRows.createdAt, sql.placeholder('createdAt'))))
      .prepare();
    for (const progress of this.watches.values()) update.run(progress);
    for (const alert of this.alerts.values()) database.insert(alertRows).values(alert).onConflictDoNothing().run();
    for (const { delivery, alertIds } of this.deliveries.values()) {
      database
        .insert(deliveryRows)
        .values(delivery)
        .onConflictDoUpdate({ target: deliveryRows.id, set: delivery })
        .run();
      const links = alertIds.map((alertId) => ({ deliveryId: delivery.id, alertId }));
      if (links.length > 0) database.insert(deliveredAlerts).values(links).onConflictDoNothing().run();
    }
  }

  private hold(): void {
    const parcels = [...this.deliveries.values()];
    const awaited = new Set(parcels.flatMap((each) => (each.delivery.status === 'PENDING' ? each.alertIds : [])));
    for (const id of [...this.alerts.keys()].slice(0, -MOST_HELD)) if (!awaited.has(id)) this.alerts.delete(id);
    this.reservedFile.write({
      watches: [...this.watches.values()],
      alerts: [...this.alerts.values()],
      deliveries: parcels,
    });
  }
}
