import type Sqlite from 'better-sqlite3';
import { Problem } from '../platform/problem.ts';
import type { Memory } from './model.ts';
import { hide } from './states.ts';
import type { Store } from './store.ts';

const LABELS = [
  'title',
  'headline',
  'summary',
  'name',
  'context',
  'subject',
  'predicate',
  'object',
  'speaker',
  'sourceRef',
];
const BLANK = Object.fromEntries([...LABELS, 'thread', 'warning', 'reason', 'digest'].map((name) => [name, null]));

/** Leaves a stub of a memory and of whatever a model drew from it. Returns their ids. `scrub` must follow. */
export function erase(store: Store, id: string, by: string): string[] {
  const found = store.byId(id);
  if (!found || found.state === 'ERASED') return [];
  const memory = hide(store, found, { state: 'TRASHED' }, { action: 'ERASE', by });
  // A turn keeps its identity, a hash of where it came from, so that importing its transcript again does not bring it back.
  const identity = memory.kind === 'EPISODE' ? memory.identity : null;
  const stub: Memory = {
    ...memory,
    ...BLANK,
    identity,
    state: 'ERASED',
    text: '',
    tags: '[]',
    pinned: 0,
    singleValued: 0,
  };
  store.write(stub, memory);
  const copies = store
    .sql<string>(`select m.id from links join memories m on m.id = fromId
      where toType = 'Memory' and toId = ? and type = 'DERIVED_FROM' and m.origin = 'DERIVED'`)
    .pluck()
    .all(id);
  store.sql('delete from versions where memoryId = ?').run(id);
  store.sql('delete from tasks where seq = ?').run(memory.seq);
  store.sql('delete from reviews where memoryId = @id or otherId = @id').run({ id });
  store.sql(`delete from links where fromId = @id or (toType = 'Memory' and toId = @id)`).run({ id });
  return [id, ...copies.flatMap((copy) => erase(store, copy, by))];
}

/** Deleted text lingers in index segments, free space and the write-ahead log until each is rewritten. */
export function scrub(db: Sqlite.Database): void {
  db.exec(`insert into words (words) values ('optimize'); vacuum`);
  const [{ busy }] = db.pragma('wal_checkpoint(truncate)') as [{ busy: number }];
  if (busy) {
    throw new Problem(
      'TIMEOUT',
      'The text is erased, but a reader kept the write-ahead log from being emptied.',
      'Purge again once backups have ended.',
    );
  }
}
