import { execute } from '@graphql-tools/executor';
import { createSourceEventStream, type DocumentNode, type ExecutionArgs, type ExecutionResult } from 'graphql';
import type { GraphContext } from '../platform/graph/context.ts';
import { startCounting } from './limits.ts';

const joining = new WeakMap<DocumentNode, Map<string, Promise<unknown>>>();

/**
 * Subscribes through the gateway. Each subscriber keeps its own stream, cursor and pace, but those who get the same
 * event at once, with the same operation, variables and caller, share the work of joining it to other subgraphs.
 */
export async function subscribeSharing(args: ExecutionArgs): Promise<ExecutionResult | AsyncIterable<unknown>> {
  const stream = await createSourceEventStream(args);
  if (!(Symbol.asyncIterator in stream)) return stream;
  const running = joining.get(args.document) ?? new Map<string, Promise<unknown>>();
  joining.set(args.document, running);
  const asker = JSON.stringify([args.variableValues, args.contextValue]);

  async function joined(event: unknown): Promise<unknown> {
    const overrun = startCounting(args.contextValue as GraphContext);
    const result = await execute({ ...args, rootValue: event });
    return overrun() ?? result;
  }

  function join(event: unknown): Promise<unknown> {
    const key = asker + JSON.stringify(event);
    const result = running.get(key) ?? joined(event).finally(() => running.delete(key));
    running.set(key, result);
    return result;
  }

  const source = stream[Symbol.asyncIterator]();
  const results: AsyncIterableIterator<unknown> = {
    [Symbol.asyncIterator]: () => results,
    async next() {
      const step = await source.next();
      return step.done ? step : { done: false, value: await join(step.value) };
    },
    return: async () => (await source.return?.()) ?? { done: true, value: undefined },
  };
  return results;
}
