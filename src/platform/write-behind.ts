import type { Log } from './log.ts';
import type { Database } from './storage.ts';

const DELAY_MS = 200;
/** Keeps one transaction short, so that it never holds up requests. */
const BATCH_SIZE = 1000;

/** Writes in batches off the request path. For records that are worth less than a fast answer. */
export class WriteBehind<T> {
  private pending: T[] = [];
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    private readonly write: (batch: T[]) => void,
  ) {}

  add(item: T): void {
    if (this.pending.push(item) === BATCH_SIZE) setImmediate(() => this.flush());
    this.timer ??= setTimeout(() => this.flush(), DELAY_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const batch = this.pending;
    if (batch.length === 0) return;
    this.pending = [];
    try {
      this.database.transaction(() => this.write(batch));
    } catch (error) {
      this.log.error({ err: error }, `Could not store ${batch.length} records. Check the free space in DATA_DIR.`);
    }
  }
}
