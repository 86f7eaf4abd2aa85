import type Sqlite from 'better-sqlite3';
import { getTableColumns } from 'drizzle-orm';
import type { Clock } from '../../platform/clock.ts';
import type { SubjectRef } from '../../platform/graph/kit.ts';
import { Listeners } from '../../platform/listeners.ts';
import { refusal } from '../../platform/problem.ts';
import { indexTerms } from '../../platform/text/search-terms.ts';
import type { LinkType } from '../enums.ts';
import { afterUse, type Memory, type Review } from '../model.ts';
import { memories } from '../tables.ts';
import { digestOf, identityOf, searchableText, shortId, traitsOf } from './derived-fields.ts';
import { Transactions } from './transactions.ts';
import { canSee, type Viewer } from './viewer.ts';

const COLUMNS = Object.keys(getTableColumns(memories)) as Array<keyof Memory>;
const INTO = `into memories (${COLUMNS.map((name) => `"${name}"`)}) values (${COLUMNS.map(() => '?')})`;
// A replace opens a savepoint, at which FTS5 flushes. New rows avoid it, so that a batch is indexed in one go.
const [INSERT, REPLACE] = [`insert ${INTO}`, `replace ${INTO}`];

const VERSIONED = [
  ...(['version', 'action', 'changedBy', 'changedAt', 'reason'] as const),
  ...(['text', 'title', 'tags', 'namespace', 'state', 'pinned', 'confidence', 'validTo', 'expiresAt'] as const),
];
export type Version = Pick<Memory, (typeof VERSIONED)[number]>;
const versionOf = (memory: Memory) => Object.fromEntries(VERSIONED.map((name) => [name, memory[name]])) as Version;

type Written = Pick<Memory, 'seq' | 'kind'>;

/**
 * Maintenance that must survive a restart: scrubbing files after an erasure, and rechecking memories against the guard.
 */
type Upkeep = 'scrub' | `inspection ${number}`;

/** Who changed a memory, how and why. */
export interface Stamp {
  action: string;
  by: string;
  reason?: string | null;
}

export type ReviewInput = Pick<Review, 'kind' | 'memoryId' | 'reason'> &
  Partial<Pick<Review, 'otherId' | 'proposal' | 'confidence'>>;

/** The tables, and the only writer of memories: a row, its history and its words always change together. */
export class Store extends Transactions {
  /** Fires inside the transaction when a memory's text is new or changed. */
  readonly reworded = new Listeners<[Memory]>();
  /** Fires after a commit, with what was written. */
  readonly committed = new Listeners<[Written[]]>();
  /** Fires when the whole store was replaced. */
  readonly replaced = new Listeners<[]>();
  private readonly written: Written[] = [];

  constructor(
    db: Sqlite.Database,
    readonly clock: Clock,
    /** The clock for removing things by age, which a wrong system time cannot move. */
    readonly trustedNow = () => clock.now(),
  ) {
    super(db);
  }

  protected override ended(committed: boolean): void {
    const written = this.written.splice(0);
    if (committed && written.length > 0) this.committed.emit(written);
  }

  get isEmpty(): boolean {
    return this.sql('select 1 from memories limit 1').get() === undefined;
  }

  bySeq(seq: number): Memory | undefined {
    return this.sql<Memory>('select * from memories where seq = ?').get(seq);
  }

  byId(id: string): Memory | undefined {
    return this.sql<Memory>('select * from memories where id = ?').get(id);
  }

  find(viewer: Viewer, id: string | null): Memory | undefined {
    const memory = id === null ? undefined : this.byId(id);
    return memory && canSee(viewer, memory) ? memory : undefined;
  }

  /** A memory that the viewer may not see gets the same error as one that does not exist. */
  require(viewer: Viewer, id: string): Memory {
    const memory = this.find(viewer, id);
    if (memory && memory.state !== 'ERASED') return memory;
    throw refusal(`There is no memory ${JSON.stringify(id.slice(0, 40))}.`, 'Use an id from a recall.');
  }

