import { setImmediate as nextTurn } from 'node:timers/promises';

/** Few enough to take a few milliseconds, even on a first run and with the journal's writing. */
const SLICE = 150;

/** Yields one slice of a long list in each turn of the event loop. A short list is yielded at once. */
export async function* inSlices<T>(all: T[]): AsyncGenerator<T[]> {
  for (let at = 0; at < all.length; at += SLICE) {
    if (all.length > SLICE) await nextTurn();
    yield all.slice(at, at + SLICE);
  }
}
