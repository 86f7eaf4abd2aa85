import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import type { Page } from '../platform/graph/paging.ts';
import { Problem } from '../platform/problem.ts';
import type { Database } from '../platform/storage/storage.ts';
import { streams } from './tables.ts';

const BATCH = 200;
/** Well above the largest burst: every entity of a big house lost at once. */
export const MOST_BEHIND = 10_000;
const DONE = { done: true, value: undefined } as const;

const badCursor = (message: string) =>
  new Problem('BAD_INPUT', message, 'Read what you need with a query, and start again without `after`.');

/**
 * Streams a table with rising ids. A subscriber is only a position in the table, so replaying and following are the
 * same read, and nothing queues up for one that stops reading.
 */
export class Feed<Item extends { id: number }> {
  private readonly mark: string;
  private prunedThrough: number;
  private head: number;
  /** The last items published and the id before them, so that a thousand subscribers need no query. */
  private latest = { after: -1, items: [] as Item[] };
  private readonly sleepers = new Set<() => void>();

  constructor(
    private readonly database: Database,
    private readonly table: string,
    private readonly read: (afterId: number, most: number) => Item[],
  ) {
    const fresh = { name: table, mark: randomBytes(4).toString('hex') };
    // Read first, so that a full disk does not stop the start.
    const stream =
      database.select().from(streams).where(eq(streams.name, table)).get() ??
      database.insert(streams).values(fresh).returning().get();
    this.mark = stream.mark;
    this.prunedThrough = stream.prunedThrough;
    this.head = this.lastId();
  }

  /** For a writer that gives out ids itself. */
  get nextId(): number {
    return this.head + 1;
  }

  cursorOf(id = this.head): string {
    return `${this.mark}-${id}`;
  }

  idOf(cursor: string): number {
    const [, mark, id] = /^([\da-f]{8})-(\d{1,15})$/.exec(cursor) ?? [];
    if (!mark) throw badCursor('That is not a cursor.');
    if (mark !== this.mark || Number(id) > Math.max(this.head, this.lastId()))
      throw badCursor('That cursor has expired: it belongs to other data than this server now has.');
    return Number(id);
  }

  /** `found` has one extra item when there is a next page. */
  pageOf(found: Item[], size: number): Page<Item> {
    const nodes = found.slice(0, size);
    const last = nodes.at(-1);
    return { nodes, pageInfo: { hasNextPage: found.length > size, endCursor: last ? this.cursorOf(last.id) : null } };
  }

  /** Call this once the items can be fetched through `read`. */
  publish(items: Item[]): void {
    const last = items.at(-1);
    if (!last) return;
    this.latest = { after: this.head, items };
    this.head = last.id;
    for (const wake of this.sleepers) wake();
  }

  /** Call it in the transaction that deletes. */
  pruned(throughId: number): void {
    this.prunedThrough = Math.max(this.prunedThrough, throughId);
    this.database.update(streams).set({ prunedThrough: this.prunedThrough }).where(eq(streams.name, this.table)).run();
  }

  /** Not a generator, which could not be closed while it waits. */
  follow(cursor: string | null | undefined, wanted: (item: Item) => boolean): AsyncIterableIterator<Item> {
    let position = cursor ? this.idOf(cursor) : this.head;
    const startedAt = this.head;
    let batch: Item[] = [];
    let index = 0;
    let closed = false;
    let wake = () => {};
    this.requireKept(position);

    const next = async (): Promise<IteratorResult<Item>> => {
      while (!closed) {
        const item = batch[index++];
        if (item && wanted(item)) return { done: false, value: item };
        if (item) continue;
        if (position >= this.head) {
          await new Promise<void>((resolve) => {
            wake = resolve;
            this.sleepers.add(wake);
          });
          this.sleepers.delete(wake);
        } else if (position !== this.latest.after) await nextTurn();
        if (closed) break;
        if (this.head - Math.max(position, startedAt) > MOST_BEHIND) {
          const fix = 'Subscribe again with the last cursor you received as `after`.';
          throw new Problem('RATE_LIMITED', 'This subscriber fell too far behind, and was cut off.', fix);
        }
        this.requireKept(position);
        batch = position === this.latest.after ? this.latest.items : this.read(position, BATCH);
        index = 0;
        position = batch.at(-1)?.id ?? Math.max(position, this.head);
      }
      return DONE;
    };

    const iterator: AsyncIterableIterator<Item> = {
      next,
      async return() {
        closed = true;
        wake();
        return DONE;
      },
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }

  private requireKept(position: number): void {
    if (position < this.prunedThrough) throw badCursor('That cursor has expired: what followed it is no longer kept.');
  }

  private lastId(): number {
    return (
      this.database.get<{ seq: number }>(sql`select seq from sqlite_sequence where name = ${this.table}`)?.seq ?? 0
    );
  }
}
