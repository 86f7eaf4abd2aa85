import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Clock, MINUTE, SECOND } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import { Mutex } from '../platform/mutex.ts';
import { tooSlow } from '../platform/problem.ts';
import { within } from '../platform/waiting.ts';
import type { Source } from '../sources/contract.ts';
import type { Observation, Observer } from '../sources/observation.ts';
import type { Coverage } from './coverage.ts';
import type { Journal } from './journal.ts';

/** Jobs run one at a time, so this is also the longest that a hung backend holds up the others. */
export const SNAPSHOT_TIMEOUT_MS = 10 * SECOND;
const COMMIT_BATCH = 40;

export interface TrackerContext {
  journal: Journal;
  coverage: Coverage;
  clock: Clock;
  log: Log;
  /** How many intervals may pass between snapshots before the source counts as unobserved. */
  grace: number;
  /** Reports an update from a source, whether or not a change was recorded. */
  noteActivity(source: string, changed: boolean): void;
}

export interface Snapshot {
  observations: Promise<Observation[]>;
  /** The number of pushes received before the snapshot began. */
  pushes: number;
}

/** Brings one source's pushes and snapshots to the journal. */
export class Tracker {
  private baselined: boolean;
  private live = false;
  private stopped = false;
  private unfollow?: () => void;
  private pushes = 0;
  private readonly catchingUp = new Mutex();
  /** The number of catch-up snapshots that are running or queued. */
  private catchUps = 0;
  /** Whether pushes were recorded in this turn of the event loop, so that any more wait for the next. */
  private resting = false;
  private readonly backlog: Array<{ observation: Observation; fresh: boolean }> = [];
  private readonly lastPush = new Map<string, number>();

  constructor(
    private readonly source: Source,
    readonly observer: Observer,
    private readonly context: TrackerContext,
  ) {
    this.baselined = context.coverage.everSeen(source.name);
  }

  follow(): void {
    this.unfollow = this.observer.follow?.((observations) => this.guarded(() => this.onPush(observations)));
    // A push shows a change only against a known state, so take a snapshot now instead of waiting for the job.
    if (this.unfollow) this.catchUp();
  }

  stop(): void {
    this.unfollow?.();
    while (this.backlog.length > 0 && !this.stopped) this.guarded(() => this.recordPushes());
    this.guarded(() => this.context.coverage.lost(this.source.name, this.live));
    this.stopped = true;
  }

  begin(): Snapshot {
    const late = () => tooSlow(this.source.label);
    const observations = within(SNAPSHOT_TIMEOUT_MS, late, (signal) => this.observer.snapshot(signal));
    observations.catch(() => this.context.coverage.lost(this.source.name, false));
    return { observations, pushes: this.pushes };
  }

  /** Records what a snapshot saw, or the part of it that differs, and returns the number of changes. */
  async commit(snapshot: Snapshot, observations: Observation[]): Promise<number> {
    const { journal, coverage, grace, noteActivity } = this.context;
    const { name } = this.source;
    const sighting = { source: name, observer: this.observer, baselined: this.baselined, snapshot: true };
    const size = this.observer.mostPerSnapshot ? observations.length : COMMIT_BATCH;
    const oldestFirst = observations.toSorted((one, other) => one.at - other.at);
    // What was pushed while the snapshot was under way is newer, whatever the clocks say.
    const isCurrent = ({ key }: Observation) => (this.lastPush.get(key) ?? 0) <= snapshot.pushes;
    let changes = 0;
    await this.pushesRecorded();
    for (let start = 0; start < oldestFirst.length && !this.stopped; start += size) {
      changes += journal.observe(oldestFirst.slice(start, start + size).filter(isCurrent), sighting).length;
      if (start + size < oldestFirst.length) await nextTurn();
    }
    // Things that were skipped in favour of a push belong to the baseline too.
    await this.pushesRecorded();
    if (this.stopped) return changes;
    this.baselined = true;
    journal.forgetUnseen(name);
    if (!this.unfollow || this.observer.live?.() !== false)
      coverage.seen(name, this.observer.everyMinutes * MINUTE * grace);
    noteActivity(name, changes > 0);
    return changes;
  }

  private async pushesRecorded(): Promise<void> {
    while (this.backlog.length > 0 && !this.stopped) await nextTurn();
  }

  private onPush(observations: Observation[]): void {
    const wasLive = this.live;
    this.live = this.observer.live?.() ?? false;
    // Pushes sent on connecting describe older states, and may come in many parts, so they keep their own dates.
    const fresh = wasLive && this.live && this.catchUps === 0;
    this.pushes++;
    for (const observation of observations) {
      this.lastPush.set(observation.key, this.pushes);
      this.backlog.push({ observation, fresh });
    }
    if (wasLive && !this.live) this.guarded(() => this.context.coverage.lost(this.source.name, true));
    if (!wasLive && this.live) this.catchUp();
    if (observations.length === 0) this.context.noteActivity(this.source.name, false);
    else if (!this.resting) this.recordPushes();
  }

  /** Records an ordinary push at once. A burst is spread over several turns of the event loop. */
  private recordPushes(): void {
    const { name } = this.source;
    const fresh = this.backlog[0]?.fresh;
    this.resting = fresh !== undefined;
    if (!this.resting) return;
    setImmediate(() => this.guarded(() => this.recordPushes()));
    const size = this.backlog.findIndex((each, index) => index === COMMIT_BATCH || each.fresh !== fresh);
    const batch = this.backlog.splice(0, size < 0 ? COMMIT_BATCH : size).map(({ observation }) => observation);
    const sighting = { source: name, observer: this.observer, baselined: this.baselined, snapshot: false, fresh };
    this.context.noteActivity(name, this.context.journal.observe(batch, sighting).length > 0);
  }

  /** One at a time, since reading a whole house is the heaviest thing that a source does. */
  private catchUp(): void {
    if (this.catchUps > 1) return;
    this.catchUps++;
    void this.catchingUp.run(async () => {
      if (this.stopped) return;
      const snapshot = this.begin();
      // The snapshot job is what reports a failing backend.
      const observations = await snapshot.observations.catch(() => undefined);
      if (observations) await this.commit(snapshot, observations).catch((error) => this.complain(error));
      this.catchUps--;
    });
  }

  /** A full disk must not take the source's socket down with it. */
  private guarded(work: () => void): void {
    try {
      if (!this.stopped) work();
    } catch (error) {
      this.complain(error);
    }
  }

  private complain(error: unknown): void {
    // The next snapshot recovers whatever is dropped here.
    this.backlog.length = 0;
    this.context.coverage.lost(this.source.name, false);
    this.context.noteActivity(this.source.name, true);
    this.context.log.error({ err: error, source: this.source.name }, 'Changes could not be recorded.');
  }
}
