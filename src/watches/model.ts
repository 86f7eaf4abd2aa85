import type { Caller } from '../platform/caller.ts';
import type { Hit, Verdict } from '../sources/contract.ts';
import type { alertRows, deliveryRows, watchRows } from './tables.ts';

export type Watch = typeof watchRows.$inferSelect;
export type Alert = typeof alertRows.$inferSelect;
export type Delivery = typeof deliveryRows.$inferSelect;

/** The `watchId` of the alerts that the server raises about itself. */
export const NO_WATCH = 0;

export const ALERT_KINDS = {
  FIRED: 'The condition became true, and held for as long as was asked.',
  SPREAD: 'It already held, and now holds of something more, such as a second service.',
  CLEARED: 'It no longer holds.',
  UNJUDGEABLE: 'It can no longer be judged, so silence means nothing.',
  JUDGEABLE: 'It can be judged again, and stands as it did before.',
  ANSWERED: 'The time of a scheduled question came, and this is its answer.',
} as const;
export type AlertKind = keyof typeof ALERT_KINDS;

export const WATCH_STATUSES = {
  CLEAR: 'The condition does not hold.',
  HOLDING: 'It holds, but not yet for long enough.',
  FIRING: 'It holds.',
  UNKNOWN: 'It cannot be judged at the moment.',
  PAUSED: 'It is not being judged.',
} as const;

export const DELIVERY_STATUSES = {
  PENDING: 'It is gathering alerts, or waiting for another try.',
  SENT: 'The channel accepted it.',
  SKIPPED: 'It only added members to an incident that the channel had been told of.',
  FAILED: 'It was given up; `lastError` says why.',
} as const;
export type DeliveryStatus = keyof typeof DELIVERY_STATUSES;

/** What a watch remembers in order to follow its condition over time. */
export interface Memo {
  /** The things that it already held of, and whose onset is therefore no news. */
  held?: string[];
  /** When it lately came true of each thing. */
  onsets?: Array<{ id: string; hit?: Hit; times: number[] }>;
  /** When what it misses last happened. */
  lastAt?: number;
  /** Since when its figure has been only just back within the limit. */
  nearSince?: number;
  /** The stories, additions or occasions that it has dealt with. */
  told?: string[];
}

/** Where a watch stands. It is stored, so that a restart repeats no alert, and a quick one restarts no hold. */
export interface Standing {
  verdict: Verdict;
  reason: string;
  /** When the verdict last turned. */
  since: number;
  heldSince: number | null;
  /** People know that it holds. */
  firing: boolean;
  /** People know that it cannot be judged. */
  blind: boolean;
  /** The things that it holds of, each with when that began, or null once people know. */
  culprits: Record<string, number | null>;
  /** The things that it rests on, each with the backend's time of the state last judged. Absent until first reviewed. */
  seen?: Record<string, number>;
  memo?: Memo;
}

export function statusOf({ paused, standing: { verdict, firing } }: Watch): keyof typeof WATCH_STATUSES {
  if (paused) return 'PAUSED';
  if (verdict === 'YES') return firing ? 'FIRING' : 'HOLDING';
  return verdict === 'NO' ? 'CLEAR' : 'UNKNOWN';
}

const HEADLINES: Record<AlertKind, string> = {
  FIRED: 'Alert',
  SPREAD: 'Alert',
  CLEARED: 'Cleared',
  UNJUDGEABLE: 'Cannot be checked',
  JUDGEABLE: 'Checked again',
  ANSWERED: 'Answer',
};

/** A watch's words may hold nicknames from its key's part of memory, so a confined key sees only those within its own. */
export const isWithin = ({ namespace }: Pick<Watch, 'namespace'>, { namespace: own }: Pick<Caller, 'namespace'>) =>
  own === undefined || `${namespace ?? ''}/`.startsWith(`${own}/`);

export const titleOf = ({ kind, understood }: Alert) => `${HEADLINES[kind]}: ${understood}`;
