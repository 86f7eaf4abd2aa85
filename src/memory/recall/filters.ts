import type { SubjectRef } from '../../platform/graph/kit.ts';
import type { Kind, State } from '../enums.ts';
import { isLive, isOpen, RULES } from '../model.ts';
import { canSee, cleanNamespace, isWithin, type Viewer } from '../store/viewer.ts';
import type { Entry } from './metadata-cache.ts';

export interface Filters {
  namespace?: string | null;
  kinds?: Kind[] | null;
  states?: State[] | null;
  tag?: string | null;
  /** The subject or object of a fact. */
  entity?: string | null;
  about?: SubjectRef | null;
  thread?: string | null;
  pinned?: boolean | null;
  since?: number | null;
  until?: number | null;
  asOf?: number | null;
}

/** The filters of one search, as tests of an entry. */
export interface EntryFilter {
  /** Whether the viewer can see the entry. Only these count in word statistics, so other namespaces cannot leak. */
  inScope(entry: Entry): boolean;
  /**
   * Whether an in-scope entry's words are searched, both for its own score and for its neighbours' in a conversation.
   */
  isSearched(entry: Entry): boolean;
  /** Whether a searched entry may be returned as a result. */
  canBeHit(entry: Entry): boolean;
}

const heldAt = (entry: Entry, at: number) =>
  (isOpen(entry) || entry.state === 'SUPERSEDED' || (entry.state === 'ARCHIVED' && entry.expiresAt !== null)) &&
  entry.validFrom <= at &&
  (entry.validTo === null || entry.validTo > at) &&
  (entry.expiresAt === null || entry.expiresAt > at);

/** `listed` holds the matching `seq` values of each filter that needed a database query. */
export function filterOf(viewer: Viewer, filters: Filters, listed: Array<Set<number>>, now: number): EntryFilter {
  const { kinds, states, thread = null, pinned = null, since = null, until = null, asOf = null } = filters;
  const root = filters.namespace?.trim() ? cleanNamespace(filters.namespace) : null;
  return {
    inScope: (entry) => canSee(viewer, entry) && isWithin(entry.namespace, root),
    isSearched(entry) {
      if (asOf !== null) return heldAt(entry, asOf) && (!states?.length || states.includes(entry.state));
      return states?.length ? states.includes(entry.state) : isLive(entry, now);
    },
    canBeHit: (entry) =>
      (kinds?.length ? kinds.includes(entry.kind) : !RULES[entry.kind].onRequest) &&
      (thread === null || entry.thread === thread) &&
      (pinned === null || entry.pinned === Number(pinned)) &&
      (since === null || entry.occurredAt >= since) &&
      (until === null || entry.occurredAt < until) &&
      (listed.length === 0 || listed.every((set) => set.has(entry.seq))),
  };
}
