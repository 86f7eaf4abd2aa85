import { LRUCache } from 'lru-cache';
import type { Clock } from '../clock.ts';
import { InFlight } from '../waiting.ts';

export interface CachedReply<T> {
  value: T;
  fetchedAt: number;
}

/** A backend's latest replies, reused for a short while and shared while in flight. Failures are not kept. */
export class ReplyCache<T> {
  private readonly kept: LRUCache<string, CachedReply<T>>;
  private readonly inFlight = new InFlight<CachedReply<T>>();

  constructor(
    private readonly clock: Clock,
    private readonly maxAgeMs: number,
    max = 1,
  ) {
    this.kept = new LRUCache({ max });
  }

  async get(key: string, signal: AbortSignal | undefined, load: (signal: AbortSignal) => Promise<T>) {
    const kept = this.kept.get(key);
    return kept && this.clock.now() - kept.fetchedAt < this.maxAgeMs ? kept : this.refresh(key, signal, load);
  }

  refresh(key: string, signal: AbortSignal | undefined, load: (signal: AbortSignal) => Promise<T>) {
    return this.inFlight.share(key, signal, async (shared) => {
      const reading = { value: await load(shared), fetchedAt: this.clock.now() };
      this.kept.set(key, reading);
      return reading;
    });
  }

  /** The last reply, however old. */
  last(key: string): CachedReply<T> | undefined {
    return this.kept.peek(key);
  }

  clear(): void {
    this.kept.clear();
  }
}
