import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, desc, eq, gte, inArray, isNotNull, lt, lte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { Database } from '../platform/storage.ts';
import type { Change, ChangeFilter } from './model.ts';
import { changeRows, knownStates } from './tables.ts';

const SCAN_BATCH = 1000;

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

/** Only the narrowest part of a filter may use its index; a unary plus keeps SQLite from the others. */
function conditionsOf({ subject, keys, kinds, importances, sources, from, to }: ChangeFilter): Array<SQL | undefined> {
  const parts: Array<[SQLiteColumn, string[] | null | undefined]> = [
    [changeRows.subjectId, subject && [subject.id]],
    [changeRows.key, keys],
    [changeRows.kind, kinds],
    [changeRows.importance, importances],
    [changeRows.source, sources],
    [changeRows.subjectType, subject && [subject.type]],
  ];
  const given = parts.flatMap(([column, values]) => (values ? [{ column, values: [...new Set(values)] }] : []));
  return [
    ...given.map(({ column, values }, index) => inArray(index === 0 ? sql`${column}` : sql`+${column}`, values)),
    from === undefined ? undefined : gte(changeRows.at, from),
    to === undefined ? undefined : lt(changeRows.at, to),
  ];
}

/** Reads the journal by time. */
export class History {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  page(filter: ChangeFilter, most: number, olderThan?: Change): Change[] {
    const { at, id } = changeRows;
    const older = olderThan && and(lte(at, olderThan.at), sql`(+${at} < ${olderThan.at} or +${id} < ${olderThan.id})`);
    return this.database
      .select()
      .from(changeRows)
      .where(and(...conditionsOf(olderThan ? { ...filter, to: undefined } : filter), older))
      .orderBy(desc(at), desc(id))
      .limit(most)
      .all();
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

  /** What is being observed in these sources, whether or not it has ever changed. */
  things(sources: string[]): Thing[] {
    const { source, key, name, state, observation } = knownStates;
    const part = (path: string) => sql<string | null>`${observation} ->> ${path}`;
    return this.database
      .select({
        source,
        key,
        name,
        state,
        since: sql<number>`${observation} ->> '$.at'`,
        subjectId: part('$.subject.id'),
        room: part('$.facts.room'),
        topic: part('$.facts.topic'),
      })
      .from(knownStates)
      .where(inArray(source, sources))
      .all();
  }
}
