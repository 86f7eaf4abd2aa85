import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Clock, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Log } from '../../platform/log.ts';
import { ago } from '../../platform/text/phrasing.ts';
import type { Moments, Trail, Transition } from '../../sources/trail.ts';
import type { Watch } from '../model.ts';
import type { WatchStore } from '../storage/store.ts';
import { Backlog, keyOf, type Step, seenAfter, type ThingsRead } from './backlog.ts';
import type { Judged } from './judged.ts';
import { advance, deadlinesOf, nextDeadline } from './standing.ts';

/**
 * A house can push dozens of readings a second, so reviews are batched. Transitions that a watch depends on skip this
 * wait.
 */
const COALESCE_MS = SECOND;
/** With many watches, going over them all is done more rarely. */
const COALESCE_MS_EACH = 300;
/** How long the next watch waits for one whose backend is slow. */
const TURN_MS = 20;
/** How long a backend gets to say what was missed. */
const RECALL_MS = 10 * SECOND;

interface EvaluatorContext {
  store: WatchStore;
  judge(watch: Watch, at: number, moments: Moments): Promise<Judged>;
  trailOf(source: string): Trail | undefined;
  clock: Clock;
  log: Log;
  graceMs: number;
}

/** The ids of the watches on one source. Those that are `unjudged` may depend on any of its things. */
interface Readers {
  all: number[];
  unjudged: number[];
  byThing: Map<string, number[]>;
}

/**
 * Judges each watch at every transition of the things that it depends on, and whenever else its answer may have
 * changed.
 */
export class WatchEvaluator {
  private readonly due = new Set<number>();
  /** Those that must be judged as things stand now, after whatever is in their backlog. */
  private readonly stale = new Set<number>();
  private readonly readers = new Map<string, Readers>();
  /** How long each one's last judgement took. */
  private readonly costs = new Map<number, number>();
  private readonly judging = new Set<number>();
  private readonly coalescing = new Map<string, NodeJS.Timeout>();
  private readonly deadlines = new Map<number, NodeJS.Timeout>();
  private readonly backlogs = new Map<number, Backlog>();
  private draining = false;
  private stopped = false;

  constructor(private readonly context: EvaluatorContext) {}

  /** With no transition given, some may have been missed. */
  turned(source: string, turn?: Transition): void {
    const { store, clock } = this.context;
    const step = { source, turn, elapsed: clock.elapsed() };
    const readers = this.readersOf(source);
    const ids = turn ? [...(readers.byThing.get(keyOf(source, turn.id)) ?? []), ...readers.unjudged] : readers.all;
    for (const id of ids.filter((each) => store.get(each)?.paused === false)) {
      this.backlogOf(id).add(step);
      this.due.add(id);
      if (!turn?.isFigure) this.stale.add(id);
    }
    if (ids.length > 0) void this.drain();
  }

  noteActivity(source: string, changed: boolean): void {
    const { store, trailOf } = this.context;
    const concerned = () => store.list().filter(({ sources }) => sources.includes(source));
    const [isCoalescing, hasTrail] = [this.coalescing.has(source), trailOf(source) !== undefined];
    const waitMs = Math.max(COALESCE_MS, this.readersOf(source).all.length * COALESCE_MS_EACH);
    // Its transitions are followed, and the review each minute is soon enough for the rest.
    if (hasTrail && waitMs > MINUTE / 2) return;
    if (changed && !(isCoalescing && hasTrail)) this.review(concerned());
    if (isCoalescing) return;
    const later = () => {
      this.coalescing.delete(source);
      this.review(concerned());
    };
    this.coalescing.set(source, setTimeout(later, waitMs).unref());
  }

  review(watches: Watch[]): void {
    this.readers.clear();
    for (const { id } of watches.filter(({ paused }) => !paused)) {
      this.due.add(id);
      this.stale.add(id);
    }
    void this.drain();
  }

  /** Wakes when a hold or a grace runs out. Anything further off is met by the review each minute. */
  arm({ id, standing, holdMs }: Watch): void {
    const { store, clock, graceMs } = this.context;
    clearTimeout(this.deadlines.get(id));
    this.deadlines.delete(id);
    const inMs = (nextDeadline(standing, { holdMs, graceMs }) ?? Number.POSITIVE_INFINITY) - clock.now();
    const wake = () => this.review([store.get(id) ?? []].flat());
    if (inMs <= 2 * MINUTE) this.deadlines.set(id, setTimeout(wake, Math.max(inMs, TURN_MS)).unref());
  }

  stop(): void {
    this.stopped = true;
    for (const timer of [...this.coalescing.values(), ...this.deadlines.values()]) clearTimeout(timer);
  }

  /** Judges one watch in each turn of the event loop, and never one watch twice at once. */
  private async drain(): Promise<void> {
    if (this.draining) return;
    this.draining = true;
    while (!this.stopped) {
      const idle = [...this.due].filter((each) => !this.judging.has(each));
      // New transitions go before routine reviews, and a cheap watch before one on the whole house.
      const pressing = idle.filter((each) => this.backlogs.get(each)?.next);
      const [id = idle[0]] = pressing.sort((one, other) => (this.costs.get(one) ?? 0) - (this.costs.get(other) ?? 0));
      if (id === undefined) break;
      this.due.delete(id);
      this.judging.add(id);
      const started = performance.now();
      const judged = this.judge(id)
        .catch((error) => this.context.log.error({ err: error }, 'A watch could not be judged.'))
        .finally(() => {
          this.judging.delete(id);
          this.costs.set(id, performance.now() - started);
          void this.drain();
        });
      await Promise.race([judged, delay(TURN_MS)]);
      await nextTurn();
    }
    this.draining = false;
  }

