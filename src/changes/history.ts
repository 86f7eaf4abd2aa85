import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, getTableColumns, gte, inArray, isNotNull, lt, type SQL, sql } from 'drizzle-orm';
import type { Database } from '../platform/storage.ts';
import { CHANGE_KINDS, IMPORTANCES } from '../sources/observation.ts';
import type { Change, ChangeFilter, Importance, Kind } from './model.ts';
import { changeRows } from './tables.ts';

const SCAN_BATCH = 1000;
const THINGS_BATCH = 250;

export interface Thing {
  source: string;
  key: string;
  name: string;
  state: string;
  since: number;
  subjectId: string | null;
  room: string | null;
  topic: string | null;
}

/** Drizzle's own mapping of rows costs several times the query, which tells over a long period. */
const AS_CHANGE = sql.raw(
  Object.entries(getTableColumns(changeRows))
    .map(([field, { name }]) => `"${name}" as "${field}"`)
    .join(', '),
);

const SOURCES_ON_RECORD = sql`
  with recursive found(source) as (
    select min(source) from changes
    union all
    select (select min(source) from changes where source > found.source) from found where source is not null
  )
  select source from found where source is not null`;

/** Reads the journal by time. */
export class History {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  page(filter: ChangeFilter, most: number, olderThan?: Change): Change[] {
    const { at, id } = changeRows;
    const { from, to } = filter;
    const [index, conditions] = this.narrowing(filter);
    const end = olderThan
      ? sql`${at} <= ${olderThan.at} and (+${at} < ${olderThan.at} or +${id} < ${olderThan.id})`
      : lt(at, to ?? Number.MAX_SAFE_INTEGER);
    // Only ids are sorted, so that the rows which lose are never read.
    const ids = sql`
      select id from changes indexed by ${sql.raw(index)}
      where ${and(...conditions, gte(at, from ?? 0), end)} order by at desc, id desc limit ${most}`;
    return this.database.all<Change>(
      sql`select ${AS_CHANGE} from changes where id in (${ids}) order by at desc, id desc`,
    );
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

  byId(id: number): Change | undefined {
    return this.database.select().from(changeRows).where(eq(changeRows.id, id)).get();
  }

  /** Oldest first. */
  events(from: number, to: number): Array<{ type: string; at: number }> {
    return this.database
      .select({ type: sql<string>`${changeRows.event}`, at: changeRows.at })
      .from(changeRows)
      .where(and(isNotNull(changeRows.event), gte(changeRows.at, from), lt(changeRows.at, to)))
      .orderBy(changeRows.at)
      .all();
  }

  /** What is being observed in a source, whether or not it has ever changed, a batch to each turn of the event loop. */
  async *things(source: string): AsyncGenerator<Thing> {
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const batch: Thing[] = this.database.all(sql`
        select source, key, name, state, observation ->> '$.at' as since, observation ->> '$.subject.id' as subjectId,
          observation ->> '$.facts.room' as room, observation ->> '$.facts.topic' as topic
        from known_states where source = ${source} and key > ${after} order by key limit ${THINGS_BATCH}`);
      yield* batch;
      after = batch[THINGS_BATCH - 1]?.key;
    }
  }

  /** The index for a filter. What it leaves open is spelt out, so that one index serves every mix without a scan. */
  private narrowing({ subject, keys, sources, kinds, importances }: ChangeFilter): [index: string, conditions: SQL[]] {
    if (!subject && !keys && !sources && !kinds && !importances) return ['changes_at', []];
    const { source, kind, importance, key, subjectId, subjectType } = changeRows;
    const sorts = [
      inArray(source, sources ? [...new Set(sources)] : this.database.values<[string]>(SOURCES_ON_RECORD).flat()),
      inArray(kind, kinds ? [...new Set(kinds)] : (Object.keys(CHANGE_KINDS) as Kind[])),
      inArray(importance, importances ? [...new Set(importances)] : (Object.keys(IMPORTANCES) as Importance[])),
    ];
    if (subject) return ['changes_subject', [eq(subjectId, subject.id), eq(subjectType, subject.type), ...sorts]];
    return keys ? ['changes_key', [inArray(key, keys), ...sorts]] : ['changes_sort', sorts];
  }
}
