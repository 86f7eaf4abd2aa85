import { and, desc, eq, gt, inArray, lt, sql } from 'drizzle-orm';
import { Feed } from '../../changes/feed.ts';
import { type Clock, SECOND } from '../../platform/clock.ts';
import type { Database } from '../../platform/storage/storage.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import type { Outbox, Route } from '../delivery/outbox.ts';
import { mustWake } from '../delivery/urgency.ts';
import type { AlertKind } from '../enums.ts';
import { afterSilence, holdsOf, idOf, shifted } from '../evaluation/standing.ts';
import { type Alert, isWithin, NO_WATCH, type Watch } from '../model.ts';
import { conditionOf } from '../plan.ts';
import type { Standing } from '../state.ts';
import { alertRows, watchRows } from '../tables.ts';
import type { UnsavedWrites } from './unsaved.ts';

const PRUNE_BATCH = 500;

/** Stored and unsaved alerts as one list, oldest first. */
const merged = (stored: Alert[], held: Alert[]) =>
  [...new Map([...stored, ...held].map((alert) => [alert.id, alert])).values()].sort((one, other) => one.id - other.id);

/** A watch on the whole home also reports smoke, so its alert may wait only if all that is new is an outage. */
function tellsOnlyOfOutages({ plan, standing }: Watch, { kind, evidence }: Pick<Alert, 'kind' | 'evidence'>): boolean {
  const isOfWholeHome = plan && 'alternatives' in plan && plan.alternatives.flat().every((each) => 'wholeHome' in each);
  const news = evidence.filter((hit) => !standing.firing || standing.culprits[idOf(hit)] !== null);
  const isAlarm = kind === 'FIRED' || kind === 'SPREAD';
  return Boolean(isOfWholeHome) && isAlarm && news.length > 0 && news.every(({ trouble }) => trouble === 'lost');
}