  private readersOf(source: string): Readers {
    const known = this.readers.get(source);
    if (known) return known;
    const readers: Readers = { all: [], unjudged: [], byThing: new Map() };
    for (const { id, sources, standing } of this.context.store.list()) {
      if (!sources.includes(source)) continue;
      readers.all.push(id);
      if (!standing.seen) readers.unjudged.push(id);
      for (const key of Object.keys(standing.seen ?? {}))
        readers.byThing.set(key, [...(readers.byThing.get(key) ?? []), id]);
    }
    this.readers.set(source, readers);
    return readers;
  }

  private backlogOf(id: number): Backlog {
    return this.backlogs.get(id) ?? (this.backlogs.set(id, new Backlog()).get(id) as Backlog);
  }

  /** Advances a watch by one step: through its backlog first, and then to the present. */
  private async judge(id: number): Promise<void> {
    const watch = this.context.store.get(id);
    if (!watch || watch.paused) return void this.backlogs.delete(id);
    const backlog = this.backlogOf(id);
    const step = backlog.next;
    if (!step) {
      this.stale.delete(id);
      return void ((await this.settle(id)) || this.due.add(id));
    }
    let isDone = true;
    try {
      if (step.turn) isDone = await this.pass(watch, step);
    } finally {
      if (isDone) backlog.shift();
      if (backlog.next || this.stale.has(id)) this.due.add(id);
    }
    if (!step.turn) backlog.fill(await this.missedBy(watch, step.source));
  }

  /** A hold may have run out before the transition that ends it. */
  private async pass({ id, standing, holdMs }: Watch, step: Step): Promise<boolean> {
    const hasRunOut = deadlinesOf(standing, holdMs).some((at) => at <= this.timeOf(step.elapsed));
    return (!hasRunOut || (await this.settle(id, step, 'before'))) && this.settle(id, step, 'after');
  }

  private async missedBy({ standing, createdAt }: Watch, source: string): Promise<Array<Step & { turn: Transition }>> {
    const { trailOf, clock } = this.context;
    const prefix = keyOf(source, '');
    const own = Object.entries(standing.seen ?? {}).filter(([key]) => key.startsWith(prefix));
    // For a thing that had no reading yet, only ask about the time since the watch was created.
    const seenAt = new Map(own.map(([key, at]) => [key.slice(prefix.length), at || createdAt]));
    const turns = (await trailOf(source)?.missed(seenAt, AbortSignal.timeout(RECALL_MS))) ?? [];
    return turns.map((turn) => ({ source, turn, elapsed: clock.elapsed() - turn.ageMs, isMissed: true }));
  }

  private timeOf(elapsed: number): number {
    const { clock } = this.context;
    return Math.round(clock.now() - (clock.elapsed() - elapsed));
  }

  /** Judges a watch at a step, or now, and raises any alert. Returns false if it must be done again. */
  private async settle(id: number, step?: Step, side?: 'before' | 'after'): Promise<boolean> {
    const { store, judge, clock, graceMs } = this.context;
    const [watch, backlog, elapsed] = [store.get(id), this.backlogOf(id), step?.elapsed ?? clock.elapsed()];
    if (!watch) return true;
    const read: ThingsRead[] = [];
    const then = this.timeOf(elapsed);
    const judged = await judge(watch, then, backlog.moments(read, side, step?.isMissed ? then : undefined));
    // Meanwhile the watch may have been paused, resumed or removed, or a backend may have returned with missed
    // transitions.
    if (this.stopped || store.get(id) !== watch || (!step && backlog.hasGap)) return false;
    const seen = seenAfter(watch.standing, read, step, side);
    if (!watch.standing.seen || Object.keys(seen).length > Object.keys(watch.standing.seen).length)
      this.readers.clear();
    const at = this.timeOf(elapsed);
    // An unknown verdict about the past does not mean that the watch cannot be judged now.
    const next =
      step?.isMissed && judged.verdict === 'UNKNOWN'
        ? { standing: watch.standing }
        : advance(watch.standing, judged, { holdMs: watch.holdMs, graceMs }, at);
    const standing = { ...next.standing, seen };
    if (next.alert) {
      const lateness = clock.now() - at >= MINUTE ? ` That was ${ago(at, clock.now())}.` : '';
      store.raise(watch, standing, {
        kind: next.alert,
        message: (judged.message ?? judged.reason) + lateness,
        evidence: judged.evidence,
      });
    } else {
      store.keep(watch, standing);
      const isSame = isDeepStrictEqual(standing, { ...watch.standing, reason: standing.reason, seen });
      if (!isSame || !watch.standing.seen) store.save();
    }
    this.arm({ ...watch, standing });
    return true;
  }
}
