import type { Range } from '../reading.ts';

/** How a statement is followed over time, where it is not simply true or false now. */
export type Course =
  /** It came true this often. */
  | { type: 'count'; atLeast: number; withinMs: number; sinceMidnight?: boolean }
  /** The figure that the statement picks moved this far. */
  | { type: 'trend'; direction: 'higher' | 'lower' | 'different'; by: Range; withinMs: number }
  /** What the statement denies has not happened for this long, or with no length, since midnight. */
  | { type: 'absence'; forMs?: number }
  /** The job that the statement picks reported a run. */
  | { type: 'run' }
  /** The things that the statement picks have had no new reading for this long. */
  | { type: 'silence'; forMs: number }
  /** The figure that the statement picks has kept moving one way for this long. */
  | { type: 'drift'; direction: 'higher' | 'lower'; forMs: number }
  /** It has been true for this long in all, since midnight. */
  | { type: 'total'; forMs: number }
  /** It has been true for this long without a break, whatever the proviso was meanwhile. */
  | { type: 'held'; forMs: number }
  /** So many checks in a row have failed. */
  | { type: 'streak'; atLeast: number }
  /** A thing that the statement picks is in another state than before. */
  | { type: 'change' }
  /** The energy of one time has passed that of the time before it, which is `than`. */
  | { type: 'above earlier'; time: string; than: string }
  /** What is filling up will be full by then. */
  | { type: 'full'; withinMs: number };

export type Coursed = { statement: string; course: Course };
