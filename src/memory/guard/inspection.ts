import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';
import { warningFor } from './guard.ts';

/** Raise this number when the guard gains rules, so that stored memories are checked again. */
const WORK = 'inspection 1';

/** Flags a stored memory if it fails the guard's present rules. */
export function inspectStored(store: Store, memory: Memory, by: string): void {
  const warning = memory.warning || memory.state === 'ERASED' ? null : warningFor(memory);
  const dismissals = store.sql(`select 1 from reviews where memoryId = ? and kind = 'GUARD' and outcome = 'DISMISS'`);
  if (!warning || dismissals.get(memory.id)) return;
  store.write({ ...memory, warning }, memory);
  store.raise({ kind: 'GUARD', memoryId: memory.id, reason: warning }, by);
}

/** Checks the whole store, once for each version of the rules. */
export async function inspectAll(store: Store): Promise<void> {
  if (store.isDone(WORK)) return;
  const all = store.sql<number>('select seq from memories where warning is null').pluck().all();
  await store.inSlices([...all, null], (seq) => {
    const memory = seq === null ? store.setDone(WORK, true) : store.bySeq(seq);
    if (memory) inspectStored(store, memory, 'guard');
  });
}
