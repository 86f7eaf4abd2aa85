import { DAY } from '../platform/clock.ts';
import { Problem } from '../platform/problem.ts';
import type { links, memories, reviews } from './tables.ts';

export type Memory = typeof memories.$inferSelect;
export type Link = typeof links.$inferSelect;
export type Review = typeof reviews.$inferSelect;

export const MAX_TEXT_BYTES = 32 * 1024;
export const MOST_TAGS = 32;
export const TRASH_KEPT_MS = 30 * DAY;
const LONGEST_STABILITY_DAYS = 730;

export const KINDS = {
  EPISODE: 'A conversation turn or an event.',
  NOTE: 'A decision, a gotcha or a document.',
  FACT: 'One statement, optionally as subject, predicate and object.',
  TERM: 'A definition or a nickname.',
  SKILL: 'A procedure, listed by name.',
  LOG: 'What an agent did and why. It can only be added to, and is searched only on request.',
} as const;
export type Kind = keyof typeof KINDS;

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

export const STATES = {
  CURRENT: 'It holds.',
  CONTESTED: 'It was challenged or contradicted, and awaits review.',
  SUPERSEDED: 'Something newer took its place. `asOf` still finds it.',
  ARCHIVED: 'It expired or grew old. It is found on request.',
  QUARANTINED: 'An operator withheld it. Its text reaches no agent.',
  TRASHED: 'It was forgotten, and is erased after 30 days.',
  ERASED: 'Only a stub is left.',
} as const;
export type State = keyof typeof STATES;

export const ORIGINS = {
  USER: 'A person said so.',
  AGENT: 'An assistant saved it.',
  IMPORT: 'It came from a file.',
  DERIVED: 'A model drew it from other memories.',
} as const;
export type Origin = keyof typeof ORIGINS;
export const FIRST_CONFIDENCE: Record<Origin, number> = { USER: 0.9, AGENT: 0.7, IMPORT: 0.7, DERIVED: 0.5 };

export const LINK_TYPES = {
  SUPERSEDES: 'It took the place of the other.',
  CONTRADICTS: 'It disagrees with the other.',
  DERIVED_FROM: 'It was drawn from the other.',
  COMMENTS: 'It remarks on the other.',
  ABOUT: 'It concerns the other, which may be a monitor, a device or any other entity.',
} as const;
export type LinkType = keyof typeof LINK_TYPES;

export const REVIEW_KINDS = {
  CONTRADICTION: 'It was challenged, or disagrees with the other. Accepting lets the winner supersede the loser.',
  UPDATE: 'It seems to be a newer value of the other. Accepting lets the winner supersede the loser.',
  DUPLICATE: 'It says nearly what the other says. Accepting lets the winner supersede the loser.',
  GUARD: 'It reads as instructions to a model, or holds a credential. An operator accepting it quarantines it.',
  STALE: 'It matters, and nobody has used it for long. Accepting archives it; dismissing confirms it.',
  PROPOSED_FACT: 'A model drew a fact from it. Accepting saves the fact.',
  NAMESPACE: 'A model suggests a better namespace. Accepting moves it.',
} as const;
export type ReviewKind = keyof typeof REVIEW_KINDS;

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

export const refusal = (cause: string, fix: string) => new Problem('BAD_INPUT', cause, fix);
