import { MINUTE } from '../platform/clock.ts';
import { LAG_MS, type Trouble } from './model.ts';

/** A thing that kept working this long after its dependency failed did not fail because of it. */
const SPREAD_MS = 12 * MINUTE;
/** In a power cut, some machines go on for this long. */
export const ON_BATTERY_MS = 30 * MINUTE;
const BLIP_MS = 4 * MINUTE;
export const SLACK_MS = MINUTE;

export const endOf = ({ to }: Trouble) => to ?? Number.MAX_SAFE_INTEGER;
/** A flapping thing coincides with everything, so it joins no incident until it has stayed down. */
export const isBlip = ({ isUnsteady, from, to }: Trouble, now: number) => isUnsteady && (to ?? now) - from < BLIP_MS;
export const endTogether = (one: Trouble, other: Trouble) => Math.abs(endOf(one) - endOf(other)) <= LAG_MS;

/** Whether the timing allows `cause` to have caused `effect`. */
export function mayFollow(effect: Trouble, cause: Trouble): boolean {
  const delayMs = effect.from - cause.from;
  if (delayMs < -LAG_MS && !cause.beganUnseen) return false;
  if (delayMs > SPREAD_MS && !cause.isPowerCut && !effect.beganUnseen) return false;
  if (effect.from - SLACK_MS > endOf(cause) || cause.from - SLACK_MS > endOf(effect)) return false;
  // A thing that recovered long before the cause did cannot have depended on it.
  if (cause.isLost && cause.to !== null && endOf(effect) < cause.to - LAG_MS) return false;
  // Nor can a thing that failed before the cause and recovered after it.
  if (delayMs < -SLACK_MS && !cause.beganUnseen && (effect.to ?? 0) > endOf(cause) + LAG_MS) return false;
  return !(effect.isUnsteady || cause.isUnsteady) || endTogether(effect, cause);
}

export const coincide = (one: Trouble, other: Trouble) =>
  one.key !== other.key && mayFollow(one, other) && mayFollow(other, one) && !one.isUnsteady && !other.isUnsteady;

/** Whether two troubles overlapped and ended together, as in a power cut that some things survived for a while. */
export const isAlongside = (one: Trouble, other: Trouble) =>
  endTogether(one, other) &&
  Math.abs(one.from - other.from) <= ON_BATTERY_MS &&
  Math.max(one.from, other.from) < Math.min(endOf(one), endOf(other)) &&
  !other.isUnsteady;
