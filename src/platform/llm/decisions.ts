import type { Clock } from '../clock.ts';

export interface Decision {
  /** KIND:subject. */
  key: string;
  value: unknown;
  decidedAt: number;
  expiresAt: number;
}

/** The routing cache: what the model has decided, bounded in number and in age. */
export class DecisionCache {
  private readonly entries = new Map<string, Decision>();

  constructor(
    private readonly clock: Clock,
    readonly maxSize: number,
    readonly lifeMs: number,
  ) {}

  get(key: string): Decision | undefined {
    const entry = this.entries.get(key);
    return entry && entry.expiresAt > this.clock.now() ? entry : undefined;
  }

  set(key: string, value: unknown): void {
    const decidedAt = this.clock.now();
    this.entries.delete(key);
    this.entries.set(key, { key, value, decidedAt, expiresAt: decidedAt + this.lifeMs });
    for (const oldest of this.entries.keys()) {
      if (this.entries.size <= this.maxSize) return;
      this.entries.delete(oldest);
    }
  }

  list(): Decision[] {
    return [...this.entries.keys()].flatMap((key) => this.get(key) ?? []);
  }

  /** Returns how many there were. */
  clear(): number {
    const { length } = this.list();
    this.entries.clear();
    return length;
  }
}
