import { DAY, MINUTE } from '../platform/clock.ts';
import type { ModuleContext } from '../platform/module.ts';
import { Problem, type ProblemDetails } from '../platform/problem.ts';
import { localTime } from '../platform/text/phrasing.ts';
import { scheduler } from '../scheduler/index.ts';
import { runWorker } from '../scheduler/run-worker.ts';
import { refusal } from './model.ts';
import type { Restoring, RewriteInput } from './rewriting.ts';
import { listSnapshots, nameBeforeRestore, type Snapshot } from './snapshots.ts';
import type { Store } from './store.ts';

export type Keeper = ReturnType<typeof keepFile>;

/** Looks after the store's file, in workers: the daily snapshot, a restore from one, and the scrub after an erasure. */
export function keepFile(store: Store, { clock, locale, log, use, onStop }: ModuleContext<unknown>) {
  const path = store.db.name;
  const today = () => localTime(clock.now(), locale.zone).toFormat('yyyy-MM-dd');
  const daily = { name: 'memory_snapshot', worker: 'memory-snapshot', everyMs: DAY, timeoutMs: 10 * MINUTE };
  const { run: take } = use(scheduler).add<Snapshot>({ ...daily, input: () => ({ path, name: today() }) });
  const stopping = new AbortController();
  onStop(() => {
    stopping.abort(
      new Problem('UNREACHABLE', 'Hearthgraph stopped before this was finished.', 'Repeat it once it is back.'),
    );
    return store.inTurn(() => {});
  });

  /** Not by the scheduler's queue, in which the tidy may be waiting for this very turn. */
  async function rewrite(restoring?: Restoring): Promise<number> {
    const input = (): RewriteInput => ({ path, now: clock.now(), restoring });
    const job = { ...daily, name: 'memory_rewrite', worker: 'memory-rewrite', input };
    const outcome = (await runWorker(job, log, stopping.signal)) as number | ProblemDetails;
    if (typeof outcome === 'number') return outcome;
    throw new Problem(outcome.code, outcome.message, outcome.fix);
  }

  function restore(name: string): Promise<number> {
    const names = listSnapshots(path).map((snapshot) => snapshot.name);
    if (!names.includes(name))
      throw refusal(
        'There is no such snapshot.',
        names.length > 0 ? `Choose from ${names.join(', ')}.` : 'None has been taken yet.',
      );
    return rewrite({ name, keepAs: nameBeforeRestore(today(), names) }).finally(() => store.replaced.emit());
  }

  return {
    take,
    restore: (name: string) => store.inTurn(() => restore(name)),
    scrub: () => store.inTurn(() => rewrite()),
  };
}
