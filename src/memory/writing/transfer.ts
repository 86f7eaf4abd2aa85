import { refusal } from '../../platform/problem.ts';
import type { Statements } from '../../platform/storage/statements.ts';
import { inspectStored } from '../guard/inspection.ts';
import type { Link, Memory, Review } from '../model.ts';
import { digestOf, identityOf } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import type { Entry } from './records.ts';
import { lineOf } from './records.ts';
import { holderOf } from './states.ts';

const PAGE_BYTES = 1024 * 1024;
const PAGE_ROWS = 250;

/** Memories come first, so that whatever refers to one finds it in place. */
const TABLES: Array<[table: string, line: (row: never) => string]> = [
  ['memories', (row: Memory) => lineOf('memory', row)],
  [
    'versions',
    (row: { memoryId: string; snapshot: string }) =>
      lineOf('version', { memoryId: row.memoryId, ...JSON.parse(row.snapshot) }),
  ],
  ['links', (row: Link) => lineOf('link', row)],
  ['reviews', (row: Review) => lineOf('review', row)],
];

export interface ExportPage {
  lines: string[];
  endCursor: string | null;
}

export function exportPage(store: Statements, after?: string | null): ExportPage {
  const [, index, from] = /^([0-3]):(\d{1,15})$/.exec(after || '0:0')?.map(Number) ?? [];
  const [table, line] = TABLES[index ?? -1] ?? [];
  if (index === undefined || !line) throw refusal('That is not a cursor.', 'Pass an `endCursor` as `after`.');
  const lines: string[] = [];
  let bytes = 0;
  for (const row of store
    .sql<{ rowid: number }>(`select rowid as rowid, * from ${table} where rowid > ? order by rowid`)
    .iterate(from)) {
    lines.push(line(row as never));
    bytes += lines.at(-1)?.length ?? 0;
    if (bytes > PAGE_BYTES || lines.length === PAGE_ROWS) return { lines, endCursor: `${index}:${row.rowid}` };
  }
  return { lines, endCursor: index + 1 < TABLES.length ? `${index + 1}:0` : null };
}

/** The result of importing a record. `differs` means that it exists already with other content. */
export type Outcome = 'added' | 'known' | 'differs' | 'erased';

function addMemory(store: Store, fields: Omit<Extract<Entry, { record: 'memory' }>, 'record'>): Outcome {
  const known = store.byId(fields.id);
  if (known?.state === 'ERASED') return fields.state === 'ERASED' ? 'known' : 'erased';
  if (known) {
    const isInHistory = store
      .history(known, known.version)
      .some(({ text, title }) => text === fields.text && title === fields.title);
    return isInHistory || fields.state === 'ERASED' ? 'known' : 'differs';
  }
  const memory: Memory = { ...fields, seq: 0, size: 0, traits: 0 };
  if (memory.state === 'QUARANTINED') memory.withheld = 1;
  if (memory.state !== 'ERASED') Object.assign(memory, { digest: digestOf(memory), identity: identityOf(memory) });
  const holder = memory.state === 'CURRENT' && holderOf(store, memory);
  inspectStored(store, store.write(memory), 'import');
  // Two stores may each have their own skill or value of one name. Both are kept, for someone to choose.
  if (holder)
    store.raise(
      {
        kind: 'DUPLICATE',
        memoryId: memory.id,
        otherId: holder.id,
        reason: 'An import brought another of the same name.',
      },
      'import',
    );
  return 'added';
}

/** A memory is imported before its reviews, so remove the new flag from one that an operator had already approved. */
function unflag(store: Store, id: string): void {
  const raised = `delete from reviews where memoryId = ? and kind = 'GUARD' and raisedBy = 'import' and settledAt is null`;
  const memory = store.sql(raised).run(id).changes > 0 && store.byId(id);
  if (memory) store.write({ ...memory, warning: null }, memory);
}

function addDetail(store: Store, entry: Exclude<Entry, { record: 'memory' }>): void {
  const kept = (...ids: Array<string | null>) =>
    ids.every((each) => each === null || (store.byId(each)?.state ?? 'ERASED') !== 'ERASED');
  const insert = (statement: string, ...values: unknown[]) =>
    store.sql(`insert or ignore into ${statement}`).run(...values);
  if (entry.record === 'link') {
    if (kept(entry.fromId, entry.toType === 'Memory' ? entry.toId : null))
      insert('links values (@fromId, @type, @toType, @toId)', entry);
  } else if (entry.record === 'review') {
    const values =
      '@id, @kind, @memoryId, @otherId, @reason, @proposal, @confidence, @raisedBy, @raisedAt, @settledAt, @outcome';
    if (kept(entry.memoryId, entry.otherId)) insert(`reviews values (${values})`, entry);
    if (entry.kind === 'GUARD' && entry.outcome === 'DISMISS') unflag(store, entry.memoryId);
  } else {
    const { record, memoryId, ...version } = entry;
    if (kept(memoryId) && version.version < (store.byId(memoryId)?.version ?? 0))
      insert('versions values (?, ?, ?)', memoryId, version.version, JSON.stringify(version));
  }
}

/** Adds a record unless it is here already, or what it concerns was erased here. */
export function addRecord(store: Store, entry: Entry): Outcome {
  if (entry.record === 'memory') return addMemory(store, entry);
  addDetail(store, entry);
  return 'known';
}

export interface Imported {
  added: number;
  /** A sentence for each memory whose text was not taken. */
  leftOut: string[];
}

const WHY_LEFT_OUT: Partial<Record<Outcome, string>> = {
  differs: 'it has another text here, which stays',
  erased: 'it was erased here',
};

/** Adds the records of an export, all or none. */
export async function importRecords(store: Store, entries: Entry[]): Promise<Imported> {
  const memories: Entry[] = entries.filter(({ record }) => record === 'memory');
  const details = entries.filter(({ record }) => record !== 'memory');
  const outcomes = await store.inSlices(memories.concat(details), (entry) => addRecord(store, entry));
  const leftOut = memories.flatMap((entry, index) => {
    const why = WHY_LEFT_OUT[outcomes[index] ?? 'known'];
    return why && entry.record === 'memory' ? `Left out ${entry.id}: ${why}.` : [];
  });
  return { added: outcomes.filter((outcome) => outcome === 'added').length, leftOut };
}
