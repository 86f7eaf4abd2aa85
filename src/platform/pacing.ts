import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

let queue = Promise.resolve();
/** Resumes one paused task in each turn of the event loop. Resuming fifty at once would block it for fifty slices. */
export function ownTurn(): Promise<void> {
  queue = queue.then(() => setImmediate());
  return queue;
}

/** For long loops: awaiting the result lets other requests in once a slice of time is used up. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await ownTurn();
    since = performance.now();
  };
}

/** The same for work that is written as a generator: it is paused where it yields. */
export async function paced<Result>(work: Generator<void, Result>): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    await ownTurn();
    since = performance.now();
  }
}
