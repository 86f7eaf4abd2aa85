import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Statement } from 'better-sqlite3';
import { eq, getTableColumns } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { pacer } from '../platform/pacing.ts';
import type { Database } from '../platform/storage/storage.ts';
import { IMPORTANCES } from '../sources/observation.ts';
import { ALL_KINDS, type Change, type ChangeFilter, type Period } from './model.ts';
import { changeRows } from './tables.ts';

const SCAN_BATCH = 1000;
const THINGS_BATCH = 250;

type Columns = Record<string, string[] | undefined>;

const distinct = (list?: string[] | null) => (list ? [...new Set(list)] : undefined);

/** One observed aspect of a thing, such as its state or its battery, as last seen. */
export interface Observed {
  source: string;
  key: string;
  name: string;
  state: string;
  since: number;
  subjectId: string | null;
  subjectType: string | null;
  note: string | null;
  room: string | null;
  topic: string | null;
}

/** Drizzle's own building of queries and mapping of rows cost several times the query. */
const AS_CHANGE = Object.entries(getTableColumns(changeRows))
  .map(([field, { name }]) => `"${name}" as "${field}"`)
  .join(', ');

const SOURCES_ON_RECORD = `
  with recursive found(source) as (
    select min(source) from changes
    union all
    select (select min(source) from changes where source > found.source) from found where source is not null
  )
  select source from found where source is not null`;

const MOTION = `changes indexed by changes_motion where kind = 'MOTION'`;
const OF_SENSOR = `${MOTION} and source = @source and key = @key and at >= @from and at < @to`;

/** Reads the journal by time. */
export class History {
  private readonly statements = new LRUCache<string, Statement>({
    max: 100,
    memoMethod: (query) => this.database.$client.prepare(query),
  });

  constructor(private readonly database: Database) {}

  /** Newest first. */
  page(filter: ChangeFilter, most: number, olderThan?: Change): Change[] {
    const [index, columns] = this.narrowing(filter);
    const lists = Object.entries(columns).flatMap(([column, list]) => (list ? { column, list } : []));
    const conditions = lists.map(({ column, list }) => `${column} in (${list.map(() => '?')}) and `).join('');
    const end = olderThan ?? { at: filter.to ?? Number.MAX_SAFE_INTEGER, id: 0 };
    // Only ids are sorted, so that rows outside the page are never read.
    const ids = `
      select id from changes indexed by ${index}
      where ${conditions} at >= @from and at <= @at and (+at < @at or +id < @id) order by at desc, id desc limit ${most}`;
    return this.all(
      `select ${AS_CHANGE} from changes where id in (${ids}) order by at desc, id desc`,
      lists.flatMap(({ list }) => list),
      { from: filter.from ?? 0, at: end.at, id: end.id },
    );
  }

  /** Each sensor's latest motion in a period, and how much there was. Motion is most of a journal, so an index counts it. */
  async *motion({ from, to }: Period, sources?: string[] | null): AsyncGenerator<{ last: Change; count: number }> {
    const pace = pacer();
    for (const source of new Set(sources ?? this.sourcesOnRecord())) {
      const keyAfter = (key: string) =>
        this.all<{ key: string }>(
          `select key from ${MOTION} and source = ? and key > ? order by key limit 1`,
          source,
          key,
        )[0]?.key;
      for (let key = keyAfter(''); key !== undefined; key = keyAfter(key)) {
        const range = { source, key, from, to };
        const [last] = this.all<Change>(
          `select ${AS_CHANGE} from ${OF_SENSOR} order by at desc, id desc limit 1`,
          range,
        );
        const [counted] = this.all<{ count: number }>(`select count(*) as count from ${OF_SENSOR}`, range);
        if (last && counted) yield { last, ...counted };
        await pace();
      }
    }
  }

  /** Newest first, a batch to each turn of the event loop. */
  async *scan(filter: ChangeFilter): AsyncGenerator<Change[]> {
    let batch = this.page(filter, SCAN_BATCH);
    yield batch;
    while (batch.length === SCAN_BATCH) {
      await nextTurn();
      batch = this.page(filter, SCAN_BATCH, batch.at(-1));
      yield batch;
    }
  }

  firstFrom(source: string, key: string, from: number): Change | undefined {
    const query = `select ${AS_CHANGE} from changes indexed by changes_key where key = ? and source = ? and at >= ? order by at, id limit 1`;
    return this.all<Change>(query, key, source, from)[0];
  }

  after({ source, key, at, id }: Change): Change | undefined {
    const query = `select ${AS_CHANGE} from changes indexed by changes_key
      where key = @key and source = @source and at >= @at and (+at > @at or +id > @id) order by at, id limit 1`;
    return this.all<Change>(query, { source, key, at, id })[0];
  }

  /** Whether the thing's own state is observed, and not just its battery or reachability. */
  follows(source: string, id: string): boolean {
    return this.all('select 1 from known_states where source = ? and key = ?', source, id).length > 0;
  }

  byId(id: number): Change | undefined {
    return this.database.select().from(changeRows).where(eq(changeRows.id, id)).get();
  }

  /** What is being observed in a source, whether or not it has ever changed, a batch to each turn of the event loop. */
  async *things(source: string): AsyncGenerator<Observed> {
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const batch: Observed[] = this.all(
        `
        select source, key, name, state, observation ->> '$.at' as since, observation ->> '$.subject.id' as subjectId,
          observation ->> '$.subject.type' as subjectType, observation ->> '$.facts.reason' as note,
          observation ->> '$.facts.room' as room, observation ->> '$.facts.topic' as topic
        from known_states where source = ? and key > ? order by key limit ${THINGS_BATCH}`,
        source,
        after,
      );
      yield* batch;
      after = batch[THINGS_BATCH - 1]?.key;
    }
  }

  private all<Row>(query: string, ...parameters: unknown[]): Row[] {
    return this.statements.memo(query).all(...parameters) as Row[];
  }

  private sourcesOnRecord(): string[] {
    return this.all<{ source: string }>(SOURCES_ON_RECORD).map(({ source }) => source);
  }

  /** The index for a filter, and the values that each column may have. */
  private narrowing({ subject, keys, sources, kinds, importances }: ChangeFilter): [index: string, columns: Columns] {
    const given = { source: distinct(sources), kind: distinct(kinds), importance: distinct(importances) };
    if (subject) return ['changes_subject', { subject_id: [subject.id], subject_type: [subject.type], ...given }];
    if (keys) return ['changes_key', { key: keys, ...given }];
    if (!sources && !kinds && !importances) return ['changes_at', {}];
    // Omitted filters list every possible value, so that one index serves any combination without a scan.
    const { source = this.sourcesOnRecord(), kind = ALL_KINDS, importance = Object.keys(IMPORTANCES) } = given;
    return ['changes_sort', { source, kind, importance }];
  }
}
