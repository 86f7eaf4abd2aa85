import { MINUTE } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';

/** Monitors check at different times and retry, so they may notice one failure this far apart, in any order. */
export const LAG_MS = 7 * MINUTE;

export const keyOf = ({ type, id }: SubjectRef) => `${type}:${id}`;

export function subjectAt(key: string): SubjectRef {
  const colon = key.indexOf(':');
  return { type: key.slice(0, colon), id: key.slice(colon + 1) };
}

export interface Named {
  key: string;
  name: string;
}

/** A source's report that a thing has failed. */
export interface FailureReport extends Named {
  source: string;
  /** What follows "is": "down". */
  state: string;
  url: string | null;
  /** The thing is unreachable, rather than reporting a fault. */
  isLost: boolean;
  /** It counts as an incident by itself, unlike one failed check or an unreachable bulb. */
  isSerious: boolean;
  isPowerCut: boolean;
}

/** One thing's time in trouble. */
export interface Trouble extends FailureReport {
  from: number;
  to: number | null;
  /** How often it came back and failed again. */
  relapses: number;
  /** It had been failing on and off before. */
  isUnsteady: boolean;
  /** It was already failing when its source first answered, so its start is unknown. */
  beganUnseen?: boolean;
  /** It ended while its source was unreachable, at `to` or earlier. */
  endedUnseen?: boolean;
}

export const BASES = {
  HOST: 'It runs on the other, or is checked at its address.',
  SAME: 'Two sources know one thing, by its name or its address.',
  BACKEND: 'Its backend says that it depends on the other.',
  OWNER: 'The owner set that it depends on the other.',
  NOTE: 'A note says that it depends on the other.',
  POWER: 'It was lost while the other ran on battery.',
  SHARED_HOST: 'Everything at one address failed.',
  HISTORY: 'They have failed together before.',
} as const;

/** A dependency of one thing on another, and the evidence for it. */
export interface Link {
  from: Named;
  to: Named;
  basis: keyof typeof BASES;
  /** Only the note's id is kept, so that access to its text is checked at the time of reading. */
  noteId?: string;
  times?: number;
}

export interface GroupingContext {
  linksFrom(key: string): Link[];
  /** The things at each address that belongs to no known thing. */
  unowned: Map<string, string[]>;
  /** The things that stand for a whole machine, such as a host or a router. */
  machines: Set<string>;
  /** When the thing's earlier troubles began, except those with a known cause or during flapping. */
  startsBefore(trouble: Trouble): number[];
}

/** A reason to group two troubles. Only a bond that `explains` can make the second trouble a cause. */
export interface Bond {
  effect: Trouble;
  other: Trouble;
  links: Link[];
  explains: boolean;
}

/** Troubles that belong together. */
export interface Group {
  /** In the order seen. */
  troubles: Trouble[];
  links: Link[];
  causeKey: string | null;
}

export interface Incident extends Group {
  id: number;
  startedAt: number;
  endedAt: number | null;
  /** False for a single minor trouble, which is stored only to learn what fails together. */
  isListed: boolean;
}

export const causeOf = ({ troubles, causeKey }: Group) => troubles.find(({ key }) => key === causeKey);

export function file<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
