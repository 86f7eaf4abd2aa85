import { analyse } from '../../platform/text/search-terms.ts';
import { isLive, LIVE, type Memory, RULES } from '../model.ts';
import { normalised } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { isDocument, plainText } from '../writing/sections.ts';
import { contest, uncontest } from '../writing/states.ts';
import { contradiction, type Difference, sharedWords } from './statements.ts';

const LONGEST_STATEMENT = 400;
const MOST_COMPARED = 100;
const MOST_RAISED = 3;
const RAISED_BY = 'wording';

const reasonFor = (difference: Difference) =>
  difference === 'denial' ? 'One denies what the other says.' : `They say the same with another ${difference}.`;

const saidBy = (memory: Memory) => (isDocument(memory) ? plainText(memory.text.replace(/^#+ .*/gm, '')) : memory.text);

/** A statement with its own dates, such as next month's tariff, is not compared: the dates say when it holds. */
const isComparable = (memory: Memory, now: number) =>
  !!RULES[memory.kind].statement &&
  memory.text.length <= LONGEST_STATEMENT &&
  isLive(memory, now) &&
  memory.validFrom <= now &&
  memory.validTo === null;

/** "Paid on the 3rd" and "paid on the 9th" both hold, under the titles of two bills. */
const haveOtherLabels = (one: Memory, other: Memory) =>
  (['title', 'context', 'subject', 'predicate', 'speaker'] as const).some(
    (field) => one[field] && other[field] && normalised(one[field]) !== normalised(other[field]),
  );

const differenceBetween = (one: Memory, other: Memory) =>
  haveOtherLabels(one, other) ? undefined : contradiction(saidBy(one), saidBy(other));

/** The memories in its namespace that it clearly contradicts, except those already raised for review. */
export function contradicted(store: Store, memory: Memory, now: number) {
  if (!isComparable(memory, now)) return [];
  const match = sharedWords(saidBy(memory))
    .map((words) => analyse(words.join(' ')).flatMap(({ term, part }) => (part ? [] : `"${term}"`)))
    .flatMap((terms) => (terms.length > 0 ? `(${terms.join(' AND ')})` : []))
    .join(' OR ');
  if (!match) return [];
  return store
    .sql<Memory>(`select m.* from words join memories m on m.seq = words.rowid where words match @match
      and m.namespace = @namespace and m.seq != @seq and m.kind in ('NOTE', 'FACT') and ${LIVE}
      and length(m.text) <= ${LONGEST_STATEMENT} order by words.rowid desc limit ${MOST_COMPARED}`)
    .all({ match, namespace: memory.namespace, seq: memory.seq, now })
    .flatMap((other) => {
      const difference = isComparable(other, now) && differenceBetween(memory, other);
      const pair = { kind: 'CONTRADICTION', memoryId: memory.id, otherId: other.id, reason: '' } as const;
      return difference && !store.wasRaised(pair) ? { other, difference } : [];
    })
    .slice(0, MOST_RAISED);
}

/** Marks both as contested until someone settles it. */
export function setAgainst(
  store: Store,
  memory: Memory,
  other: Memory,
  difference: Difference,
  by = RAISED_BY,
): Memory {
  const reason = reasonFor(difference);
  store.raise({ kind: 'CONTRADICTION', memoryId: memory.id, otherId: other.id, reason }, by);
  store.link(memory, 'CONTRADICTS', other);
  contest(store, other, { action: 'CONTEST', by, reason });
  return contest(store, memory, { action: 'CONTEST', by, reason });
}

/** Returns the updated memory. */
export const raiseContradictions = (store: Store, memory: Memory): Memory =>
  contradicted(store, memory, store.clock.now()).reduce(
    (latest, { other, difference }) => setAgainst(store, latest, other, difference),
    memory,
  );

const openAgainst = (store: Store, { id }: Memory) =>
  store
    .sql<{ id: string; otherId: string }>(`select id, iif(memoryId = @id, otherId, memoryId) as otherId from reviews
      where (memoryId = @id or otherId = @id) and settledAt is null and raisedBy = '${RAISED_BY}'`)
    .all({ id });

export const isRaisedByWording = (store: Store, memory: Memory, other: Memory) =>
  openAgainst(store, memory).some(({ otherId }) => otherId === other.id);

/** After an edit, withdraws the contradictions that no longer apply, and raises new ones. */
export function reviewContradictions(store: Store, memory: Memory): Memory {
  for (const { id, otherId } of openAgainst(store, memory)) {
    const other = store.byId(otherId);
    if (other && differenceBetween(memory, other)) continue;
    store.sql('delete from reviews where id = ?').run(id);
    store
      .sql(`delete from links where type = 'CONTRADICTS' and fromId in (@one, @otherId) and toId in (@one, @otherId)`)
      .run({ one: memory.id, otherId });
    for (const side of [memory.id, otherId]) uncontest(store, side, RAISED_BY);
  }
  return raiseContradictions(store, store.byId(memory.id) ?? memory);
}