/** Watches, which are few and so also held in memory, and their alerts. */
export class WatchStore {
  readonly feed: Feed<Alert>;
  private readonly watches = new Map<number, Watch>();
  private readonly ownAlerts: Map<string, Alert>;
  /** How far the clock was from `Clock.elapsed` when the standings' times were taken. */
  private clockOffset: number;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly unsaved: UnsavedWrites,
    private readonly clock: Clock,
    private readonly sources: SourceSet,
  ) {
    this.clockOffset = clock.now() - clock.elapsed();
    for (const watch of database.select().from(watchRows).all()) {
      const newer = unsaved.watches.get(watch.id);
      this.watches.set(watch.id, newer?.createdAt === watch.createdAt ? { ...watch, ...newer } : watch);
    }
    this.feed = new Feed(database, 'alerts', (afterId, most) => {
      const stored = database.select().from(alertRows).where(gt(alertRows.id, afterId)).orderBy(alertRows.id);
      return merged(
        stored.limit(most).all(),
        this.held(({ id }) => id > afterId),
      ).slice(0, most);
    });
    this.feed.publish(this.held(({ id }) => id >= this.feed.nextId));
    const own = this.alerts(PRUNE_BATCH, { watchId: NO_WATCH }).reverse();
    this.ownAlerts = new Map(own.map((alert) => [alert.understood, alert]));
  }

  list(): Watch[] {
    this.followClock();
    return [...this.watches.values()];
  }

  /** A new object after every update. */
  get(id: number): Watch | undefined {
    this.followClock();
    return this.watches.get(id);
  }

  add(values: Omit<Watch, 'id' | 'countedAt' | 'snoozedUntil'>): Watch {
    this.followClock();
    const watch = this.database.insert(watchRows).values(values).returning().get();
    this.watches.set(watch.id, watch);
    return watch;
  }

  /** For what a person changes, who must be told if it could not be stored. */
  update(watch: Watch, values: Partial<Watch>): Watch {
    const updated = { ...(this.get(watch.id) ?? watch), ...values };
    const { standing } = updated;
    this.database
      .update(watchRows)
      .set({ ...values, standing })
      .where(eq(watchRows.id, watch.id))
      .run();
    this.watches.set(watch.id, updated);
    if (this.unsaved.watches.delete(watch.id)) this.unsaved.save();
    return updated;
  }

  /** Ends a snooze even if the disk is full. If that cannot be stored, it ends again at the next start. */
  resume(watch: Watch, standing: Standing): Watch {
    const values = { paused: false, snoozedUntil: null, standing };
    try {
      return this.update(watch, values);
    } catch {
      const resumed = { ...watch, ...values };
      this.watches.set(watch.id, resumed);
      return resumed;
    }
  }

  /** Goes to disk with the next save, which is enough for a reason that moves with every reading. */
  keep(watch: Watch, standing: Standing): void {
    const { id, createdAt } = watch;
    this.watches.set(id, { ...watch, standing });
    this.unsaved.watches.set(id, { id, createdAt, standing, countedAt: this.clock.now() });
  }

  save(): void {
    this.unsaved.save();
  }

  /** Records that holds have been counted up to now, so that the next start knows how long the server was stopped. */
  markCounted(): void {
    for (const { id, createdAt, standing, paused } of this.list())
      if (!paused && holdsOf(standing).length > 0)
        this.unsaved.watches.set(id, { id, createdAt, standing, countedAt: this.clock.now() });
    this.unsaved.retry();
  }

  /** At start: nothing is known of the time that the server was stopped, nor whether the clock was set meanwhile. */
  restartHoldsUncountedFor(longestMs: number): void {
    const now = this.clock.now();
    for (const watch of this.list()) {
      const { standing, countedAt } = watch;
      const holds = holdsOf(standing);
      const isStale = holds.length > 0 && Math.abs(now - Math.max(countedAt ?? 0, ...holds)) > longestMs;
      if (isStale || standing.since > now)
        this.keep(watch, { ...(isStale ? afterSilence(standing) : standing), since: Math.min(standing.since, now) });
    }
    this.unsaved.retry();
  }

  remove({ id }: Watch): void {
    this.database.delete(watchRows).where(eq(watchRows.id, id)).run();
    this.watches.delete(id);
  }

  raise(watch: Watch, standing: Standing, said: Pick<Alert, 'kind' | 'message' | 'evidence'>): void {
    const { id: watchId, plan, namespace, channels, sources } = watch;
    // Whoever gets a scheduled answer needs no reminder of its schedule.
    const understood = plan && 'routine' in plan ? plan.question : watch.understood;
    const comesInBursts = sources.every((source) => this.sources.get(source)?.changes?.comeInBursts);
    const isHeldBack = this.outbox.isQuiet() && !mustWake(watch, said);
    const lane = said.kind === 'ANSWERED' ? 'answers' : isHeldBack ? 'quiet' : comesInBursts ? 'services' : 'prompt';
    const isNoNews = said.kind === 'CLEARED' && conditionOf(watch.plan)?.hasNoSequel;
    this.keep(watch, standing);
    this.send(
      { ...said, watchId, understood, namespace },
      { channels: isNoNews ? [] : channels, lane, canWait: tellsOnlyOfOutages(watch, said) },
    );
  }

  /** An alert about the server itself. */
  raiseOwn(understood: string, kind: AlertKind, message: string, channels: string[] | null): void {
    const said = { watchId: NO_WATCH, understood, kind, message, evidence: [], namespace: null };
    this.ownAlerts.set(understood, this.send(said, { channels, lane: this.outbox.isQuiet() ? 'quiet' : 'prompt' }));
  }

  lastOwnAlert(understood: string): Alert | undefined {
    return this.ownAlerts.get(understood);
  }

  /** Newest first. */
  alerts(
    most: number,
    { beforeId, watchId, namespace }: { beforeId?: number; watchId?: number; namespace?: string },
  ): Alert[] {
    const older = beforeId === undefined ? undefined : lt(alertRows.id, beforeId);
    const own = watchId === undefined ? undefined : eq(alertRows.watchId, watchId);
    const within =
      namespace === undefined ? undefined : sql`instr(${alertRows.namespace} || '/', ${`${namespace}/`}) = 1`;
    const stored = this.database
      .select()
      .from(alertRows)
      .where(and(older, own, within))
      .orderBy(desc(alertRows.id));
    const held = this.held(
      (each) =>
        each.id < (beforeId ?? each.id + 1) &&
        each.watchId === (watchId ?? each.watchId) &&
        isWithin(each, { namespace }),
    );
    return merged(stored.limit(most).all(), held).reverse().slice(0, most);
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

  private held(isWanted: (alert: Alert) => boolean): Alert[] {
    return [...this.unsaved.alerts.values()].filter(isWanted);
  }

  private send(said: Omit<Alert, 'id' | 'at'>, route: Route): Alert {
    const alert = { ...said, id: this.feed.nextId, at: this.clock.now() };
    this.unsaved.alerts.set(alert.id, alert);
    this.outbox.enqueue(alert, route);
    this.unsaved.save();
    this.feed.publish([alert]);
    this.outbox.flush();
    return alert;
  }

  /** When the clock is set, every standing's times move with it, so that no hold or grace is cut short or drawn out. */
  private followClock(): void {
    const jumpMs = Math.round(this.clock.now() - this.clock.elapsed() - this.clockOffset);
    if (Math.abs(jumpMs) < SECOND) return;
    this.clockOffset += jumpMs;
    for (const watch of this.watches.values()) this.keep(watch, shifted(watch.standing, jumpMs));
  }
}
