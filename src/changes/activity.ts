import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../platform/clock.ts';
import type { ChangesService } from './service.ts';

const DONE = { done: true, value: undefined } as const;

/**
 * Yields the source's name when it has activity, at most once a second. A generator could not be closed while it waits.
 */
export function followActivity(activity: ChangesService['activity'], source: string): AsyncIterableIterator<string> {
  let [isDue, isClosed] = [false, false];
  let wake = () => {};
  let rest = Promise.resolve();
  const stop = activity.add((name) => {
    if (name !== source) return;
    isDue = true;
    wake();
  });
  const iterator: AsyncIterableIterator<string> = {
    async next() {
      await rest;
      if (!isDue && !isClosed)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      if (isClosed) return DONE;
      isDue = false;
      rest = delay(SECOND, undefined, { ref: false });
      return { done: false, value: source };
    },
    async return() {
      isClosed = true;
      stop();
      wake();
      return DONE;
    },
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}
