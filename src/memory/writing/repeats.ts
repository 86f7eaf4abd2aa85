import { refusal } from '../../platform/problem.ts';
import { isLive, type Memory } from '../model.ts';
import { tagsOf, textMark } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import type { MemoryInput } from './drafting.ts';
import { asImported } from './sections.ts';

const WORDING = [
  'text',
  'title',
  'name',
  'context',
  'subject',
  'predicate',
  'object',
  'speaker',
  'thread',
  'sourceRef',
] as const;

const same = (one: string | null, other: string | null) => one === other || one?.normalize() === other?.normalize();
const sameTags = (one: Memory, other: Memory) => String(tagsOf(one).sort()) === String(tagsOf(other).sort());
const isGiven = (value: unknown) => value !== null && value !== undefined;

/** Whether a save repeats an earlier one, compared with that memory both as it is now and as first saved. */
function repeats(store: Store, known: Memory, memory: Memory, input: MemoryInput): boolean {
  const sameDates =
    // An undated save is dated by when it arrives, so it repeats only another undated one.
    (isGiven(input.occurredAt ?? input.validFrom)
      ? known.occurredAt === memory.occurredAt
      : known.occurredAt === known.recordedAt) &&
    (!isGiven(input.validFrom) || known.validFrom === memory.validFrom);
  const asSaved = known.version > 1 ? store.history(known, 1, 2).map((first) => ({ ...known, ...first })) : [];
  return (
    sameDates &&
    known.singleValued === memory.singleValued &&
    [known, ...asSaved].some(
      (copy) =>
        WORDING.every((field) => same(copy[field], memory[field])) &&
        sameTags(copy, memory) &&
        (['pinned', 'validTo', 'expiresAt'] as const).every((field) => copy[field] === memory[field]),
    )
  );
}

/** The values of a single-valued fact, oldest first. */
export const timelineOf = (store: Store, { identity }: Memory) =>
  store
    .sql<Memory>(
      `select * from memories where identity = ? and state in ('CURRENT', 'CONTESTED', 'SUPERSEDED') order by validFrom, seq`,
    )
    .all(identity);

/** A stub for an erased copy. It reveals only that it was erased, since it may be from another namespace. */
function erasedCopy(store: Store, memory: Memory): Memory | undefined {
  const stub = store.sql<Memory>(`select * from memories where digest = ? and state = 'ERASED'`).get(textMark(memory));
  return stub && { ...stub, namespace: memory.namespace, withheld: 0 };
}

/** For turns and logs. An erased one is known too, so that importing its transcript again does not bring it back. */
export function sameByIdentity(store: Store, memory: Memory, input: MemoryInput): Memory | undefined {
  if (memory.identity === null) return undefined;
  const known = store.sql<Memory>('select * from memories where identity = ? order by seq desc').get(memory.identity);
  const isImported = memory.origin === 'IMPORT' && memory.sourceRef !== null;
  if (!known) return isImported ? erasedCopy(store, memory) : undefined;
  // A conversation may have been given another title since its last export.
  const isSameTurn =
    isImported &&
    known.origin === 'IMPORT' &&
    textMark({ ...known, text: asImported(store, known).text }) === textMark(memory);
  if (known.state === 'ERASED' || isSameTurn || repeats(store, known, memory, input)) return known;
  const place = memory.sourceRef === null ? 'That position in the thread' : 'That source reference';
  throw refusal(`${place} already holds something else, as ${known.id}.`, 'Edit that one, or use another.');
}

/** A retired copy counts only if this is clearly the same save again, so that an old value can be saved anew. */
export function sameByText(store: Store, memory: Memory, input: MemoryInput): Memory | undefined {
  // The digest ignores case and spacing, so it only narrows the search. It also stops withheld text from returning
  // respelt.
  const alike = store.sql<Memory>('select * from memories where digest = ? order by seq desc').all(memory.digest);
  const copies = alike.filter((copy) => same(copy.text, memory.text) && repeats(store, copy, memory, input));
  const dated = isGiven(input.validFrom ?? input.occurredAt);
  const repeated = copies.find(
    (copy) => copy.withheld || memory.sourceRef !== null || (dated && copy.state !== 'TRASHED'),
  );
  const inForce = memory.singleValued
    ? timelineOf(store, memory).findLast(({ validFrom }) => validFrom <= memory.validFrom)
    : undefined;
  const holds = (copy: Memory) =>
    memory.singleValued
      ? copy.id === inForce?.id && (copy.validTo ?? Number.POSITIVE_INFINITY) > memory.validFrom
      : isLive(copy, memory.recordedAt);
  const known = copies.find(holds) ?? repeated;
  if (!known && alike.some(({ withheld }) => withheld)) throw withheldText();
  return known;
}

export const withheldText = () => refusal('An operator has withheld this text.', 'It cannot be saved again.');
