import { and, desc, eq, gte, inArray, isNull, lt, max, or } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage/storage.ts';
import { type Precedent, precedentOf } from './active-incidents.ts';
import type { Incident, Link } from './model.ts';
import { dependencyRows, incidentRows, memberRows } from './tables.ts';

const PRUNE_BATCH = 200;

/** Every part that is given must match. */
export interface IncidentFilter {
  /** Only incidents that were under way at or after this time. */
  from?: number;
  startedFrom?: number;
  /** Only incidents listed after this one. */
  before?: Pick<Incident, 'startedAt' | 'id'>;
  /** Only incidents that involve one of these things. */
  keys?: string[];
}

const newestFirst = (one: Pick<Incident, 'startedAt' | 'id'>, other: Incident) =>
  other.startedAt - one.startedAt || other.id - one.id;

const matches = (incident: Incident, { from, startedFrom, before, keys }: IncidentFilter) =>
  incident.isListed &&
  (incident.endedAt ?? Infinity) >= (from ?? 0) &&
  incident.startedAt >= (startedFrom ?? 0) &&
  (!before || newestFirst(before, incident) < 0) &&
  (!keys || incident.troubles.some(({ key }) => keys.includes(key)));

/** Stores incidents, and the links that the owner has set. Failed writes are served from memory until they succeed. */
export class IncidentStore {
  /** Null marks an incident to delete. */
  private readonly unsaved = new Map<number, Incident | null>();
  private isRefused = false;
  /** Cached until the next change, since building the query takes longer than the rest of an answer. */
  private readonly lists = new LRUCache<string, Incident[]>({ max: 20 });

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  lastId(): number {
    return (
      this.database
        .select({ id: max(incidentRows.id) })
        .from(incidentRows)
        .get()?.id ?? 0
    );
  }

  /** Includes unlisted incidents. */
  notEndedBefore(at: number): Incident[] {
    const { endedAt } = incidentRows;
    return this.database
      .select()
      .from(incidentRows)
      .where(or(isNull(endedAt), gte(endedAt, at)))
      .all();
  }

  /** Newest first. */
  list(filter: IncidentFilter, most: number): Incident[] {
    const key = JSON.stringify([filter, most]);
    const found = this.lists.get(key) ?? this.find(filter, most);
    this.lists.set(key, found);
    return found;
  }

  private find(filter: IncidentFilter, most: number): Incident[] {
    const { from, startedFrom, before, keys } = filter;
    const { id, startedAt, endedAt, isListed } = incidentRows;
    const having =
      keys && this.database.select({ id: memberRows.incidentId }).from(memberRows).where(inArray(memberRows.key, keys));
    const stored = this.database
      .select()
      .from(incidentRows)
      .where(
        and(
          eq(isListed, true),
          from === undefined ? undefined : or(isNull(endedAt), gte(endedAt, from)),
          startedFrom === undefined ? undefined : gte(startedAt, startedFrom),
          before && or(lt(startedAt, before.startedAt), and(eq(startedAt, before.startedAt), lt(id, before.id))),
          having && inArray(id, having),
        ),
      )
      .orderBy(desc(startedAt), desc(id))
      .limit(most + this.unsaved.size)
      .all();
    const held = [...this.unsaved.values()].flatMap((each) => (each && matches(each, filter) ? each : []));
    return [...stored.filter((each) => !this.unsaved.has(each.id)), ...held].sort(newestFirst).slice(0, most);
  }

  /** Oldest first. If storage is damaged, only these precedents are lost. The fault is reported elsewhere. */
  precedents(key: string, most: number): Precedent[] {
    try {
      const rows = this.database.select().from(memberRows).where(eq(memberRows.key, key));
      return rows.orderBy(desc(memberRows.from)).limit(most).all().reverse();
    } catch {
      return [];
    }
  }

  save(changed: Incident[], gone: Incident[]): void {
    for (const { id } of gone) this.unsaved.set(id, null);
    for (const incident of changed) this.unsaved.set(incident.id, incident);
    if (this.unsaved.size === 0) return;
    this.lists.clear();
    try {
      this.database.transaction(() => {
        for (const [id, incident] of this.unsaved) this.write(id, incident);
      });
      this.unsaved.clear();
      this.isRefused = false;
    } catch (error) {
      if (!this.isRefused) this.log.error({ err: error }, 'Incidents could not be stored. Check DATA_DIR.');
      this.isRefused = true;
    }
  }

  prune(before: number): void {
    const { id, endedAt } = incidentRows;
    const old = this.database.select({ id }).from(incidentRows).where(lt(endedAt, before)).limit(PRUNE_BATCH).all();
    if (old.length === 0) return;
    this.lists.clear();
    this.database.transaction(() => old.map((each) => this.write(each.id, null)));
  }

  ownersLinks(): Link[] {
    return this.database
      .select()
      .from(dependencyRows)
      .all()
      .map(({ fromKey, fromName, toKey, toName }) => ({
        ...{ from: { key: fromKey, name: fromName }, to: { key: toKey, name: toName } },
        basis: 'OWNER',
      }));
  }

  link({ from, to }: Pick<Link, 'from' | 'to'>): void {
    const row = { fromKey: from.key, fromName: from.name, toKey: to.key, toName: to.name };
    this.database.insert(dependencyRows).values(row).onConflictDoNothing().run();
  }

  /** Returns whether there was such a link. */
  unlink(fromKey: string, toKey: string): boolean {
    const which = and(eq(dependencyRows.fromKey, fromKey), eq(dependencyRows.toKey, toKey));
    return this.database.delete(dependencyRows).where(which).run().changes > 0;
  }

  private write(incidentId: number, incident: Incident | null): void {
    this.database.delete(incidentRows).where(eq(incidentRows.id, incidentId)).run();
    if (!incident) return;
    this.database.insert(incidentRows).values(incident).run();
    const members = incident.troubles.map(({ key, from, isUnsteady }) => ({
      incidentId,
      key,
      from,
      isUnsteady,
      ...precedentOf(incident),
    }));
    this.database.insert(memberRows).values(members).run();
  }
}
