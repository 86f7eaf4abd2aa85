import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';

const ROWS_A_TURN = 1000;
const FIELDS = [
  ...(['seq', 'kind', 'namespace', 'state', 'speaker', 'thread', 'position', 'size', 'traits', 'pinned'] as const),
  ...(['withheld', 'occurredAt', 'recordedAt', 'validFrom', 'validTo', 'expiresAt', 'lastUsedAt'] as const),
  ...(['confidence', 'stability'] as const),
];
type Row = Pick<Memory, (typeof FIELDS)[number]>;

/** What ranking needs to know about a memory, and its neighbouring turns if it is in a conversation. */
export interface Entry extends Row {
  turns: Entry[] | undefined;
  before: Entry | undefined;
  after: Entry | undefined;
}

/** Every memory without its text, kept at hand so that a search can filter and weigh all of its matches. */
export class MetadataCache {
  /** By `seq`. */
  entries: Array<Entry | undefined> = [];
  private threads = new Map<string, Entry[]>();
  private strings = new Map<string, string>();
  private readonly changed = new Set<number>();
  private dataVersion: unknown;

  constructor(private readonly store: Store) {
    store.replaced.add(() => this.reset());
    store.committed.add((written) => {
      for (const { seq } of written) if (seq < this.entries.length) this.changed.add(seq);
    });
  }

  private reset(): void {
    this.entries = [];
    this.threads = new Map();
    this.strings = new Map();
    this.changed.clear();
  }

  /** Runs work once the cache is up to date. A large store is loaded in slices, so that the server keeps serving. */
  async read<T>(work: () => T | Promise<T>): Promise<T> {
    while (!this.catchUp()) await nextTurn();
    return work();
  }

  private catchUp(): boolean {
    // It differs once another process or a worker has written.
    const dataVersion = this.store.db.pragma('data_version', { simple: true });
    if (dataVersion !== this.dataVersion) this.reset();
    this.dataVersion = dataVersion;
    const changed = [...this.changed].slice(0, ROWS_A_TURN);
    for (const seq of changed) {
      this.changed.delete(seq);
      for (const row of this.rows(seq, 1)) this.put(row);
    }
    const added = this.rows(this.entries.length, ROWS_A_TURN);
    for (const row of added) this.put(row);
    return this.changed.size === 0 && added.length < ROWS_A_TURN;
  }

  private rows(from: number, most: number): Row[] {
    return this.store.sql<Row>(`select ${FIELDS} from memories where seq >= ? order by seq limit ?`).all(from, most);
  }

  private shared<Text extends string | null>(text: Text): Text {
    if (text === null) return text;
    if (!this.strings.has(text)) this.strings.set(text, text);
    return this.strings.get(text) as Text;
  }

  private put(row: Row): void {
    const old = this.entries[row.seq];
    if (old?.turns) {
      old.turns.splice(old.turns.indexOf(old), 1);
      join(old.before, old.after);
    }
    // Spelled out, so that every entry has one compact shape.
    const entry: Entry = {
      seq: row.seq,
      kind: this.shared(row.kind),
      namespace: this.shared(row.namespace),
      state: this.shared(row.state),
      speaker: this.shared(row.speaker),
      thread: this.shared(row.thread),
      position: row.position,
      size: row.size,
      traits: row.traits,
      pinned: row.pinned,
      withheld: row.withheld,
      occurredAt: row.occurredAt,
      recordedAt: row.recordedAt,
      validFrom: row.validFrom,
      validTo: row.validTo,
      expiresAt: row.expiresAt,
      lastUsedAt: row.lastUsedAt,
      confidence: row.confidence,
      stability: row.stability,
      turns: undefined,
      before: undefined,
      after: undefined,
    };
    this.entries[row.seq] = entry;
    if (entry.thread === null) return;
    const key = `${entry.namespace}\n${entry.thread}`;
    const turns = this.threads.get(key) ?? [];
    this.threads.set(key, turns);
    const index = turns.findLastIndex(({ position }) => (position ?? 0) <= (entry.position ?? 0)) + 1;
    turns.splice(index, 0, entry);
    entry.turns = turns;
    join(turns[index - 1], entry);
    join(entry, turns[index + 1]);
  }
}

function join(earlier: Entry | undefined, later: Entry | undefined): void {
  if (earlier) earlier.after = later;
  if (later) later.before = earlier;
}
