import { refusal } from '../../platform/problem.ts';
import type { Memory, Review } from '../model.ts';
import type { Stamp, Store } from '../store/store.ts';
import { ownNamespace, VISIBLE, type Viewer, visibilityParameters } from '../store/viewer.ts';
import { saveOne } from '../writing/saving.ts';
import { hide, supersede, uncontest } from '../writing/states.ts';
import { confirm, move, quarantine, requireOperator } from '../writing/updating.ts';

export const DECISIONS = {
  ACCEPT: 'Do what the item proposes. For a pair, `winner` stays and the other is superseded.',
  DISMISS: 'Leave things as they are. For a pair, both hold, and it is not raised again.',
} as const;

export interface Settlement {
  id: string;
  decision: keyof typeof DECISIONS;
  winner?: string | null;
}

/** A review item is visible only to viewers who can see all its memories. Guard findings are for operators. */
const WAITING = `from reviews r join memories m on m.id = r.memoryId where r.settledAt is null and ${VISIBLE}
  and (@operator or r.kind != 'GUARD')
  and (r.otherId is null or exists (select 1 from memories m where m.id = r.otherId and ${VISIBLE}))
  and (r.kind != 'NAMESPACE' or @within is null or instr(r.proposal || '/', @within || '/') = 1)`;

/** Oldest first. */
export const waitingReviews = (store: Store, viewer: Viewer, most: number, after?: string | null) =>
  store
    .sql<Review>(
      `select r.* ${WAITING} and r.rowid > coalesce((select rowid from reviews where id = @after), 0) order by r.rowid limit @most`,
    )
    .all({ ...visibilityParameters(viewer, 0), most, after: after ?? null });

export const countWaiting = (store: Store, viewer: Viewer) =>
  store.sql<number>(`select count(*) ${WAITING}`).pluck().get(visibilityParameters(viewer, 0)) ?? 0;

/** The memories that an open dispute sets against this one. */
export const rivalsOf = (store: Store, viewer: Viewer, memory: Memory): Memory[] =>
  memory.state !== 'CONTESTED'
    ? []
    : store
        .sql<string | null>(`select iif(memoryId = @id, otherId, memoryId) from reviews
          where (memoryId = @id or otherId = @id) and settledAt is null and kind in ('CONTRADICTION', 'UPDATE') limit 10`)
        .pluck()
        .all({ id: memory.id })
        .flatMap((id) => store.find(viewer, id) ?? []);

function pickWinner(store: Store, viewer: Viewer, item: Review, chosen: string | null | undefined, stamp: Stamp): void {
  const sides = [item.memoryId, item.otherId];
  const winnerId = chosen ?? (item.kind === 'CONTRADICTION' ? null : item.memoryId);
  if (!sides.includes(winnerId)) {
    throw refusal(
      'This needs a winner.',
      `Give ${sides.filter(Boolean).join(' or ')} as \`winner\`, or dismiss it to keep things as they are.`,
    );
  }
  const loserId = sides.find((id) => id !== winnerId);
  if (loserId) supersede(store, store.require(viewer, loserId), store.find(viewer, winnerId), store.clock.now(), stamp);
}

function accept(store: Store, viewer: Viewer, item: Review, { winner }: Settlement, stamp: Stamp): unknown {
  const memory = store.require(viewer, item.memoryId);
  const { namespace, occurredAt, id } = memory;
  switch (item.kind) {
    case 'GUARD':
      return quarantine(store, viewer, id, item.reason);
    case 'STALE':
      return hide(store, memory, { state: 'ARCHIVED' }, stamp);
    case 'NAMESPACE':
      return move(store, memory, ownNamespace(viewer, item.proposal), stamp);
    case 'PROPOSED_FACT': {
      const fact = { text: item.proposal ?? '', namespace, occurredAt, derivedFrom: [id] };
      return saveOne(store, viewer, { ...fact, kind: 'FACT', origin: 'DERIVED' }, store.clock.now());
    }
    default:
      return pickWinner(store, viewer, item, winner, stamp);
  }
}

function dismiss(store: Store, viewer: Viewer, item: Review, stamp: Stamp): void {
  const memory = store.require(viewer, item.memoryId);
  if (item.kind === 'STALE') confirm(store, memory, stamp);
  if (item.kind === 'GUARD') store.write({ ...memory, warning: null }, memory);
  store
    .sql(
      `delete from links where type = 'CONTRADICTS' and fromId in (@memoryId, @otherId) and toId in (@memoryId, @otherId)`,
    )
    .run(item);
}

/** Returns the memories that the item concerned, as they now are. */
export function settle(store: Store, viewer: Viewer, settlement: Settlement): Promise<Memory[]> {
  return store.atomically(() => {
    const item = store
      .sql<Review>(`select r.* ${WAITING} and r.id = @id`)
      .get({ ...visibilityParameters(viewer, 0), id: settlement.id });
    if (!item) throw refusal('No such item awaits review.', 'List the queue again: it may have been settled.');
    if (item.kind === 'GUARD') requireOperator(viewer);
    store
      .sql('update reviews set settledAt = ?, outcome = ? where id = ?')
      .run(store.clock.now(), settlement.decision, item.id);
    const stamp = { action: 'SETTLE', by: viewer.author, reason: 'It was settled in review.' };
    if (settlement.decision === 'ACCEPT') accept(store, viewer, item, settlement, stamp);
    else dismiss(store, viewer, item, stamp);
    const sides = [item.memoryId, item.otherId];
    for (const id of sides) uncontest(store, id, viewer.author);
    return sides.flatMap((id) => store.find(viewer, id) ?? []);
  });
}
