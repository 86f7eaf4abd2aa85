import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { SECOND } from '../../../platform/clock.ts';
import { Mutex } from '../../../platform/mutex.ts';
import { packagePath } from '../../../platform/package.ts';
import type { Listing } from './opml.ts';
import type { readFeed } from './stories.ts';

const MAX_WAIT_MS = 20 * SECOND;
/** Long enough for one round of fetches. The worker's memory is then given back. */
const IDLE_MS = 5 * SECOND;
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 4 };

interface Results {
  feed: ReturnType<typeof readFeed>;
  opml: Listing;
}

export interface ParseTask {
  kind: keyof Results;
  bytes: Uint8Array;
  /** As the server named it. */
  charset?: string;
}

const lock = new Mutex();
let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
}

/**
 * Parses in a worker, since the libraries would block the event loop. Undefined if the file exceeds the worker's
 * limits.
 */
export async function parse<Kind extends keyof Results>(
  task: ParseTask & { kind: Kind },
): Promise<Results[Kind] | undefined> {
  const release = await lock.acquire();
  clearTimeout(idle);
  try {
    worker ??= new Worker(packagePath('dist/jobs/feeds.js'), { resourceLimits: RESOURCE_LIMITS, execArgv: [] });
    worker.ref();
    worker.postMessage(task);
    const [result] = await once(worker, 'message', { signal: AbortSignal.timeout(MAX_WAIT_MS) });
    return result;
  } catch (error) {
    endWorker();
    const { name, code } = error as NodeJS.ErrnoException;
    if (name === 'AbortError' || name === 'RangeError' || code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
    throw error;
  } finally {
    worker?.unref();
    idle = setTimeout(endWorker, IDLE_MS).unref();
    release();
  }
}
