import { and, desc, eq, gt, inArray, lt } from 'drizzle-orm';
import { Feed } from '../changes/feed.ts';
import type { Database } from '../platform/storage.ts';
import type { Alert, Standing, Watch } from './model.ts';
import type { Outbox } from './outbox.ts';
import { afterSilence, holdsOf } from './standing.ts';
import { alertRows, watchRows } from './tables.ts';

const PRUNE_BATCH = 500;

/** Watches, which are few and so also held in memory, and their alerts. */
export class WatchStore {
  readonly feed: Feed<Alert>;
  private readonly watches: Map<number, Watch>;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {
    const stored = database.select().from(watchRows).all();
    this.watches = new Map(stored.map((watch) => [watch.id, watch]));
    this.feed = new Feed(database, 'alerts', (afterId, most) =>
      database.select().from(alertRows).where(gt(alertRows.id, afterId)).orderBy(alertRows.id).limit(most).all(),
    );
  }

  list(): Watch[] {
    return [...this.watches.values()];
  }

  /** A new object after every update. */
  get(id: number): Watch | undefined {
    return this.watches.get(id);
  }

  add(values: Omit<Watch, 'id' | 'countedAt'>): Watch {
    return this.keep(this.database.insert(watchRows).values(values).returning().get());
  }

  update(watch: Watch, values: Partial<Watch>): Watch {
    this.database.update(watchRows).set(values).where(eq(watchRows.id, watch.id)).run();
    return this.keep({ ...watch, ...values });
  }

  /** For a new reason alone, which moves with every reading and is not worth a write. */
  keep(watch: Watch): Watch {
    this.watches.set(watch.id, watch);
    return watch;
  }

  /** Notes that the holds have been counted up to now, for the next start to tell how long it was away. */
  markCounted(now: number): void {
    const ids = this.list().flatMap(({ id, paused, standing }) => (!paused && holdsOf(standing).length > 0 ? id : []));
    if (ids.length > 0) this.database.update(watchRows).set({ countedAt: now }).where(inArray(watchRows.id, ids)).run();
  }

  /** At start: nothing is known of the time that the server was stopped. */
  restartHoldsUncountedSince(cutoff: number): void {
    for (const watch of this.list()) {
      const holds = holdsOf(watch.standing);
      if (holds.length > 0 && Math.max(watch.countedAt ?? 0, ...holds) < cutoff)
        this.update(watch, { standing: afterSilence(watch.standing) });
    }
  }

  remove({ id }: Watch): void {
    this.database.delete(watchRows).where(eq(watchRows.id, id)).run();
    this.watches.delete(id);
  }

  /** The standing, the alert and its deliveries are one transaction: a crash can neither lose an alert nor repeat it. */
  raise(watch: Watch, standing: Standing, said: Pick<Alert, 'kind' | 'message' | 'evidence' | 'at'>): void {
    const { id: watchId, understood, namespace } = watch;
    const alert = this.database.transaction(() => {
      const raised = this.database
        .insert(alertRows)
        .values({ ...said, watchId, understood, namespace })
        .returning()
        .get();
      this.outbox.enqueue(raised, watch);
      this.database.update(watchRows).set({ standing }).where(eq(watchRows.id, watchId)).run();
      return raised;
    });
    this.keep({ ...watch, standing });
    this.feed.publish([alert]);
    this.outbox.flush();
  }

  /** Newest first. */
  alerts(most: number, { beforeId, watchId }: { beforeId?: number; watchId?: number }): Alert[] {
    const older = beforeId === undefined ? undefined : lt(alertRows.id, beforeId);
    const own = watchId === undefined ? undefined : eq(alertRows.watchId, watchId);
    return this.database.select().from(alertRows).where(and(older, own)).orderBy(desc(alertRows.id)).limit(most).all();
  }

  /** One batch. It is called every minute. */
  prune(before: number): void {
    const { id, at } = alertRows;
    const expired = this.database.select({ id }).from(alertRows).where(lt(at, before)).limit(PRUNE_BATCH);
    this.database.transaction(() => {
      const gone = this.database.delete(alertRows).where(inArray(id, expired)).returning({ id }).all();
      if (gone.length > 0) this.feed.pruned(Math.max(...gone.map((alert) => alert.id)));
      this.outbox.prune(before);
    });
  }
}
