import { isDeepStrictEqual } from 'node:util';
import { HOUR, MINUTE } from '../platform/clock.ts';
import { grouped } from './grouping.ts';
import { type FailureReport, type Group, type GroupingContext, type Incident, LAG_MS, type Trouble } from './model.ts';
import { ON_BATTERY_MS } from './timing.ts';

/** A thing that fails again this soon counts as never having recovered. */
const RELAPSE_MS = 3 * MINUTE;
const UNSTEADY = { troubles: 2, withinMs: 2 * HOUR };
const MOST_PRECEDENTS = 12;

export interface Precedent {
  from: number;
  isUnsteady: boolean;
  /** No other thing failed along with it. */
  wasAlone: boolean;
  /** Its incident had a likely cause. */
  wasExplained: boolean;
}

export const precedentOf = ({ troubles, causeKey }: Group) => ({
  wasAlone: troubles.length === 1,
  wasExplained: causeKey !== null,
});

/** The incidents that can still change: those under way, and those that have just ended. It does no I/O. */
export class ActiveIncidents {
  incidents: Incident[];
  private troubles: Trouble[];
  /** Troubles of closed incidents that overlapped an active one, and so still count when naming its cause. */
  private over: Trouble[] = [];
  private readonly incidentOf = new WeakMap<Trouble, number>();
  private readonly pasts = new Map<string, Precedent[]>();

  /** `stored` gives a thing's earlier troubles, oldest first. */
  constructor(
    recent: Incident[],
    private lastId: number,
    private readonly stored: (key: string, most: number) => Precedent[],
  ) {
    this.incidents = recent;
    this.troubles = recent.flatMap(({ id, troubles }) =>
      troubles.map((each) => {
        const trouble = { ...each };
        this.incidentOf.set(trouble, id);
        return trouble;
      }),
    );
  }

  open(): Trouble[] {
    return this.troubles.filter(({ to }) => to === null);
  }

  /** Records a failure, and returns whether anything changed. */
  fail(sighting: FailureReport, from: number, beganUnseen = false): boolean {
    const known = this.troubles.findLast(({ key, to }) => key === sighting.key && from - (to ?? from) <= RELAPSE_MS);
    if (known) {
      const before = { ...known };
      Object.assign(known, sighting, {
        ...{ to: null, relapses: known.relapses + Number(known.to !== null) },
        // A serious trouble stays serious when a milder report follows.
        ...(known.isSerious && !sighting.isSerious && { isSerious: true, state: known.state }),
        isLost: known.isLost || sighting.isLost,
      });
      return !isDeepStrictEqual(before, known);
    }
    const past = this.pastOf(sighting.key);
    const isUnsteady =
      past.filter((each) => each.wasAlone && from - each.from <= UNSTEADY.withinMs).length >= UNSTEADY.troubles;
    this.troubles.push({ ...sighting, from, to: null, relapses: 0, isUnsteady, beganUnseen });
    this.pasts.set(sighting.key, [
      ...past.slice(1 - MOST_PRECEDENTS),
      { from, isUnsteady, wasAlone: true, wasExplained: false },
    ]);
    return true;
  }

  recover(trouble: Trouble, at: number, endedUnseen = false): void {
    Object.assign(trouble, { to: Math.max(at, trouble.from), endedUnseen });
  }

  /** Groups the troubles again. `gone` lists the incidents that were merged into another. */
  regroup(knowledge: Omit<GroupingContext, 'startsBefore'>, now: number): { changed: Incident[]; gone: Incident[] } {
    const before = new Map(this.incidents.map((incident) => [incident.id, incident]));
    const startsBefore = ({ key, from }: Trouble) =>
      this.pastOf(key).flatMap((each) =>
        each.from < from - LAG_MS && !each.isUnsteady && !each.wasExplained ? each.from : [],
      );
    const groups = grouped(this.troubles, this.over, { ...knowledge, startsBefore }, now);
    const [taken, changed] = [new Set<number>(), [] as Incident[]];
    // When one is split, its larger part keeps the id.
    const incidents = groups
      .sort((one, other) => other.troubles.length - one.troubles.length)
      .map((group): Incident => {
        const ids = group.troubles.flatMap((each) => this.incidentOf.get(each) ?? []).filter((id) => !taken.has(id));
        const id = ids.length > 0 ? Math.min(...ids) : ++this.lastId;
        const troubles = group.troubles.map((each) => ({ ...each }));
        const incident = {
          ...{ ...group, id, troubles, startedAt: Math.min(...troubles.map(({ from }) => from)) },
          endedAt: troubles.some(({ to }) => to === null) ? null : Math.max(...troubles.map(({ to }) => to ?? 0)),
          isListed: troubles.length > 1 || troubles.some(({ isSerious }) => isSerious),
        };
        taken.add(id);
        for (const trouble of group.troubles) {
          this.incidentOf.set(trouble, id);
          const precedent = this.pastOf(trouble.key).findLast(({ from }) => from === trouble.from);
          Object.assign(precedent ?? {}, precedentOf(group));
        }
        if (!isDeepStrictEqual(incident, before.get(id))) changed.push(incident);
        return incident;
      });
    this.incidents = incidents.filter(({ endedAt }) => endedAt === null || now - endedAt <= LAG_MS);
    const kept = new Set(this.incidents.map(({ id }) => id));
    const isKept = (trouble: Trouble) => kept.has(this.incidentOf.get(trouble) ?? 0);
    const closed = [...this.over, ...this.troubles.filter((trouble) => !isKept(trouble))];
    this.troubles = this.troubles.filter(isKept);
    this.over = closed.filter((each) => this.troubles.some(({ from }) => Math.abs(from - each.from) <= ON_BATTERY_MS));
    return { changed, gone: [...before.values()].filter(({ id }) => !taken.has(id)) };
  }

  private pastOf(key: string): Precedent[] {
    if (!this.pasts.has(key)) this.pasts.set(key, this.stored(key, MOST_PRECEDENTS));
    return this.pasts.get(key) ?? [];
  }
}
