import { IANAZone } from 'luxon';
import { DAY, HOUR, MINUTE } from '../platform/clock.ts';
import { labelOf, type MiningOptions, type MiningResult, type Pattern, thingOf } from './model.ts';
import { claimedDelays, countUpTo, type Evidence, occasions, Rhythm, Timeline, Trials } from './statistics.ts';

/** Long enough for something that happens twice a week to be found. */
export const LOOKBACK_MS = 60 * DAY;
/** A candidate is dropped only after later data has offered this many times as many occasions as found it. */
const FAIR_CHANCE = 3;
const DELAY_BINS = 10;

export interface Event {
  type: string;
  at: number;
  name?: string;
}

type Discovery = Evidence & Pick<Pattern, 'lagMinutes' | 'threshold' | 'comparisons'> & { from: number };

function wallClock(zoneName: string): (at: number) => number {
  const zone = IANAZone.create(zoneName);
  const offsets = new Map<number, number>();
  return (at) => {
    const hour = Math.floor(at / HOUR);
    if (!offsets.has(hour)) offsets.set(hour, zone.offset(at) * MINUTE);
    return at + (offsets.get(hour) ?? 0);
  };
}

/** A close link between two habits only shows in a window that is shorter than their spread. */
const windowsOf = (lagMinutes: number) => [...new Set([lagMinutes, Math.ceil(lagMinutes / 6)])];

function histogram(delays: number[], lag: number): number[] {
  const binOf = (delay: number) => Math.ceil((delay * DELAY_BINS) / lag) - 1;
  return Array.from({ length: DELAY_BINS }, (_, bin) => delays.filter((delay) => binOf(delay) === bin).length);
}

const pairOf = (a: string, b: string) => `${a}\n${b}`;

class Miner {
  private readonly local: (at: number) => number;
  private readonly times = new Map<string, number[]>();
  private readonly labels = new Map<string, string>();
  private start = Number.POSITIVE_INFINITY;
  private eventCount = 0;

  constructor(
    events: Iterable<Event>,
    private readonly options: MiningOptions,
  ) {
    this.local = wallClock(options.zone);
    for (const { type, at, name } of events) {
      if (!this.times.has(type)) {
        this.times.set(type, []);
        this.labels.set(type, labelOf(type, name));
      }
      this.times.get(type)?.push(this.local(at));
      this.start = Math.min(this.start, at);
      this.eventCount++;
    }
    // The wall clock runs backwards once a year.
    for (const times of this.times.values()) times.sort((a, b) => a - b);
  }

  run(): MiningResult {
    const { known, lagMinutes, leastCount } = this.options;
    const types = [...this.times].filter(([, times]) => times.length >= leastCount).map(([type]) => type);
    const things = types.map(thingOf);
    // That a door closes after it opens is no discovery.
    const pairs = things.reduce((sum, thing) => sum + things.filter((other) => other !== thing).length, 0);
    const lags = windowsOf(lagMinutes);
    const comparisonsRun = pairs * lags.length;
    const latest = new Map(
      known.toSorted((x, y) => x.discoveryTo - y.discoveryTo).map((each) => [pairOf(each.eventA, each.eventB), each]),
    );
    const found: Pattern[] = [];
    for (const minutes of lags) {
      for (const pattern of this.discover(types, minutes, latest, comparisonsRun)) {
        found.push(pattern);
        latest.set(pairOf(pattern.eventA, pattern.eventB), pattern);
      }
    }
    const checked = known
      .filter(({ status }) => status === 'CANDIDATE')
      .flatMap((pattern) => this.validate(pattern) ?? []);
    return {
      eventsConsidered: this.eventCount,
      comparisonsRun,
      candidatesFound: found.length,
      patterns: [...checked, ...found],
    };
  }

  private since(type: string, from: number): number[] {
    const times = this.times.get(type) ?? [];
    return times.slice(countUpTo(times, this.local(from) - 1));
  }

  private trialsOf(type: string, lag: number, from: number): Trials {
    return new Trials(occasions(this.since(type, from), lag));
  }

