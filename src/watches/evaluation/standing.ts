import type { Hit, Verdict } from '../../sources/contract.ts';
import type { AlertKind } from '../enums.ts';
import type { Memo, Standing } from '../state.ts';

export interface WatchResult {
  verdict: Verdict;
  reason: string;
  /** The ids of the things that make it true. */
  culprits: string[];
  memo?: Memo;
  /** Its hours or its proviso rule it out for now, which does not mean that the trouble has ended. */
  isOff?: boolean;
  /** A one-off event, which leaves nothing to clear. */
  once?: AlertKind;
  /** What the alert says, if not the reason. */
  message?: string;
}

export interface Delays {
  holdMs: number;
  /** How long it may be unknown before that is said: a restart of the backend should wake nobody. */
  graceMs: number;
}

export const idOf = ({ subject, title }: Hit) => (subject ? `${subject.type}:${subject.id}` : title);

/** A watch's first state. Whoever added or resumed it has just been shown that state, so it raises no alert. */
export function firstStanding({ verdict, reason, culprits, memo }: WatchResult, holdMs: number, now: number): Standing {
  const holds = verdict === 'YES';
  return {
    verdict,
    reason,
    memo,
    since: now,
    heldSince: holds ? now : null,
    firing: holds && holdMs === 0,
    blind: verdict === 'UNKNOWN',
    culprits: Object.fromEntries(culprits.map((id) => [id, holdMs === 0 ? null : now])),
  };
}

/** After a long gap it is unknown whether the condition held throughout, so each running hold starts over. */
export const afterSilence = (standing: Standing): Standing => ({
  ...standing,
  heldSince: standing.firing ? standing.heldSince : null,
  memo: standing.memo?.began && !standing.firing ? {} : standing.memo,
  culprits: Object.fromEntries(Object.entries(standing.culprits).filter(([, since]) => since === null)),
});

/** Shifts a state's times after the clock was set. */
export const shifted = (standing: Standing, byMs: number): Standing => ({
  ...standing,
  since: standing.since + byMs,
  heldSince: standing.heldSince && standing.heldSince + byMs,
  culprits: Object.fromEntries(Object.entries(standing.culprits).map(([id, since]) => [id, since && since + byMs])),
});

/** When each hold that is being counted began. */
export const holdsOf = ({ firing, culprits, heldSince }: Standing) =>
  (firing ? Object.values(culprits) : [heldSince]).filter((at) => at !== null);

/** When each of them runs out. */
export const deadlinesOf = (standing: Standing, holdMs: number) =>
  holdsOf(standing)
    .map((since) => since + holdMs)
    .concat(standing.memo?.dueAt ?? []);

/** Pure: the standing after a new reading, and the alert that it calls for. */
export function advance(
  before: Standing,
  { verdict, reason, culprits: ids, memo, isOff, once }: WatchResult,
  { holdMs, graceMs }: Delays,
  now: number,
): { standing: Standing; alert?: AlertKind } {
  const base = { ...before, verdict, reason, memo, since: verdict === before.verdict ? before.since : now };
  const sightAgain = before.blind ? 'JUDGEABLE' : undefined;
  if (verdict === 'UNKNOWN') {
    if (before.blind || now - base.since < graceMs) return { standing: base };
    return { standing: { ...afterSilence(base), blind: true }, alert: 'UNJUDGEABLE' };
  }
  if (verdict === 'NO') {
    const standing = { ...base, heldSince: null, firing: false, blind: false, culprits: {} };
    return { standing, alert: once ?? (isOff ? undefined : before.firing ? 'CLEARED' : sightAgain) };
  }
  const began = ids.map((id) => [id, before.culprits[id] === undefined ? now : before.culprits[id]] as const);
  // Two doors that are open one after the other do not add up to one that is open for long.
  const longest = began.length > 0 && !before.firing ? Math.min(...began.map(([, since]) => since ?? 0)) : 0;
  const heldSince = Math.max(before.heldSince ?? now, longest);
  const firing = before.firing || now - heldSince >= holdMs;
  const fires = firing && !before.firing;
  const isDue = (since: number | null) => since !== null && (fires || (firing && now - since >= holdMs));
  const culprits = Object.fromEntries(began.map(([id, since]) => [id, isDue(since) ? null : since]));
  const spreads = began.some(([, since]) => isDue(since));
  return {
    standing: { ...base, heldSince, firing, blind: false, culprits },
    alert: fires ? 'FIRED' : spreads ? 'SPREAD' : sightAgain,
  };
}

/** When time alone could next call for an alert. */
export function nextDeadline(standing: Standing, { holdMs, graceMs }: Delays): number | undefined {
  const { verdict, since, blind } = standing;
  if (verdict === 'UNKNOWN') return blind ? undefined : since + graceMs;
  const deadlines = deadlinesOf(standing, holdMs);
  return deadlines.length > 0 ? Math.min(...deadlines) : undefined;
}