  /** Writes a row as it is, with no new version. A new one has the `seq` 0, and its digest and identity filled in. */
  write(memory: Memory, before?: Memory): Memory {
    const erased = memory.state === 'ERASED';
    const text = erased ? '' : searchableText(memory);
    const reworded = !before || text !== searchableText(before);
    const words = reworded ? indexTerms(text) : [];
    if (reworded) {
      memory.size = words.length;
      memory.traits = traitsOf(memory.text);
    }
    const values = COLUMNS.map((name) => memory[name]);
    values[0] ||= null;
    memory.seq = Number(this.sql(before ? REPLACE : INSERT).run(...values).lastInsertRowid);
    if (before && reworded) {
      this.sql('delete from words where rowid = ?').run(memory.seq);
      this.sql('delete from vectors where seq = ?').run(memory.seq);
    }
    if (words.length > 0) this.sql('insert into words (rowid, terms) values (?, ?)').run(memory.seq, words.join(' '));
    if (reworded && !erased) this.reworded.emit(memory);
    this.written.push({ seq: memory.seq, kind: memory.kind });
    return memory;
  }

  /** Writes a new version. */
  revise(before: Memory, changes: Partial<Memory>, { action, by, reason = null }: Stamp): Memory {
    const stamp = { version: before.version + 1, action, changedBy: by, changedAt: this.clock.now(), reason };
    const memory = { ...before, ...changes, ...stamp };
    this.sql('insert into versions values (?, ?, ?)').run(before.id, before.version, JSON.stringify(versionOf(before)));
    return this.write({ ...memory, digest: digestOf(memory), identity: identityOf(memory) }, before);
  }

  use(memory: Memory): Memory {
    return this.write({ ...memory, ...afterUse(memory, this.clock.now()) }, memory);
  }

  /** Newest first. */
  history(memory: Memory, most: number, before = memory.version + 1): Version[] {
    const earlier = this.sql<string>(
      'select snapshot from versions where memoryId = ? and version < ? order by version desc limit ?',
    )
      .pluck()
      .all(memory.id, before, most)
      .map((snapshot): Version => JSON.parse(snapshot));
    return [...(memory.version < before ? [versionOf(memory)] : []), ...earlier].slice(0, most);
  }

  link(from: Memory, type: LinkType, to: SubjectRef | Memory): void {
    const toType = 'type' in to ? to.type : 'Memory';
    this.sql('insert or ignore into links values (?, ?, ?, ?)').run(from.id, type, toType, to.id);
  }

  isDone(work: Upkeep): boolean {
    return this.sql('select 1 from done where work = ?').get(work) !== undefined;
  }

  setDone(work: Upkeep, isDone: boolean): void {
    this.sql(isDone ? 'insert or ignore into done values (?)' : 'delete from done where work = ?').run(work);
  }

  /** Whether this is waiting for review already, or this pair or proposal was ever raised. */
  wasRaised({ kind, memoryId, otherId = null, proposal = null }: ReviewInput): boolean {
    const known = otherId
      ? this.sql(`select 1 from reviews where (memoryId = @memoryId and otherId = @otherId)
          or (memoryId = @otherId and otherId = @memoryId)`).get({ memoryId, otherId })
      : this.sql(`select 1 from reviews where memoryId = ? and kind = ? and otherId is null and proposal is ?
          and (settledAt is null or proposal is not null)`).get(memoryId, kind, proposal);
    return known !== undefined;
  }

  raise(finding: ReviewInput, by: string): void {
    const { kind, memoryId, otherId = null, reason, proposal = null, confidence = null } = finding;
    const values = [shortId(), kind, memoryId, otherId, reason, proposal, confidence, by, this.clock.now()];
    this.sql('insert into reviews values (?, ?, ?, ?, ?, ?, ?, ?, ?, null, null)').run(values);
  }
}
