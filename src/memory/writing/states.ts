import { refusal } from '../../platform/problem.ts';
import type { State } from '../enums.ts';
import { isOpen, type Memory, RULES } from '../model.ts';
import type { Stamp, Store } from '../store/store.ts';

const DISPUTES = `settledAt is null and kind in ('CONTRADICTION', 'UPDATE')`;

/** Makes a contested memory current again once no open dispute involves it. */
export function uncontest(store: Store, id: string | null, by: string): void {
  const memory = id === null ? undefined : store.byId(id);
  if (memory?.state !== 'CONTESTED') return;
  if (store.sql(`select 1 from reviews where ${DISPUTES} and (memoryId = @id or otherId = @id)`).get({ id })) return;
  store.revise(memory, { state: 'CURRENT' }, { action: 'SETTLE', by, reason: 'Nothing contests it any longer.' });
}

/** Takes a memory out of default search, and closes its open reviews, except guard findings. */
export function hide(store: Store, memory: Memory, changes: Partial<Memory> & { state: State }, stamp: Stamp): Memory {
  const hidden = store.revise(memory, changes, stamp);
  const lapsed = store
    .sql<{ memoryId: string; otherId: string | null }>(`update reviews set settledAt = @now, outcome = 'LAPSED'
      where settledAt is null and (memoryId = @id or otherId = @id) and (kind != 'GUARD' or @withheld)
      returning memoryId, otherId`)
    .all({ id: memory.id, now: store.clock.now(), withheld: hidden.withheld });
  for (const { memoryId, otherId } of lapsed) uncontest(store, memoryId === memory.id ? otherId : memoryId, stamp.by);
  return hidden;
}

export function supersede(store: Store, loser: Memory, winner: Memory | undefined, at: number, stamp: Stamp): Memory {
  if (winner) store.link(winner, 'SUPERSEDES', loser);
  const validTo = Math.max(loser.validFrom, Math.min(at, loser.validTo ?? at));
  if (isOpen(loser)) return hide(store, loser, { state: 'SUPERSEDED', validTo }, stamp);
  return validTo === loser.validTo ? loser : store.revise(loser, { validTo }, stamp);
}

export const contest = (store: Store, memory: Memory, stamp: Stamp, changes: Partial<Memory> = {}) =>
  memory.state === 'CONTESTED' && !changes.confidence
    ? memory
    : store.revise(memory, { ...changes, state: 'CONTESTED' }, stamp);

/** The open memory, other than this one, that has its identity. */
export const holderOf = (store: Store, { id, identity }: Pick<Memory, 'id' | 'identity'>) =>
  store
    .sql<Memory>(`select * from memories where identity = ? and id != ? and state in ('CURRENT', 'CONTESTED')`)
    .get(identity, id);

export function refuseIfTaken(store: Store, memory: Memory): void {
  const holder = holderOf(store, memory);
  if (!holder) return;
  const what = RULES[memory.kind].named ? `${memory.kind.toLowerCase()} "${holder.name}"` : 'same memory';
  throw refusal(
    `The ${what} is already in ${holder.namespace}, as ${holder.id}.`,
    'Edit that one, or forget it first.',
  );
}
