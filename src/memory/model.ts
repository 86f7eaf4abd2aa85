import { DAY } from '../platform/clock.ts';
import type { Kind, Origin } from './enums.ts';
import type { links, memories, reviews } from './tables.ts';

export type Memory = typeof memories.$inferSelect;
export type Link = typeof links.$inferSelect;
export type Review = typeof reviews.$inferSelect;

export const TRASH_KEPT_MS = 30 * DAY;
const LONGEST_STABILITY_DAYS = 730;

interface KindRules {
  /** In days. Without one it never fades. */
  halfLife?: number;
  /** The same text is the same memory. */
  sameByText?: boolean;
  /** It needs a name, which no other may have. */
  named?: boolean;
  /** A record of something short-lived, which may be archived when old. */
  passing?: boolean;
  /** A claim about the world: it can be contradicted, or go stale. */
  statement?: boolean;
  appendOnly?: boolean;
  onRequest?: boolean;
}

/** All that one kind does differently from another, apart from `identityOf`. */
export const RULES: Record<Kind, KindRules> = {
  EPISODE: { halfLife: 14, passing: true },
  NOTE: { halfLife: 90, sameByText: true, statement: true },
  FACT: { halfLife: 90, sameByText: true, statement: true },
  TERM: { sameByText: true, named: true },
  SKILL: { sameByText: true, named: true },
  LOG: { halfLife: 14, passing: true, appendOnly: true, onRequest: true },
};

export const FIRST_CONFIDENCE: Record<Origin, number> = { USER: 0.9, AGENT: 0.7, IMPORT: 0.7, DERIVED: 0.5 };

type Validity = Pick<Memory, 'state' | 'validTo' | 'expiresAt'>;

export const isOpen = ({ state }: Pick<Memory, 'state'>) => state === 'CURRENT' || state === 'CONTESTED';

/**
 * Whether a default search finds the memory. An end date takes effect at once, without waiting for the nightly tidy.
 */
export const isLive = (memory: Validity, now: number) =>
  (memory.validTo === null
    ? isOpen(memory)
    : memory.validTo > now && (isOpen(memory) || memory.state === 'SUPERSEDED')) &&
  (memory.expiresAt === null || memory.expiresAt > now);

/** `isLive` in SQL, for a table called `m`. */
export const LIVE = `(m.state in ('CURRENT', 'CONTESTED') or (m.state = 'SUPERSEDED' and m.validTo is not null))
  and coalesce(m.validTo > @now, 1) and coalesce(m.expiresAt > @now, 1)`;

type Usage = Pick<Memory, 'pinned' | 'stability' | 'lastUsedAt' | 'recordedAt'>;

export const retrievability = ({ pinned, stability, lastUsedAt, recordedAt }: Usage, now: number) =>
  pinned || stability === null ? 1 : 2 ** (-Math.max(0, now - (lastUsedAt ?? recordedAt)) / DAY / stability);

/** Use after a long gap strengthens a memory; a burst of use does not. */
export const afterUse = (memory: Usage, now: number) => ({
  lastUsedAt: now,
  stability: memory.stability && Math.min(LONGEST_STABILITY_DAYS, memory.stability * (2 - retrievability(memory, now))),
});
