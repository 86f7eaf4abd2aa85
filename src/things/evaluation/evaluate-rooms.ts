import type { Clause } from '../../language/reading.ts';
import type { Verdict } from '../../sources/contract.ts';
import type { Item } from '../thing.ts';
import { quantified } from '../verdicts.ts';
import { type ClauseContext, counts, type Result, sorted } from './case.ts';
import { usualQuantifier } from './evaluate-tests.ts';

type Share = NonNullable<Clause['rooms']>;

/** A room with three lights on has two on. */
const orMore = (share: Share): Share =>
  typeof share === 'object' && 'count' in share && /^[1-9]\d*$/.test(share.count.label)
    ? { count: { atLeast: share.count.atLeast, label: `at least ${share.count.label}` } }
    : share;

/** Judges each room by its own things. A thing that is in no room counts for none. */
export function roomByRoom(at: ClauseContext, ofRooms: Share): Result {
  const { clause, form, items } = at;
  const placed = new Map<string, Item[]>();
  for (const item of items)
    if (item.thing.room) placed.set(item.thing.room, [...(placed.get(item.thing.room) ?? []), item]);
  if (placed.size === 0 || clause.quantifier === 'only')
    return { type: 'unsupported', why: 'I cannot tell that room by room.' };
  const quantifier = clause.quantifier === 'unsaid' ? usualQuantifier(clause) : orMore(clause.quantifier);
  const rooms: Record<Verdict, string[]> = { YES: [], NO: [], UNKNOWN: [] };
  for (const [room, own] of placed) rooms[quantified(quantifier, counts(sorted(at, own)))].push(room);
  const verdict = quantified(orMore(ofRooms), {
    yes: rooms.YES.length,
    no: rooms.NO.length,
    unknown: rooms.UNKNOWN.length,
  });
  return { type: 'rooms', quantifier, rooms, verdict: form === 'whether' ? verdict : undefined };
}
