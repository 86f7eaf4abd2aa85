import { LRUCache } from 'lru-cache';

const MOST_TEXTS = 200;
const LONGEST_TEXT = 400;

/** Remembers a pure function's results for the latest short texts. Callers share a result, so none may change it. */
export function memoize<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new LRUCache<string, { result: Result }>({
    max: MOST_TEXTS,
    memoMethod: (text) => ({ result: work(text) }),
  });
  return (text) => (text.length > LONGEST_TEXT ? work(text) : (known.get(text) ?? known.memo(text)).result);
}
