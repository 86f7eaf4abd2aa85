import type { Memory } from '../model.ts';
import { fileMark, normalised, textMark } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { asImported, isDocument } from '../writing/sections.ts';
import { hide } from '../writing/states.ts';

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
const BLANK = Object.fromEntries([...LABELS, 'thread', 'warning', 'reason'].map((name) => [name, null]));

/** This many words in a row make a quotation. */
const QUOTED_WORDS = 5;
/** A word with a digit in it, such as a code or a password, gives the text away by itself. A year does not. */
const TELLING_WORD = /^(?!(?:19|20)\d\d$)(?=.*\d).{4}/;

const wordsOf = (text: string) => normalised(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
const runsOf = (words: string[], length: number) =>
  words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(' '));

/** Returns a test for questions that quote any version of these memories. Call it before erasing them. */
export function quoting(store: Store, memories: Memory[]): (question: string) => boolean {
  const texts = memories.flatMap((memory) => store.history(memory, memory.version)).map(({ text }) => text);
  const quotes = new Set([
    ...texts
      .map(wordsOf)
      .flatMap((words) => [
        ...runsOf(words, Math.min(QUOTED_WORDS, words.length)),
        ...words.filter((word) => TELLING_WORD.test(word)),
      ]),
  ]);
  const lengths = [...new Set([...quotes].filter(Boolean).map((quote) => quote.split(' ').length))];
  return (question) => {
    const words = wordsOf(question);
    return lengths.some((length) => runsOf(words, length).some((run) => quotes.has(run)));
  };
}

/**
 * Reduces a memory, and whatever a model derived from it, to stubs, and returns their ids. `StoreFile.scrub` must
 * follow.
 */
export function erase(store: Store, id: string, by: string): string[] {
  const found = store.byId(id);
  if (!found || found.state === 'ERASED') return [];
  const memory = hide(store, found, { state: 'TRASHED' }, { action: 'ERASE', by });
  // An imported memory leaves hashes of its origin and its text, so that no later import brings it back.
  const identity = isDocument(memory) ? fileMark(memory) : memory.kind === 'EPISODE' ? memory.identity : null;
  const isImported = isDocument(memory) || (memory.kind === 'EPISODE' && memory.origin === 'IMPORT');
  const digest = isImported ? textMark({ ...memory, text: asImported(store, memory).text }) : null;
  const stub: Memory = {
    ...memory,
    ...BLANK,
    identity,
    digest,
    state: 'ERASED',
    text: '',
    tags: '[]',
    pinned: 0,
    singleValued: 0,
  };
  store.write(stub, memory);
  store.setDone('scrub', false);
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
