import { isAbsolute } from 'node:path';
import { MINUTE } from '../platform/clock.ts';
import type { MainMessage, WorkerMessage } from '../platform/job.ts';
import type { Log } from '../platform/log.ts';
import { packagePath } from '../platform/package.ts';
import { toProblem } from '../platform/problem.ts';
import { duration } from '../platform/text/phrasing.ts';
import { untilAborted, within } from '../platform/waiting.ts';
import type { Job } from './job.ts';

const NAME = 'job';
/** A runaway job crashes its own thread, and not the server. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 4 };

/** Runs a job once in a Bree worker, answers what it asks, and always ends the thread. */
export async function runWorker(job: Job, log: Log, stopping: AbortSignal): Promise<unknown> {
  const { default: Bree } = await import('bree');
  const { worker: entry, timeoutMs = 5 * MINUTE, handlers = {} } = job;
  const path = isAbsolute(entry) ? entry : packagePath('dist/jobs', `${entry}.js`);
  const options = { workerData: { input: job.input?.() }, resourceLimits: RESOURCE_LIMITS, execArgv: [] };
  const quiet = () => {};
  const bree = new Bree({
    root: false,
    logger: false,
    errorHandler: quiet,
    workerMessageHandler: quiet,
    jobs: [{ name: NAME, path, worker: options }],
  });
  await bree.run(NAME);
  const worker = bree.workers.get(NAME);
  if (!worker) throw new Error('Its worker did not start.');

  async function answer(id: number, handler: string, payload: unknown): Promise<MainMessage> {
    try {
      return { id, result: await handlers[handler]?.(payload) };
    } catch (error) {
      const problem = toProblem(error);
      if (problem.code === 'INTERNAL' && !stopping.aborted) log.error({ err: error }, `The job ${job.name} failed.`);
      return { id, failure: problem.text };
    }
  }

  const outcome = new Promise((resolve, reject) => {
    worker
      .on('error', reject)
      .on('exit', (code) => reject(new Error(`Its worker stopped unasked (exit code ${code}).`)));
    worker.on('message', async (message: WorkerMessage) => {
      if (message.type === 'result') resolve(message.result);
      else if (message.type === 'failure') reject(new Error(message.message));
      else worker.postMessage(await answer(message.id, message.handler, message.payload));
    });
  });
  const hung = () => new Error(`Its worker hung, and was ended after ${duration(timeoutMs)}.`);
  return within(timeoutMs, hung, () => untilAborted(outcome, stopping)).finally(() => worker.terminate());
}
