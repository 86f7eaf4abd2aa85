// Imported by the mining worker, so it stays free of heavy imports. All times here are local wall-clock milliseconds.
import { DAY, SECOND } from '../platform/clock.ts';

/** How many of a sorted list are at or below the value. */
export function countUpTo(sorted: ArrayLike<number>, value: number): number {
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
function chanceOfAtLeast(least: number, chances: Float64Array): number {
  // Entry n is the chance of n successes so far; the last entry gathers all that reach `least`.
  const spread = new Float64Array(least + 1);
  spread[0] = 1;
  chances.forEach((chance, trial) => {
    const fewestThatCanReach = Math.max(0, least - (chances.length - 1 - trial));
    for (let count = Math.min(least, trial + 1); count >= fewestThatCanReach; count--) {
      const arriving = count > 0 ? (spread[count - 1] as number) * chance : 0;
      spread[count] = (spread[count] as number) * (count === least ? 1 : 1 - chance) + arriving;
    }
  });
  return spread[least] ?? 1;
}

/** Times of day are compared in slots, so that a comparison is one look-up. A slot that is touched counts whole. */
const SLOT_MS = 10 * SECOND;
const SLOTS_A_DAY = DAY / SLOT_MS;

const dayOf = (time: number) => Math.floor(time / DAY);
/** 0 for a weekday, 1 for the weekend. Day 0 was a Thursday. */
const kindOf = (day: number) => Number((day + 5) % 7 < 2);
const slotOf = (time: number) => kindOf(dayOf(time)) * SLOTS_A_DAY + Math.floor((time % DAY) / SLOT_MS);

/** The occasions of an A, each placed in its day and its slot once for all the Bs. */
export class Trials {
  readonly days: Int32Array;
  readonly slots: Uint16Array;

  constructor(readonly times: number[]) {
    this.days = new Int32Array(times.map(dayOf));
    this.slots = new Uint16Array(times.map(slotOf));
  }
}

/** The trials of every A in order of time, so that a B meets only those that came just before it. */
export class Timeline {
  private readonly times: Float64Array;
  private readonly owners: Uint32Array;

  constructor(private readonly all: Trials[]) {
    const size = all.reduce((sum, { times }) => sum + times.length, 0);
    this.times = new Float64Array(size);
    this.owners = new Uint32Array(size);
    let filled = 0;
    for (const { times } of all) {
      this.times.set(times, filled);
      filled += times.length;
    }
    this.times.sort();
    const tiesPlaced = new Uint32Array(size);
    all.forEach(({ times }, owner) => {
      for (const time of times) {
        const last = countUpTo(this.times, time) - 1;
        this.owners[last - (tiesPlaced[last] as number)++] = owner;
      }
    });
  }

  /** For each A, how many of its trials this B followed. */
  hitsOf({ leadUps }: Rhythm): Uint32Array {
    const { times, owners } = this;
    const hits = new Uint32Array(this.all.length);
    for (const { from, to } of leadUps) {
      const end = countUpTo(times, to - 1);
      for (let index = countUpTo(times, from - 1); index < end; index++) (hits[owners[index] as number] as number)++;
    }
    return hits;
  }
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
  /** The spans just before each B. They do not touch, and `to` is exclusive. */
  readonly leadUps: Array<{ from: number; to: number }> = [];
  /** The chance that a B follows a moment picked at any time of day. */
  private readonly evenChance: number;
  /** By slot, on how many days a B was about to happen. */
  private readonly daysFollowed = new Uint16Array(2 * SLOTS_A_DAY);
  /** By day, what each of those days adds to the chance. */
  private readonly weights: Float64Array;
  private readonly firstDay: number;

  constructor(times: number[], lag: number, observed: { from: number; to: number }) {
    for (const time of times) {
      const last = this.leadUps.at(-1);
      if (last && time - lag <= last.to) last.to = time;
      else this.leadUps.push({ from: time - lag, to: time });
    }
    const covered = this.leadUps.reduce((sum, { from, to }) => sum + to - from, 0);
    this.evenChance = Math.min(1, covered / Math.max(1, observed.to - observed.from));

    const occasionsByDay = new Map<number, number>();
    for (const { from, to } of this.leadUps) {
      for (let start = from; start < to; start = (dayOf(start) + 1) * DAY) {
        const lastSlot = slotOf(Math.min(to, (dayOf(start) + 1) * DAY) - 1);
        for (let slot = slotOf(start); slot <= lastSlot; slot++) (this.daysFollowed[slot] as number)++;
        occasionsByDay.set(dayOf(start), 0);
      }
    }
    for (const day of occasions(times, lag).map(dayOf)) occasionsByDay.set(day, (occasionsByDay.get(day) ?? 0) + 1);

    // A day to spare at each end, for lead-ups and for a wall clock that was set back.
    this.firstDay = dayOf(observed.from) - 1;
    this.weights = new Float64Array(dayOf(observed.to) - this.firstDay + 2);
    for (const kind of [0, 1]) {
      const days = [...occasionsByDay].filter(([day]) => kindOf(day) === kind);
      const usual = (days.reduce((sum, [, count]) => sum + count, 0) || 1) / days.length;
      const wholeDays = days.filter(([day]) => day > dayOf(observed.from) && day < dayOf(observed.to)).length;
      // On a day that is busy with B, any moment is likelier to be followed by one.
      for (const [day, count] of days)
        this.weights[day - this.firstDay] = Math.max(1, count / usual) / Math.max(1, wholeDays);
    }
  }

  /**
   * How surprising it is that B followed so many trials. A result that clearly cannot pass the threshold gets a p-value
   * of 1.
   */
  test(trials: Trials, threshold: number, hits = new Timeline([trials]).hitsOf(this)[0] ?? 0): Evidence {
    const count = trials.times.length;
    const unremarkable = { trials: count, hits, expected: hits, pValue: 1 };
    const evenly = count * this.evenChance;
    if (hits - evenly <= 2 * Math.sqrt(evenly * (1 - this.evenChance))) return unremarkable;
    let expected = 0;
    let variance = 0;
    for (let trial = 0; trial < count; trial++) {
      const chance = this.chanceAfter(trials, trial);
      expected += chance;
      variance += chance * (1 - chance);
    }
    // The exact sum is quadratic. Even the thinnest tail, z deviations out, holds about exp(-z²).
    const leastDeviations = Math.max(2, Math.sqrt(-Math.log(threshold)));
    if (hits - expected <= leastDeviations * Math.sqrt(variance)) return unremarkable;
    const chances = new Float64Array(count).map((_, trial) => this.chanceAfter(trials, trial));
    return { ...unremarkable, expected, pValue: chanceOfAtLeast(hits, chances) };
  }

  private chanceAfter({ days, slots }: Trials, trial: number): number {
    const weight = this.weights[(days[trial] as number) - this.firstDay] as number;
    return Math.min(1, (this.daysFollowed[slots[trial] as number] as number) * weight);
  }
}
