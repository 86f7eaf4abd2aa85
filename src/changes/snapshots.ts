import { MINUTE, SECOND } from '../platform/clock.ts';
import { type ProblemDetails, toProblem } from '../platform/problem.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import type { Source } from '../sources/contract.ts';
import type { ObservationKey, SnapshotInput } from './known.ts';
import { SNAPSHOT_TIMEOUT_MS, type Snapshot, Tracker, type TrackerContext } from './tracker.ts';

const NO_SNAPSHOT: Snapshot = { observations: Promise.resolve([]), pushes: 0 };

export interface SnapshotOutcome {
  source: string;
  changes: number;
  problem: ProblemDetails | null;
}

interface SnapshotsContext extends TrackerContext {
  scheduler: Scheduler;
  databasePath: string;
  serving: boolean;
  /** Runs after each snapshot. */
  tidy(): void;
}

/** Gives each source that can be observed a tracker and a job. */
export class Snapshots {
  private readonly tracked = new Map<string, { tracker: Tracker; takeNow(): Promise<SnapshotOutcome> }>();

  constructor(private readonly context: SnapshotsContext) {}

  track(source: Source): void {
    const { scheduler, databasePath, clock, grace, serving, tidy } = this.context;
    const { name } = source;
    const observer = source.connection?.observer;
    const replaced = this.tracked.get(name)?.tracker;
    replaced?.stop();
    this.tracked.delete(name);
    const minutes = (observer ?? replaced?.observer)?.everyMinutes ?? source.changes?.minutesWhenOff;
    if (minutes === undefined) return;
    const input = (): SnapshotInput => ({ source: name, databasePath, now: clock.now() });
    const job = { name: `snapshot:${name}`, worker: 'snapshot', everyMs: minutes * MINUTE, input } as const;
    if (!observer) return void scheduler.add({ ...job, enabled: false });

    const tracker = new Tracker(source, observer, this.context);
    let early: Snapshot | undefined;
    let current = NO_SNAPSHOT;
    const { run } = scheduler.add<number>({
      ...job,
      atStart: true,
      timeoutMs: SNAPSHOT_TIMEOUT_MS + 20 * SECOND,
      staleAfterMs: grace * job.everyMs,
      handlers: {
        async snapshot(): Promise<ObservationKey[]> {
          current = early ?? tracker.begin();
          early = undefined;
          return (await current.observations).map(({ key, name, state, at }) => ({ key, name, state, at }));
        },
        async commit(isNews: boolean[]) {
          const snapshot = current;
          const news = (await snapshot.observations).filter((_, index) => isNews[index]);
          // Reset after each run, so that a whole house does not stay in memory until the next.
          current = NO_SNAPSHOT;
          return tracker.commit(snapshot, news).finally(tidy);
        },
      },
    });

    // The fetches run at once, unlike the workers, so several hung backends cost only one timeout.
    async function takeNow(): Promise<SnapshotOutcome> {
      const snapshot = tracker.begin();
      early = snapshot;
      try {
        return { source: name, changes: await run(), problem: null };
      } catch (error) {
        const cause = await snapshot.observations.then(
          () => error,
          (failure) => failure,
        );
        return { source: name, changes: 0, problem: toProblem(cause).details };
      } finally {
        if (early === snapshot) early = undefined;
      }
    }

    this.tracked.set(name, { tracker, takeNow });
    if (serving) tracker.follow();
  }

  trigger(names?: string[] | null): Promise<SnapshotOutcome[]> {
    const wanted = [...this.tracked].filter(([name]) => names?.includes(name) ?? true);
    return Promise.all(wanted.map(([, { takeNow }]) => takeNow()));
  }

  stop(): void {
    for (const { tracker } of this.tracked.values()) tracker.stop();
  }
}
