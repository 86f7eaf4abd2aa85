import DataLoader from 'dataloader';
import { COSTS, spend } from './budget.ts';
import type { GraphContext } from './context.ts';

/** Loads by key through a DataLoader that belongs to the request. */
export function batched<Key, Value>(
  loadMany: (keys: readonly Key[], context: GraphContext) => Promise<Array<Value | Error>> | Array<Value | Error>,
  costPerKey = COSTS.batchedKey,
) {
  const loaders = new WeakMap<GraphContext, DataLoader<Key, Value, string>>();
  return (key: Key, context: GraphContext): Promise<Value> => {
    let loader = loaders.get(context);
    if (!loader) {
      const loadBatch = async (keys: readonly Key[]) => {
        // A subscription keeps its context for days, so nothing is remembered beyond one batch.
        loader?.clearAll();
        spend(context, keys.length * costPerKey);
        return loadMany(keys, context);
      };
      loader = new DataLoader(loadBatch, { cacheKeyFn: (each) => JSON.stringify(each) });
      loaders.set(context, loader);
    }
    return loader.load(key);
  };
}

/** For a backend with no batch call: equal keys share one call, and one failure spares the others. */
export const deduplicated = <Key, Value>(
  load: (key: Key, context: GraphContext) => Promise<Value>,
  costPerKey = COSTS.itemCall,
) =>
  batched<Key, Value>(
    (keys, context) => Promise.all(keys.map((key) => load(key, context).catch((error) => error))),
    costPerKey,
  );

/** For a backend that gives everything in one call. */
export function loadedOnce<Value>(load: () => Promise<Value>) {
  const loadKey = deduplicated<'all', Value>(load, COSTS.batchedKey);
  return (context: GraphContext) => loadKey('all', context);
}
