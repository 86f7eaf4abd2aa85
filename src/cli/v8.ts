import { executionAsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Collects sooner, compacts, and keeps the young generation from staying at 32 MB: 40 MB less under load.
  '--optimize-for-size',
  // So little survives a request that waking other threads takes longer than collecting alone.
  '--no-parallel-scavenge',
  // Most patterns run rarely, and their machine code would take 4 MB.
  '--regexp-tier-up-ticks=100',
  // This pass takes longer on our large patterns than it ever saves.
  '--no-regexp-peephole-optimization',
  // The same goes for most functions: 3 MB, for about 4% of the time of a question. Hot ones are still optimised.
  '--no-sparkplug',
];

const START_MS = 5000;

const keptAlive: object[] = [];

/** V8's defaults suit a machine with memory to spare. They are changed here, so that every way of starting gets the same. */
export function tuneV8(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  // Once a full collection finds no tick's record alive, `nextTick` is six times slower for good, and HTTP uses it heavily.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}

/** What a server does while it starts is done once, and optimising it would cost 6 MB for good. */
export function optimiseOnlyAfterStart(): void {
  setFlagsFromString('--no-opt');
  setTimeout(() => setFlagsFromString('--opt'), START_MS).unref();
}
