// Imported by the mining worker, so it stays free of heavy imports. All times here are local wall-clock milliseconds.
import { DAY } from '../platform/clock.ts';

/** How many of a sorted list are at or below the value. */
export function countUpTo(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Each A claims the first unclaimed B within the lag. Returns the delays: A A A B B B gives three, A A A B one. */
export function claimedDelays(as: number[], bs: number[], lag: number): number[] {
  const delays: number[] = [];
  let next = 0;
  for (const a of as) {
    while ((bs[next] ?? Number.POSITIVE_INFINITY) <= a) next++;
    const delay = (bs[next] ?? Number.POSITIVE_INFINITY) - a;
    if (delay > lag) continue;
    delays.push(delay);
    next++;
  }
  return delays;
}

/** A burst is one occasion: events within the lag of the one that opened it are dropped. */
export function occasions(times: number[], lag: number): number[] {
  const kept: number[] = [];
  for (const time of times) if (time - (kept.at(-1) ?? Number.NEGATIVE_INFINITY) > lag) kept.push(time);
  return kept;
}

/** The exact chance of at least `least` successes in independent trials with these chances. */
function chanceOfAtLeast(least: number, chances: number[]): number {
  // Entry n is the chance of n successes so far; the last entry gathers all that reach `least`.
  const spread = new Float64Array(least + 1);
  spread[0] = 1;
  for (const chance of chances) {
    for (let count = least; count >= 0; count--) {
      spread[count] = (spread[count] ?? 0) * (count === least ? 1 : 1 - chance) + (spread[count - 1] ?? 0) * chance;
    }
  }
  return spread[least] ?? 1;
}

const isWithinChance = (hits: number, expected: number, variance: number) => hits - expected <= 2 * Math.sqrt(variance);

const dayOf = (time: number) => Math.floor(time / DAY);
/** Day 0 was a Thursday. */
const isWeekend = (day: number) => (day + 5) % 7 < 2;

interface DaysOfAKind {
  /** The times of day at which a B was about to happen, as ranges, over all such days. */
  starts: number[];
  ends: number[];
  days: number;
  /** The days at either end of the record, which were only partly observed. */
  partialDays: number;
  occasions: number;
}

export interface Evidence {
  trials: number;
  hits: number;
  expected: number;
  pValue: number;
}

/**
 * The null model: B keeps its own daily rhythm and ignores A. Each A is compared with the same time of day on the other
 * days of its kind (weekday or weekend) on which B happened at all, so shared routines and days away explain themselves.
 */
export class Rhythm {
  private readonly kinds: DaysOfAKind[] = [false, true].map(() => ({
    starts: [],
    ends: [],
    days: 0,
    partialDays: 0,
    occasions: 0,
  }));
  /** The chance that a B follows a moment picked at any time of day. */
  private readonly evenChance: number;
  private readonly occasionsByDay = new Map<number, number>();

  constructor(
    private readonly times: number[],
    private readonly lag: number,
    observed: { from: number; to: number },
  ) {
    let [covered, coveredUntil] = [0, Number.NEGATIVE_INFINITY];
    for (const time of times) {
      covered += Math.min(lag, time - coveredUntil);
      for (let start = Math.max(time - lag, coveredUntil); start < time; start = (dayOf(start) + 1) * DAY) {
        const day = dayOf(start);
        this.kindOf(day).starts.push(start - day * DAY);
        this.kindOf(day).ends.push(Math.min(time - day * DAY, DAY));
        if (!this.occasionsByDay.has(day)) this.occasionsByDay.set(day, 0);
      }
      coveredUntil = time;
    }
    this.evenChance = Math.min(1, covered / Math.max(1, observed.to - observed.from));
    for (const day of occasions(times, lag).map(dayOf))
      this.occasionsByDay.set(day, (this.occasionsByDay.get(day) ?? 0) + 1);
    for (const [day, count] of this.occasionsByDay) {
      const kind = this.kindOf(day);
      kind.days++;
      kind.occasions += count;
      if (day <= dayOf(observed.from) || day >= dayOf(observed.to)) kind.partialDays++;
    }
    for (const { starts, ends } of this.kinds) for (const list of [starts, ends]) list.sort((a, b) => a - b);
  }

  /** How surprising it is that B followed these occasions of A as often as it did. */
  test(as: number[]): Evidence {
    const hits = this.hitsAmong(as);
    const unremarkable = { trials: as.length, hits, expected: hits, pValue: 1 };
    // Within two standard deviations nothing can pass a corrected threshold. The cheap bar comes first: most pairs end there.
    if (isWithinChance(hits, as.length * this.evenChance, as.length * this.evenChance * (1 - this.evenChance)))
      return unremarkable;
    const chances = as.map((a) => this.chanceAfter(a));
    const expected = chances.reduce((sum, chance) => sum + chance, 0);
    const variance = chances.reduce((sum, chance) => sum + chance * (1 - chance), 0);
    return isWithinChance(hits, expected, variance)
      ? unremarkable
      : { ...unremarkable, expected, pValue: chanceOfAtLeast(hits, chances) };
  }

  private hitsAmong(as: number[]): number {
    const { times, lag } = this;
    let [hits, next] = [0, 0];
    for (const a of as) {
      while (next < times.length && (times[next] as number) <= a) next++;
      if (next < times.length && (times[next] as number) - a <= lag) hits++;
    }
    return hits;
  }

  private kindOf(day: number): DaysOfAKind {
    return this.kinds[Number(isWeekend(day))] as DaysOfAKind;
  }

  private chanceAfter(time: number): number {
    const day = dayOf(time);
    const today = this.occasionsByDay.get(day);
    if (today === undefined) return 0;
    const kind = this.kindOf(day);
    const timeOfDay = time - day * DAY;
    const daysFollowed = countUpTo(kind.starts, timeOfDay) - countUpTo(kind.ends, timeOfDay);
    // On a day that is busy with B, any moment is likelier to be followed by one.
    const busyness = Math.max(1, (today * kind.days) / (kind.occasions || 1));
    return Math.min(1, (daysFollowed * busyness) / Math.max(1, kind.days - kind.partialDays));
  }
}
