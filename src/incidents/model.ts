import { MINUTE } from '../platform/clock.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';

/** Monitors are checked in turn and tried again, so one failure is noticed over this long, in any order. */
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

/** How a source says that a thing has failed. */
export interface FailureReport extends Named {
  source: string;
  /** What follows "is": "down". */
  state: string;
  url: string | null;
  /** It is out of reach, and does not only report a fault. */
  isLost: boolean;
  /** It is an incident even alone, unlike one failed check or a bulb that is out of reach. */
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
  /** It was in trouble when its source was first heard, which does not know since when. */
  beganUnseen?: boolean;
  /** It ended while its source was not heard, at `to` or earlier. */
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

/** Why the first thing's trouble may follow from the second's. */
export interface Link {
  from: Named;
  to: Named;
  basis: keyof typeof BASES;
  /** Its text is never copied, so that who may read it is decided when it is read. */
  noteId?: string;
  times?: number;
}

export interface GroupingContext {
  linksFrom(key: string): Link[];
  /** The things at each address that nothing is known to have. */
  unowned: Map<string, string[]>;
  /** The things that stand for a whole machine, such as a host or a router. */
  machines: Set<string>;
  /** When its earlier troubles began, but for those that had a known cause, or came when it was unsteady. */
  startsBefore(trouble: Trouble): number[];
}

/** A reason to put two troubles together. Only one that `explains` can make the second a cause. */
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
  /** False for a lone, slight trouble. It is kept only to learn what fails together. */
  isListed: boolean;
}

export const causeOf = ({ troubles, causeKey }: Group) => troubles.find(({ key }) => key === causeKey);

export function file<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
