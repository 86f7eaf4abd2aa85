import type { Log } from '../log.ts';
import type { Database } from './storage.ts';

const DELAY_MS = 200;
/** Keeps one transaction short, so that it never holds up requests. */
const BATCH_SIZE = 400;

/** Writes in batches off the request path. For records that are worth less than a fast answer. */
export class WriteBehind<T> {
  private readonly pending: T[] = [];
  private timer?: NodeJS.Timeout;
  private nextTurn?: NodeJS.Immediate;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    private readonly write: (batch: T[]) => void,
  ) {}

  add(item: T): void {
    this.pending.push(item);
    this.schedule();
  }

  flush(): void {
    this.store(this.pending.length);
  }

  private schedule(): void {
    const { pending } = this;
    // Batches grow with the backlog, or a queue that fills faster than it drains would have no bound.
    const step = () => this.store(Math.max(BATCH_SIZE, Math.ceil(pending.length / 8)));
    if (pending.length >= BATCH_SIZE) this.nextTurn ??= setImmediate(step);
    else if (pending.length > 0) this.timer ??= setTimeout(step, DELAY_MS);
  }

  private store(count: number): void {
    clearTimeout(this.timer);
    clearImmediate(this.nextTurn);
    this.timer = this.nextTurn = undefined;
    const batch = this.pending.splice(0, count);
    if (batch.length === 0) return;
    try {
      this.database.transaction(() => this.write(batch));
    } catch (error) {
      this.log.error({ err: error }, `Could not store ${batch.length} records. Check the free space in DATA_DIR.`);
    }
    this.schedule();
  }
}
