// The worker's side of a job. It imports nothing else, because each import is paid for on every run.
import { parentPort, workerData } from 'node:worker_threads';

export type WorkerMessage =
  | { type: 'ask'; id: number; handler: string; payload: unknown }
  | { type: 'result'; result: unknown }
  | { type: 'failure'; message: string };

export type MainMessage = { id: number; result?: unknown; failure?: string };

/** Calls one of the job's handlers on the main thread. */
export type Ask = <Result = unknown>(handler: string, payload?: unknown) => Promise<Result>;

/** Filled in by src/worker-inputs.ts, since this layer may not import the features. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface WorkerInputs {}

export async function runJob<Name extends keyof WorkerInputs>(
  work: (input: WorkerInputs[Name], ask: Ask) => unknown,
): Promise<void> {
  const post = (message: WorkerMessage) => parentPort?.postMessage(message);
  const waiting = new Map<number, (reply: MainMessage) => void>();
  let lastId = 0;
  parentPort?.on('message', (reply: MainMessage) => waiting.get(reply.id)?.(reply));
  const ask: Ask = async <Result>(handler: string, payload?: unknown) => {
    const id = ++lastId;
    const { result, failure } = await new Promise<MainMessage>((resolve) => {
      waiting.set(id, resolve);
      post({ type: 'ask', id, handler, payload });
    });
    waiting.delete(id);
    if (failure !== undefined) throw new Error(failure);
    return result as Result;
  };
  try {
    post({ type: 'result', result: await work(workerData.input, ask) });
  } catch (error) {
    post({ type: 'failure', message: (error as Error).message });
  }
}
