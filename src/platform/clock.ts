/** Instants are epoch milliseconds everywhere, so that they compare, store and serialise as they are. */
export interface Clock {
  /** The date and time. It can be wrong, and be set either way. Prune by `Storage.trustedNow` instead. */
  now(): number;
  /** Milliseconds that never jump or go back, for holds, retries and ages. They mean nothing after a restart. */
  elapsed(): number;
}

export const systemClock: Clock = { now: () => Date.now(), elapsed: () => performance.now() };

/** A frozen clock for a worker, whose whole job uses one time. */
export const stoppedAt = (now: number): Clock => ({ now: () => now, elapsed: () => 0 });

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
