import { SECOND } from '../../platform/clock.ts';
import { pacer } from '../../platform/pacing.ts';
import { untilAborted } from '../../platform/waiting.ts';
import type { Source } from '../../sources/contract.ts';
import type { Item } from '../../things/thing.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import { CONTEXT } from '../dry-run.ts';

const MAX_WAIT_MS = 5 * SECOND;

export type SourcedItem = Item & { source: string };

/** The home's things as they stand, and the sources that listed all of theirs. */
export interface HomeSnapshot {
  items: SourcedItem[];
  sources: string[];
}

export const idOf = ({ thing }: Item) => `${thing.type} ${thing.id}`;

/** A source of things answers any question with its whole inventory beside the answer. */
async function inventoryOf({ connection }: Source, now: number) {
  if (!connection?.fit) return undefined;
  const signal = AbortSignal.timeout(MAX_WAIT_MS);
  const question = { text: 'status', caller: CONTEXT.caller, now, signal, deadline: now + MAX_WAIT_MS };
  // A backend that is down is for health to report, and leaves nothing to compare answers with.
  const found = await untilAborted(connection.ask({ ...question, rehearsal: true }), signal).catch(() => undefined);
  return found?.shortfall ? undefined : (found?.value as Partial<Evaluated> | undefined)?.inventory;
}

export async function snapshotHome(sources: Source[], now: number): Promise<HomeSnapshot> {
  const snapshot: HomeSnapshot = { items: [], sources: [] };
  for (const source of sources) {
    const inventory = await inventoryOf(source, now);
    if (!inventory) continue;
    const pause = pacer();
    snapshot.sources.push(source.name);
    for (const thing of inventory.index.things) {
      snapshot.items.push({ thing, status: inventory.statusOf(thing), source: source.name });
      await pause();
    }
  }
  return snapshot;
}
