import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 8;

/** Runs work to its end, and lets other requests in, where it yields, whenever it has held the thread for a while. */
export async function paced<Result>(work: Generator<void, Result>): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    await nextTurn();
    since = performance.now();
  }
}
