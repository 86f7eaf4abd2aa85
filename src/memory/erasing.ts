import { normalised } from './derived.ts';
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

/** The log keeps only the start of a long question, so a long text is known by its opening. */
const OPENING_WORDS = 12;

const wordsOf = (text: string) => normalised(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** A test for questions that quote any version of these memories. It must be made before they are erased. */
export function quoting(store: Store, memories: Memory[]): (question: string) => boolean {
  const texts = memories.flatMap((memory) => store.history(memory, memory.version)).map(({ text }) => wordsOf(text));
  const quotes = [...new Set(texts.map((words) => ` ${words.slice(0, OPENING_WORDS).join(' ')} `))];
  return (question) => {
    const words = ` ${wordsOf(question).join(' ')} `;
    return words.trim() !== '' && quotes.some((quote) => words.includes(quote));
  };
}

/** Leaves a stub of a memory and of whatever a model drew from it. Returns their ids. The keeper's `scrub` must follow. */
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
