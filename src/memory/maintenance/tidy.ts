import { DAY, MINUTE } from '../../platform/clock.ts';
import { Mutex } from '../../platform/mutex.ts';
import type { Scheduler } from '../../scheduler/scheduler.ts';
import { erase } from '../erasing/erasing.ts';
import { isOpen } from '../model.ts';
import { setAgainst } from '../review/contradictions.ts';
import type { Store } from '../store/store.ts';
import { hide } from '../writing/states.ts';
import type { Chore, TidyInput } from './chores.ts';
import { type Effect, newRun, type Run, record, step } from './runs.ts';
import type { StoreFile } from './store-file.ts';

const REASONS = {
  EXPIRE: 'It expired.',
  AGE: 'It grew old unused.',
  STALE: 'It matters, and has not been used for long. Does it still hold?',
  DUPLICATE: 'They share four words in five.',
};

function perform(store: Store, { what, id, version, otherId, difference }: Chore, by: string): Effect[] {
  const memory = store.byId(id);
  if (memory?.version !== version || (otherId && store.byId(otherId)?.state === 'ERASED')) return [];
  if (what === 'ERASE') return erase(store, id, by).map((erased) => ({ id: erased, what: 'ERASED' }));
  if (what === 'EXPIRE' || what === 'AGE') {
    hide(store, memory, { state: 'ARCHIVED' }, { action: 'ARCHIVE', by, reason: REASONS[what] });
    return [{ id, what: 'ARCHIVED' }];
  }
  if (what === 'CONTRADICTION') {
    const other = store.byId(otherId ?? '');
    if (!other || !difference || !isOpen(other)) return [];
    setAgainst(store, memory, other, difference, by);
    return [id, other.id].map((side) => ({ id: side, what: 'CONTESTED' }));
  }
  store.raise({ kind: what, memoryId: id, otherId, reason: REASONS[what] }, by);
  return [{ id, what: 'RAISED' }];
}

/** Schedules the nightly tidy, and returns the way to run it now. The worker finds the chores; the changes are made here. */
export function scheduleTidy(
  scheduler: Scheduler,
  store: Store,
  storeFile: StoreFile,
  archiveAfterDays: number | undefined,
) {
  let asked = { dryRun: false };
  let current = { run: newRun('TIDY', 0), dryRun: false };
  const lock = new Mutex();
  const job = scheduler.add<Run>({
    name: 'memory_tidy',
    worker: 'tidy',
    everyMs: DAY,
    timeoutMs: 10 * MINUTE,
    input(): TidyInput {
      current = { run: newRun('TIDY', store.clock.now()), ...asked };
      asked = { dryRun: false };
      return { path: store.db.name, now: store.trustedNow(), archiveAfterDays };
    },
    handlers: {
      perform(chores: Chore[]) {
        const { run, dryRun } = current;
        return step(store, run, dryRun, chores, (chore) => perform(store, chore, run.id));
      },
      async finish() {
        const { run, dryRun } = current;
        if (dryRun) return run;
        await record(store, run);
        await storeFile.scrubIfDue();
        return run;
      },
    },
  });
  // One at a time, since the scheduler would let a preview and a real run share one worker.
  return (dryRun: boolean): Promise<Run> =>
    lock.run(() => {
      asked = { dryRun };
      return job.run();
    });
}