  private rhythmOf(type: string, lag: number): Rhythm {
    const { now } = this.options;
    const observed = { from: this.local(Math.min(this.start, now)), to: this.local(now) };
    return new Rhythm(this.times.get(type) ?? [], lag, observed);
  }

  /** Finds new candidates for one lag. Only one B's rhythm is in memory at a time. */
  private *discover(types: string[], lagMinutes: number, latest: Map<string, Pattern>, comparisons: number) {
    const { leastCount, significance } = this.options;
    const [lag, threshold] = [lagMinutes * MINUTE, significance / comparisons];
    const leaders = types.map((a) => ({ a, thing: thingOf(a), trials: this.trialsOf(a, lag, this.start) }));
    const timeline = new Timeline(leaders.map(({ trials }) => trials));
    for (const { a: b, thing: ownThing } of leaders) {
      const rhythm = this.rhythmOf(b, lag);
      const hits = timeline.hitsOf(rhythm);
      for (const [index, { a, thing, trials }] of leaders.entries()) {
        if (thing === ownThing || (hits[index] ?? 0) < leastCount) continue;
        const before = latest.get(pairOf(a, b));
        if (before && before.status !== 'UNCONFIRMED') continue;
        // Data that has already refuted a pair is not used to find it again.
        const from = Math.max(this.start, before?.validationTo ?? 0);
        const evidence =
          from > this.start
            ? rhythm.test(this.trialsOf(a, lag, from), threshold)
            : rhythm.test(trials, threshold, hits[index]);
        if (evidence.hits >= leastCount && evidence.pValue < threshold)
          yield this.candidate(a, b, { ...evidence, lagMinutes, from, threshold, comparisons });
      }
    }
  }

  private candidate(a: string, b: string, discovery: Discovery): Pattern {
    const { now } = this.options;
    const { trials, expected, pValue, lagMinutes, from, threshold, comparisons } = discovery;
    const lag = lagMinutes * MINUTE;
    const delays = claimedDelays(this.since(a, from), this.times.get(b) ?? [], lag);
    return {
      eventA: a,
      eventB: b,
      labelA: this.labels.get(a) ?? a,
      labelB: this.labels.get(b) ?? b,
      lagMinutes,
      status: 'CANDIDATE',
      count: delays.length,
      occasions: trials,
      expectedCount: expected,
      pValue,
      threshold,
      comparisons,
      delays: histogram(delays, lag),
      discoveryFrom: from,
      discoveryTo: now,
      validationFrom: null,
      validationTo: null,
      validationCount: null,
      foundAt: now,
      checkedAt: now,
    };
  }

  /** The window stays open until it has held enough occasions, so a rare pattern is not refuted by a quiet week. */
  private validate(pattern: Pattern): Pattern | undefined {
    const { now, leastCount, validationMs } = this.options;
    const { eventA, eventB, discoveryTo, threshold } = pattern;
    if (now - discoveryTo < validationMs) return undefined;
    const [as, lag] = [this.since(eventA, discoveryTo), pattern.lagMinutes * MINUTE];
    const tests = windowsOf(pattern.lagMinutes).map((minutes) =>
      this.rhythmOf(eventB, minutes * MINUTE).test(this.trialsOf(eventA, minutes * MINUTE, discoveryTo), threshold),
    );
    const passed = tests.some(({ hits, pValue }) => hits >= leastCount && pValue * tests.length < threshold);
    const trials = tests[0]?.trials ?? 0;
    const hadItsChance =
      trials >= FAIR_CHANCE * (pattern.occasions ?? pattern.count) || now - discoveryTo >= LOOKBACK_MS;
    return {
      ...pattern,
      status: passed ? 'CONFIRMED' : hadItsChance ? 'UNCONFIRMED' : 'CANDIDATE',
      validationFrom: discoveryTo,
      validationTo: now,
      validationCount: claimedDelays(as, this.times.get(eventB) ?? [], lag).length,
      checkedAt: now,
    };
  }
}

/** Looks for new patterns in the events, and tests the known candidates on what has happened since they were found. */
export const mine = (events: Iterable<Event>, options: MiningOptions): MiningResult => new Miner(events, options).run();
