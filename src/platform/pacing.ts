import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** For long loops: awaiting the result lets other requests in once a slice of time is used up. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    since = performance.now();
  };
}
