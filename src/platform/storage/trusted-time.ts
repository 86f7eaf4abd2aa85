import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, DAY, MINUTE } from '../clock.ts';
import { readJson, tryWriteJson } from './small-files.ts';

const FILE = 'clock.json';
/** How long the server must run before it believes a leap of the clock. */
const PROBATION_MS = 30 * DAY;
const SAVED_EVERY_MS = 10 * MINUTE;

interface Count {
  trusted: number;
  /** How far the clock has been ahead of `trusted` throughout the last `ranMs` of running. */
  leapMs: number;
  ranMs: number;
}

const countFrom = (trusted: number): Count => ({ trusted, leapMs: 0, ranMs: 0 });

function lastWritten(folder: string): number | undefined {
  const times = readdirSync(folder)
    .filter((name) => /\.db(-wal)?$/.test(name))
    .flatMap((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** Call it when older data is put back, so that none of it counts as having aged since `at`. */
export function trustNoLaterThan(folder: string, at: number): void {
  const path = join(folder, FILE);
  tryWriteJson(path, countFrom(Math.min(at, readJson<Count>(path)?.trusted ?? at)));
}

/**
 * A time that has certainly passed, used for all pruning. It is never ahead of the clock, and advances only as time is
 * seen to pass. A wrong clock looks just like a long shutdown, so a leap is believed only after 30 days.
 */
export class TrustedTime {
  private readonly path: string;
  private readonly count: Count;
  private countedAt: number;
  private savedAt = Number.NEGATIVE_INFINITY;

  constructor(
    folder: string,
    private readonly clock: Clock,
  ) {
    this.path = join(folder, FILE);
    const saved = readJson<Count>(this.path);
    const isWhole = saved && [saved.trusted, saved.leapMs, saved.ranMs].every(Number.isFinite);
    this.count = isWhole ? saved : countFrom(lastWritten(folder) ?? clock.now());
    this.countedAt = clock.elapsed();
    this.now();
  }

  now(): number {
    this.advance();
    if (this.countedAt - this.savedAt >= SAVED_EVERY_MS) this.save();
    return Math.floor(this.count.trusted);
  }

  save(): void {
    this.advance();
    this.savedAt = this.countedAt;
    tryWriteJson(this.path, this.count);
  }

  private advance(): void {
    const { count } = this;
    const [now, elapsed] = [this.clock.now(), this.clock.elapsed()];
    const passed = elapsed - this.countedAt;
    this.countedAt = elapsed;
    count.trusted = Math.min(now, count.trusted + passed);
    count.leapMs = Math.min(count.leapMs, now - count.trusted);
    count.ranMs += passed;
    if (count.leapMs > 0 && count.ranMs < PROBATION_MS) return;
    count.trusted += count.leapMs;
    count.leapMs = now - count.trusted;
    count.ranMs = 0;
  }
}
