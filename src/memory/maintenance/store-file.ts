import { dirname } from 'node:path';
import { DAY, MINUTE } from '../../platform/clock.ts';
import type { ModuleContext } from '../../platform/module.ts';
import { Problem, type ProblemDetails, refusal, toProblem } from '../../platform/problem.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import { scheduler } from '../../scheduler/index.ts';
import { runWorker } from '../../scheduler/run-worker.ts';
import { applyStubs, recordedStubs } from '../erasing/erasures.ts';
import type { Store } from '../store/store.ts';
import type { Restoring, RewriteInput } from './rewriting.ts';
import { listSnapshots, nameBeforeRestore, type Snapshot, type SnapshotInput, unusedName } from './snapshots.ts';

const isProblem = (outcome: unknown): outcome is ProblemDetails =>
  typeof outcome === 'object' && !Array.isArray(outcome);

export type StoreFile = ReturnType<typeof maintainFile>;

/** Looks after the store's file, in workers: the daily snapshot, a restore from one, and the scrub after an erasure. */
export function maintainFile(store: Store, { clock, locale, log, serving, use, onStop }: ModuleContext<unknown>) {
  const path = store.db.name;
  const today = () => localTime(clock.now(), locale.zone).toFormat('yyyy-MM-dd');
  const daily = { name: 'memory_snapshot', worker: 'memory-snapshot', everyMs: DAY, timeoutMs: 10 * MINUTE } as const;
  let scrubbedMeanwhile = false;
  const { run: take } = use(scheduler).add<Snapshot>({
    ...daily,
    input(): SnapshotInput {
      scrubbedMeanwhile = false;
      return {
        path,
        name: unusedName(
          today(),
          listSnapshots(path).map(({ name }) => name),
        ),
        trustedNow: store.trustedNow(),
      };
    },
    // A snapshot that was being written during a purge may hold the erased text, so scrub again.
    handlers: { taken: () => scrubbedMeanwhile && scrub() },
  });
  const stopping = new AbortController();
  onStop(() => {
    stopping.abort(
      new Problem('UNREACHABLE', 'Hearthgraph stopped before this was finished.', 'Repeat it once it is back.'),
    );
    return store.inTurn(() => {});
  });

  /** Bypasses the scheduler's queue, where the tidy may be waiting for this write lock, which would deadlock. */
  async function rewrite<Result extends number | string[]>(restoring?: Restoring): Promise<Result> {
    const input = (): RewriteInput => ({ path, now: clock.now(), trustedNow: store.trustedNow(), restoring });
    const job = { ...daily, name: 'memory_rewrite', worker: 'memory-rewrite', input } as const;
    const outcome = (await runWorker(job, log, stopping.signal)) as Result | ProblemDetails;
    if (!isProblem(outcome)) return outcome;
    throw new Problem(outcome.code, outcome.message, outcome.fix);
  }

  function restore(name: string): Promise<number> {
    const names = listSnapshots(path).map((snapshot) => snapshot.name);
    if (!names.includes(name))
      throw refusal(
        'There is no such snapshot.',
        names.length > 0 ? `Choose from ${names.join(', ')}.` : 'None has been taken yet.',
      );
    return rewrite<number>({ name, keepAs: nameBeforeRestore(today(), names) }).finally(() => store.replaced.emit());
  }

  /** Resolves to the copies that could not be cleaned. */
  const scrub = () =>
    store.inTurn(async () => {
      scrubbedMeanwhile = true;
      const left = await rewrite<string[]>();
      if (left.length === 0) store.setDone('scrub', true);
      return left;
    });

  /** Makes up for a scrub that was interrupted, or could not clean everything. */
  async function scrubIfDue(): Promise<void> {
    if (store.isDone('scrub')) return;
    const hasStubs = () => store.sql(`select 1 from memories where state = 'ERASED'`).get() !== undefined;
    if (await store.inTurn(() => hasStubs() || store.setDone('scrub', true))) await scrub();
  }

  // A store that starts empty must still know what was erased.
  if (store.isEmpty) applyStubs(store, recordedStubs(dirname(path)));
  if (serving) scrubIfDue().catch((error) => stopping.signal.aborted || log.warn(toProblem(error).text));

  return { take, restore: (name: string) => store.inTurn(() => restore(name)), scrub, scrubIfDue };
}
