import { DAY, MINUTE, SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/module.ts';
import { Mutex } from '../platform/mutex.ts';
import { Problem } from '../platform/problem.ts';
import type { Database } from '../platform/storage/storage.ts';
import type { Job, JobHealth } from './job.ts';
import { runWorker } from './run-worker.ts';
import { jobRuns } from './tables.ts';

/** Lets the first question be answered before any worker takes a core. */
const START_DELAY_MS = 2 * SECOND;
/** An overdue job that is not needed at start waits until the server has settled. */
const SETTLE_MS = 5 * MINUTE;
const RETRY_MS = 5 * MINUTE;

type Run = typeof jobRuns.$inferSelect;

/** Runs jobs in workers, one at a time, since each thread costs about 20 MB. */
export class Scheduler {
  private readonly jobs = new Map<string, Job>();
  private readonly runs: Map<string, Run>;
  /** When each job last ran in this process, in time that cannot jump. */
  private readonly ranAt = new Map<string, number>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly waiting = new Map<string, Promise<unknown>>();
  private readonly stopping = new AbortController();
  private readonly lock = new Mutex();

  constructor(
    private readonly database: Database,
    private readonly platform: Pick<Platform, 'clock' | 'log' | 'serving'>,
  ) {
    this.runs = new Map(
      database
        .select()
        .from(jobRuns)
        .all()
        .map((run) => [run.name, run]),
    );
  }

  /** Adds a job, or replaces the one of that name. `run` runs it now, and rejects with a Problem if it fails. */
  add<Result = unknown>(job: Job): { run(): Promise<Result> } {
    this.jobs.set(job.name, job);
    const dueIn = job.everyMs - this.ageOf(this.runs.get(job.name)?.lastSuccessAt ?? 0);
    this.schedule(job, job.atStart ? START_DELAY_MS : Math.max(dueIn, Math.min(SETTLE_MS, job.everyMs)));
    return { run: () => this.enqueue(job) as Promise<Result> };
  }

  /** Queues a job that has no schedule. */
  once<Result>(job: Job): Promise<Result> {
    return this.enqueue({ ...job, enabled: false }) as Promise<Result>;
  }

  health(): JobHealth[] {
    return [...this.jobs.values()].map((job) => {
      const run = this.runs.get(job.name);
      return {
        name: job.name,
        everyMs: job.everyMs,
        lastRunAt: null,
        lastSuccessAt: null,
        lastError: null,
        ...run,
        status: this.statusOf(job, run),
      };
    });
  }

  async stop(): Promise<void> {
    this.stopping.abort(new Error('Hearthgraph is shutting down.'));
    for (const timer of this.timers.values()) clearTimeout(timer);
    await this.lock.drained();
  }

  private statusOf(
    { enabled = true, everyMs, staleAfterMs = 3 * everyMs }: Job,
    run: Run | undefined,
  ): JobHealth['status'] {
    if (!enabled) return 'DISABLED';
    if (!run) return 'NEVER_RAN';
    if (run.lastError !== null) return 'FAILING';
    const ranAt = this.ranAt.get(run.name);
    const age = ranAt === undefined ? this.ageOf(run.lastRunAt) : this.platform.clock.elapsed() - ranAt;
    return age > staleAfterMs ? 'STALE' : 'OK';
  }

  /** A run that is dated in the future was dated by a wrong clock, and may be of any age. */
  private ageOf(at: number): number {
    const age = this.platform.clock.now() - at;
    return age < 0 ? Number.POSITIVE_INFINITY : age;
  }

  private schedule(job: Job, inMs: number): void {
    clearTimeout(this.timers.get(job.name));
    if (!this.platform.serving || job.enabled === false || this.stopping.signal.aborted) return;
    // A failure is recorded and logged by execute(). Timers overflow at about 25 days.
    const run = () => (inMs > DAY ? this.schedule(job, inMs - DAY) : this.enqueue(job).catch(() => {}));
    this.timers.set(job.name, setTimeout(run, Math.min(inMs, DAY)));
  }

  /** Callers share a run that has not begun, but never one that may already have read its data. */
  private enqueue(job: Job): Promise<unknown> {
    const run = this.waiting.get(job.name) ?? this.lock.run(() => this.execute(job));
    this.waiting.set(job.name, run);
    return run;
  }

  private async execute(job: Job): Promise<unknown> {
    const { signal } = this.stopping;
    this.waiting.delete(job.name);
    try {
      signal.throwIfAborted();
      const result = await runWorker(job, this.platform.log, signal);
      this.record(job, null);
      return result;
    } catch (error) {
      const { message } = error as Error;
      if (!signal.aborted) this.record(job, message);
      throw new Problem('BACKEND_ERROR', `The job ${job.name} failed: ${message}`, 'It will run again.');
    }
  }

  private record(job: Job, lastError: string | null): void {
    const { clock, log } = this.platform;
    const before = this.runs.get(job.name);
    const lastSuccessAt = lastError === null ? clock.now() : (before?.lastSuccessAt ?? null);
    const run = { name: job.name, lastRunAt: clock.now(), lastSuccessAt, lastError };
    this.runs.set(job.name, run);
    this.ranAt.set(job.name, clock.elapsed());
    if (lastError !== null && lastError !== before?.lastError) log.warn(`The job ${job.name} failed: ${lastError}`);
    this.schedule(this.jobs.get(job.name) ?? job, lastError === null ? job.everyMs : Math.min(job.everyMs, RETRY_MS));
    try {
      this.database.insert(jobRuns).values(run).onConflictDoUpdate({ target: jobRuns.name, set: run }).run();
    } catch (error) {
      log.error({ err: error }, 'Could not store when a job ran. Check the free space in DATA_DIR.');
    }
  }
}
