import { OPERATOR } from '../platform/caller.ts';
import { type Clock, SECOND } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import { type Problem, tooSlow, toProblem } from '../platform/problem.ts';
import { within } from '../platform/waiting.ts';
import type { Source } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { type ThingConnection, thingsOf } from '../things/connection.ts';
import type { Inventory } from '../things/inventory.ts';
import { Matching } from './matching.ts';

const LINKED_TYPES = ['Monitor', 'Container', 'Host'];

/** One source that hangs must not hold up what the others say. */
const MAX_WAIT_MS = 1.5 * SECOND;

/** One source's things. If there is a problem, they may be out of date. */
export interface View {
  inventory?: Inventory;
  problem?: Problem;
  isCurrent: boolean;
}

export interface Linked {
  /** By entity type. A source that is off has none. */
  views: Map<string, View>;
  matching: Matching;
}

/** Monitors, containers and hosts, as their sources have them now, matched with each other. */
export class Links {
  private latest?: { indexes: unknown[]; matching: Matching };

  constructor(
    private readonly sources: SourceSet,
    private readonly clock: Clock,
  ) {}

  /** Whether another source could have something to add on such a thing. */
  covers(subject: SubjectRef): boolean {
    return LINKED_TYPES.includes(subject.type) && LINKED_TYPES.filter((type) => this.sourceOf(type)).length > 1;
  }

  async current(): Promise<Linked> {
    const views = new Map<string, View>();
    await Promise.all(
      LINKED_TYPES.map(async (type) => {
        const source = this.sourceOf(type);
        if (source) views.set(type, await this.viewOf(source));
      }),
    );
    const indexes = LINKED_TYPES.map((type) => views.get(type)?.inventory?.index);
    if (!this.latest?.indexes.every((index, at) => index === indexes[at])) {
      const things = (at: number) => indexes[at]?.things.filter(({ type }) => type === LINKED_TYPES[at]) ?? [];
      this.latest = { indexes, matching: new Matching(things(0), things(1), things(2)) };
    }
    return { views, matching: this.latest.matching };
  }

  private sourceOf(type: string): Source | undefined {
    return this.sources.list().find(({ things, connection }) => things?.includes(type) && thingsOf(connection).past);
  }

  private async viewOf({ label, connection }: Source): Promise<View> {
    const thingConnection = connection as unknown as ThingConnection;
    const now = this.clock.now();
    const question = { text: '', caller: OPERATOR, now, deadline: now + MAX_WAIT_MS, rehearsal: false };
    try {
      const late = () => tooSlow(label);
      const inventory = await within(MAX_WAIT_MS, late, (signal) => thingConnection.thingsNow({ ...question, signal }));
      return { inventory, problem: inventory.shortfall, isCurrent: true };
    } catch (error) {
      return { inventory: await thingConnection.things(), problem: toProblem(error), isCurrent: false };
    }
  }
}
