import { DAY } from '../../platform/clock.ts';
import { isLive, isOpen, type Memory, RULES, retrievability, TRASH_KEPT_MS } from '../model.ts';
import { contradicted } from '../review/contradictions.ts';
import { nearDuplicates } from '../review/similarity.ts';
import type { Difference } from '../review/statements.ts';
import type { Store } from '../store/store.ts';
import { systemViewer } from '../store/viewer.ts';

/** People work through the review queue, so one night adds only this many items. */
const MOST_RAISED = 20;
const MOST_COMPARED = 5000;
const STALE_BELOW = 0.25;
const PINNED_STALE_MS = 365 * DAY;
const IMPORTANT_ABOVE = 0.9;

export interface TidyInput {
  path: string;
  now: number;
  archiveAfterDays: number | undefined;
}

export interface Chore {
  what: 'EXPIRE' | 'AGE' | 'ERASE' | 'STALE' | 'DUPLICATE' | 'CONTRADICTION';
  id: string;
  /** The version that was looked at. If there is a newer one, the chore is left for another night. */
  version: number;
  otherId?: string;
  difference?: Difference;
}

/** Important means pinned, confirmed, or a fact that a person stated. */
function isStale(memory: Memory, now: number): boolean {
  if (!RULES[memory.kind].statement || memory.state !== 'CURRENT') return false;
  if (memory.pinned) return now - (memory.lastUsedAt ?? memory.recordedAt) > PINNED_STALE_MS;
  const important = memory.confidence > IMPORTANT_ABOVE || (memory.kind === 'FACT' && memory.origin === 'USER');
  return important && retrievability(memory, now) < STALE_BELOW;
}

function dueFor(
  memory: Memory,
  { now, archiveAfterDays = Number.POSITIVE_INFINITY }: TidyInput,
): Chore['what'] | undefined {
  if (memory.state === 'TRASHED') return now - memory.changedAt >= TRASH_KEPT_MS ? 'ERASE' : undefined;
  if (!isOpen(memory)) return undefined;
  if (memory.expiresAt !== null && memory.expiresAt <= now) return 'EXPIRE';
  const unused = RULES[memory.kind].passing && !memory.pinned && memory.lastUsedAt === null;
  if (unused && now - memory.occurredAt > archiveAfterDays * DAY) return 'AGE';
  return isStale(memory, now) ? 'STALE' : undefined;
}

/** What the nightly tidy should do. It only reads, and runs in a worker. */
export function findChores(store: Store, input: TidyInput): Chore[] {
  const chores: Chore[] = [];
  const raised = { STALE: 0, DUPLICATE: 0 };
  const paired = new Set<string>();
  let compared = 0;
  for (const seq of store.sql<number>('select seq from memories order by seq desc').pluck().all()) {
    const memory = store.bySeq(seq);
    if (!memory) continue;
    const { id, version } = memory;
    const what = dueFor(memory, input);
    const isNews =
      what !== 'STALE' || (!store.wasRaised({ kind: what, memoryId: id, reason: '' }) && raised.STALE++ < MOST_RAISED);
    if (what && isNews) chores.push({ what, id, version });
    if (
      what ||
      memory.digest === null ||
      !isLive(memory, input.now) ||
      raised.DUPLICATE >= MOST_RAISED ||
      compared++ >= MOST_COMPARED
    )
      continue;
    const conflict = contradicted(store, memory, input.now).find(({ other }) => !paired.has(other.id));
    const other =
      conflict?.other ??
      nearDuplicates(store, systemViewer('tidy'), memory).find(
        (each) =>
          !paired.has(each.id) && !store.wasRaised({ kind: 'DUPLICATE', memoryId: id, otherId: each.id, reason: '' }),
      );
    if (!other) continue;
    paired.add(id);
    raised.DUPLICATE++;
    chores.push({
      what: conflict ? 'CONTRADICTION' : 'DUPLICATE',
      id,
      version,
      otherId: other.id,
      difference: conflict?.difference,
    });
  }
  return chores;
}
