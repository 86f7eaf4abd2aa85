import type { Clock } from '../platform/clock.ts';
import { Listeners } from '../platform/listeners.ts';
import type { Concern } from '../sources/concern.ts';
import type { Found, Source } from '../sources/contract.ts';
import { ActiveIncidents } from './active-incidents.ts';
import { inventoryOf, type KnownThings } from './known-things.ts';
import {
  type FailureReport,
  file,
  type GroupingContext,
  type Incident,
  keyOf,
  LAG_MS,
  type Link,
  subjectAt,
} from './model.ts';
import type { NotedLinks } from './notes.ts';
import type { IncidentStore } from './store.ts';

/** Missing data is neither a failure nor a recovery. */
const isUnknown = ({ kind }: Concern) => kind === 'NO_DATA';

/** An open door or a low battery is not a failure. Neither is smoke, gas or water, so those never join an incident. */
export const isTrouble = (concern: Concern) =>
  concern.subject !== null && (concern.failure !== undefined || concern.powerCut === true) && !isUnknown(concern);

const sightingOf = (
  source: string,
  key: string,
  { name, state, url, kind, severity, failure, powerCut }: Concern,
): FailureReport => ({
  ...{ source, key, name, state, url, isLost: failure === 'lost', isPowerCut: powerCut === true },
  isSerious: severity !== 'NOTICE' && kind !== 'PENDING',
});

/** Keeps the incidents up to date with what the sources say. */
export class Incidents {
  /** `replaces` holds the ids of incidents that were merged into this one. */
  readonly changed = new Listeners<[incident: Incident & { replaces: number[] }]>();
  /** The sources that answered when they were last asked. */
  readonly heard = new Set<string>();
  private readonly activeIncidents: ActiveIncidents;
  private ownersLinks: Link[];
  isStopped = false;

  constructor(
    readonly store: IncidentStore,
    readonly things: KnownThings,
    readonly notes: NotedLinks,
    private readonly clock: Clock,
  ) {
    const recent = store.notEndedBefore(clock.now() - LAG_MS);
    this.activeIncidents = new ActiveIncidents(recent, store.lastId(), (key, most) => store.precedents(key, most));
    this.ownersLinks = store.ownersLinks();
  }

  /** Those under way, and those that have just ended. */
  recent(): Incident[] {
    return this.activeIncidents.incidents;
  }

  /** Other incidents that began at about the same time. */
  beside({ id, startedAt }: Incident): Incident[] {
    const filter = { startedFrom: startedAt - LAG_MS, before: { startedAt: startedAt + LAG_MS, id: 0 } };
    return this.store.list(filter, 20).filter((other) => other.id !== id);
  }

  async take({ name: source, connection }: Source, found: Found<Concern[]> | undefined): Promise<void> {
    if (!found) return void this.heard.delete(source);
    const inventory = found.shortfall && (await inventoryOf(connection));
    const [now, wasHeard] = [this.clock.now(), this.heard.has(source)];
    const present = new Set<string>();
    let hasNews = false;
    this.heard.add(source);
    for (const concern of found.value.filter((each) => isTrouble(each) || isUnknown(each))) {
      const key = concern.subject && keyOf(concern.subject);
      if (!key || present.has(key)) continue;
      present.add(key);
      // If the thing was healthy a moment ago, it has just failed, whatever its backend's clock says.
      const since = concern.since ?? now;
      const from = since > now || (wasHeard && now - since > LAG_MS) ? now : since;
      if (isTrouble(concern))
        hasNews =
          this.activeIncidents.fail(sightingOf(source, key, concern), from, !wasHeard && concern.since === null) ||
          hasNews;
    }
    for (const trouble of this.activeIncidents.open()) {
      if (trouble.source !== source || present.has(trouble.key)) continue;
      // While part of a source is unreachable, only things seen to be healthy count as recovered.
      const thing = inventory?.index.get(subjectAt(trouble.key).id);
      if (found.shortfall && !(thing && inventory?.statusOf(thing).known)) continue;
      this.activeIncidents.recover(trouble, now, !wasHeard);
      hasNews = true;
    }
    if (hasNews) await this.regroup();
  }

  /** Ends the troubles of sources that are no longer configured. */
  dropAllBut(sources: string[]): void {
    for (const trouble of this.activeIncidents.open())
      if (!sources.includes(trouble.source)) this.activeIncidents.recover(trouble, this.clock.now(), true);
  }

  async ownerHasLinked(): Promise<void> {
    this.ownersLinks = this.store.ownersLinks();
    await this.regroup();
  }

  async knowledge(): Promise<Omit<GroupingContext, 'startsBefore'>> {
    const { indexes, dependencies } = await this.things.current();
    const noted = await this.notes.among(indexes);
    // Keep the links of a source that has not answered since start-up.
    const isAbsent = ({ from, to, basis }: Link) =>
      /^(?:HOST|SAME|BACKEND|NOTE)$/.test(basis) && !(dependencies.named(from.key) && dependencies.named(to.key));
    const remembered = this.recent().flatMap(({ links }) => links.filter(isAbsent));
    const told = new Map<string, Link[]>();
    for (const link of [...this.ownersLinks, ...noted, ...remembered]) file(told, link.from.key, link);
    const { unowned, machines } = dependencies;
    return { unowned, machines, linksFrom: (key) => [...dependencies.from(key), ...(told.get(key) ?? [])] };
  }

  async regroup(): Promise<void> {
    const knowledge = await this.knowledge();
    if (this.isStopped) return;
    const { changed, gone } = this.activeIncidents.regroup(knowledge, this.clock.now());
    this.store.save(changed, gone);
    for (const incident of changed.filter(({ isListed }) => isListed)) {
      const isPart = ({ troubles: [first] }: Incident) => incident.troubles.some(({ key }) => key === first?.key);
      this.changed.emit({ ...incident, replaces: gone.filter(isPart).map(({ id }) => id) });
    }
  }
}
