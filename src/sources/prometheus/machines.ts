import { type Clock, SECOND } from '../../platform/clock.ts';
import { Listeners } from '../../platform/listeners.ts';
import { InFlight } from '../../platform/waiting.ts';
import type { PrometheusClient } from './client.ts';
import type { Part } from './model.ts';
import { PartsReader } from './parts-reader.ts';

const POLL_EVERY_MS = 10 * SECOND;
/** No older than the shortest usual scrape interval, so asking again would seldom tell more. */
const FRESH_MS = 15 * SECOND;

/** A part before and after its state changed. One side is absent when it appeared or is gone. */
export type PartChange = [before: Part | undefined, after: Part | undefined];

/** What Prometheus last said, kept fresh while anything follows it. */
export class Machines {
  /** The same array until the next poll. It is kept after a failure, so that names stay known. */
  known: Part[] = [];
  private readonly looks = new Listeners<[PartChange[]]>();
  private readonly inFlight = new InFlight<Part[]>();
  private readonly partsReader: PartsReader;
  private readonly life = new AbortController();
  private lookedAt?: number;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly client: PrometheusClient,
    private readonly clock: Clock,
  ) {
    this.partsReader = new PartsReader(client, clock);
  }

  get isLive(): boolean {
    return this.lookedAt !== undefined;
  }

  /** Throws rather than return stale data. */
  async current(signal?: AbortSignal): Promise<Part[]> {
    return this.clock.elapsed() - (this.lookedAt ?? -Infinity) < FRESH_MS ? this.known : this.refresh(signal);
  }

  refresh(signal = this.life.signal): Promise<Part[]> {
    return this.inFlight.share('', signal, (shared) => this.look(shared));
  }

  /** Calls back after each poll, even one that failed. Returns a function that stops it. */
  follow(listener: (moves: PartChange[]) => void): () => void {
    // A failure is told to whoever asks next.
    this.timer ??= setInterval(() => this.refresh().catch(() => {}), POLL_EVERY_MS).unref();
    return this.looks.add(listener);
  }

  close(): void {
    clearInterval(this.timer);
    this.life.abort();
  }

  private async look(signal: AbortSignal): Promise<Part[]> {
    const earlier = new Map(this.known.map((part) => [part.id, part]));
    const parts = await this.partsReader
      .parts((id) => earlier.get(id), signal)
      .catch((error) => {
        this.lookedAt = undefined;
        if (!this.life.signal.aborted) this.looks.emit([]);
        throw error;
      });
    const moves: PartChange[] = [];
    for (const part of parts) {
      const before = earlier.get(part.id);
      earlier.delete(part.id);
      if (before?.state === part.state) part.since ??= before.since;
      else moves.push([before, part]);
      if (before && before.state !== part.state && this.isLive) part.since ??= this.clock.now();
    }
    [this.known, this.lookedAt] = [parts, this.clock.elapsed()];
    this.looks.emit([...moves, ...[...earlier.values()].map((gone): PartChange => [gone, undefined])]);
    return parts;
  }
}
