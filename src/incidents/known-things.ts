import { nameWords } from '../language/tagging/tokens.ts';
import { paced } from '../platform/pacing.ts';
import type { Connection } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { thingsOf } from '../things/connection.ts';
import type { Inventory } from '../things/inventory.ts';
import type { ThingIndex } from '../things/selection/thing-index.ts';
import type { Thing } from '../things/thing.ts';
import { Dependencies } from './dependencies.ts';
import { keyOf, type Named } from './model.ts';

export const namedOf = (thing: Thing): Named => ({ key: keyOf(thing), name: thing.name });

export const inventoryOf = async (connection: Connection | undefined) => thingsOf(connection).things?.();

/** The things with exactly this name, or else the single thing or device that matches it. */
export function thingsCalled(indexes: ThingIndex[], name: string): Named[] {
  const words = nameWords(name);
  const all = indexes.flatMap((index) => {
    const own = words.filter((word) => !index.kindWords.has(word));
    const isExact = (each: string[]) => each.join() === words.join() || each.join() === own.join();
    return index.lookUp(words).map((thing) => ({
      thing,
      isExact: index.namesOf(thing).some(isExact),
      isCalled: own.some((word) => thing.device || index.isCalled(thing, word)),
    }));
  });
  const exact = all.filter(({ isExact }) => isExact);
  const near = all.filter(({ isCalled }) => isCalled);
  const isOne = new Set(near.map(({ thing }) => thing.device ?? thing.name.toLowerCase())).size === 1;
  return (exact.length > 0 ? exact : isOne ? near : []).map(({ thing }) => namedOf(thing));
}

/** Every source's things as last seen, and what the backends show of their dependencies. */
export class KnownThings {
  private latest?: { indexes: ThingIndex[]; dependencies: Promise<Dependencies> };

  constructor(private readonly sources: SourceSet) {}

  async inventories(): Promise<Map<string, Inventory>> {
    const all = new Map<string, Inventory>();
    for (const { name, connection } of this.sources.list()) {
      const inventory = connection?.concerns && (await inventoryOf(connection));
      if (inventory) all.set(name, inventory);
    }
    return all;
  }

  /** `indexes` is the same array until some source's things change. */
  async current(): Promise<{ indexes: ThingIndex[]; dependencies: Dependencies }> {
    const inventories = [...(await this.inventories())];
    const indexes = inventories.map(([, { index }]) => index);
    if (
      indexes.length !== this.latest?.indexes.length ||
      indexes.some((index, at) => index !== this.latest?.indexes[at])
    ) {
      const things = new Map(inventories.map(([source, { index }]) => [source, index.things]));
      this.latest = { indexes, dependencies: paced(Dependencies.of(things)) };
    }
    const { latest } = this;
    return { indexes: latest.indexes, dependencies: await latest.dependencies };
  }
}
