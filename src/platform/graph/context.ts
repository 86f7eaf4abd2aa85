import type { Caller } from '../caller.ts';

/** What every resolver knows about a request. There is one object for each request, since loaders are keyed by it. */
export interface GraphContext {
  caller: Caller;
  /** The way the request came in, for the query log. */
  face: string;
}
