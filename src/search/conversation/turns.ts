import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Gap, Last } from '../../language/talk/last.ts';
import type { Caller } from '../../platform/caller.ts';
import { type Clock, MINUTE } from '../../platform/clock.ts';

const KEPT_MS = 10 * MINUTE;
const MOST_PER_CALLER = 500;

/** All that a conversation remembers. */
export interface Turn extends Last {
  source: string;
  isPrivate: boolean;
  /** What a clarifying question left open. */
  gap?: Gap;
}

/** The last turn of each conversation, in memory only. Each key has its own, so none can read or crowd out another's. */
export class Turns {
  private readonly byCaller = new WeakMap<Caller, LRUCache<string, { turn: Turn; at: number }>>();

  constructor(private readonly clock: Clock) {}

  get(caller: Caller, id: string): Turn | undefined {
    const kept = this.byCaller.get(caller)?.get(hash('sha256', id));
    return kept && this.clock.elapsed() - kept.at < KEPT_MS ? kept.turn : undefined;
  }

  set(caller: Caller, id: string, turn: Turn): void {
    const turns = this.byCaller.get(caller) ?? new LRUCache({ max: MOST_PER_CALLER, ttl: KEPT_MS, ttlAutopurge: true });
    this.byCaller.set(caller, turns.set(hash('sha256', id), { turn, at: this.clock.elapsed() }));
  }
}
