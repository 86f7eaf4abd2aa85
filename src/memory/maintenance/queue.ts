import { HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import { ModelFailure, type ModelOutcome } from '../../platform/llm/server.ts';
import type { Platform } from '../../platform/module.ts';
import { refusal } from '../../platform/problem.ts';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';
import { type Effect, JOBS, type JobName, newRun, type Run, record, step } from './runs.ts';

const LEASE_MS = 10 * MINUTE;
const FIRST_RETRY_MS = 30 * SECOND;
const LONGEST_RETRY_MS = 6 * HOUR;
const MOST_ATTEMPTS = 8;
const LOOKS_EVERY_MS = 30 * SECOND;
const SOON_MS = 250;

/** Background work that needs a model. */
export interface ModelJob {
  name: JobName;
  /** How many memories go into one call, and how many calls into one run. */
  batch: number;
  budget: number;
  wants(memory: Memory): boolean;
  /** Queues what was saved while the job was off, or done with another model. */
  catchUp?(): Promise<void>;
  probe(signal: AbortSignal): Promise<void>;
  /** Asks the model, and changes nothing. Returns the step that applies its answer to each memory. */
  prepare(memories: Memory[], signal: AbortSignal): Promise<(memory: Memory, by: string) => Effect[]>;
}

export interface JobStatus {
  job: JobName;
  depth: number;
  oldestQueuedAt: number | null;
  paused: boolean;
  lastOutcome: ModelOutcome | 'ok' | null;
  lastProblem: string | null;
}

/** These outcomes mean that the model's server is in trouble. The others concern a single reply. */
const PAUSING = new Set<ModelOutcome>(['unavailable', 'unauthorised', 'timed_out']);

/** The durable queue. A task is queued in the transaction that saves its memory, so a write never waits for a model. */
export class Queue {
  private readonly outcomes = new Map<JobName, Pick<JobStatus, 'paused' | 'lastOutcome' | 'lastProblem'>>();
  private readonly stopping = new AbortController();
  private readonly working = new Map<JobName, Promise<unknown>>();
  private readonly timers = new Map<JobName, { timer: NodeJS.Timeout; soon: boolean }>();

  constructor(
    private readonly store: Store,
    private readonly jobs: ModelJob[],
    private readonly platform: Pick<Platform, 'log' | 'serving'>,
  ) {
    if (jobs.length === 0) return;
    const enqueue = store.sql('insert or replace into tasks values (@job, @seq, @now, @now, 0)');
    store.reworded.add((memory) => {
      for (const job of jobs.filter((each) => each.wants(memory))) {
        enqueue.run({ job: job.name, seq: memory.seq, now: store.clock.now() });
        if (!this.outcomes.get(job.name)?.paused) this.wake(job, true);
      }
    });
    for (const job of jobs) this.wake(job, true);
  }

  status(): JobStatus[] {
    const waiting = this.store.sql<Pick<JobStatus, 'depth' | 'oldestQueuedAt'>>(
      'select count(*) as depth, min(queuedAt) as oldestQueuedAt from tasks where job = ?',
    );
    const idle = { depth: 0, oldestQueuedAt: null, paused: false, lastOutcome: null, lastProblem: null };
    return this.jobs.map(({ name }) => ({ job: name, ...idle, ...waiting.get(name), ...this.outcomes.get(name) }));
  }

  /** Works off what is due, up to the job's budget. Runs of one job never overlap. */
  run(name: JobName, dryRun: boolean): Promise<Run> {
    const job = this.jobs.find((each) => each.name === name);
    if (!job) throw refusal(`${name} is off. ${JOBS[name]}`, 'Set EMBEDDING_URL or LLM_URL.');
    const run = (this.working.get(name) ?? Promise.resolve()).then(() => this.work(job, dryRun));
    this.working.set(
      name,
      run.catch(() => {}),
    );
    return run;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    for (const { timer } of this.timers.values()) clearTimeout(timer);
    await Promise.all(this.working.values());
  }

  private wake(job: ModelJob, soon: boolean): void {
    const set = this.timers.get(job.name);
    if (!this.platform.serving || this.stopping.signal.aborted || set?.soon) return;
    clearTimeout(set?.timer);
    const look = async () => {
      this.timers.delete(job.name);
      await this.run(job.name, false).catch((error) =>
        this.platform.log.error({ err: error }, `The job ${job.name} failed.`),
      );
      if (!this.stopping.signal.aborted)
        this.wake(job, !this.outcomes.get(job.name)?.paused && this.due(job, 0).length > 0);
    };
    this.timers.set(job.name, { timer: setTimeout(look, soon ? SOON_MS : LOOKS_EVERY_MS), soon });
  }

  /**
   * A task that failed before runs alone, so that one bad text cannot block others. One due later than any retry could
   * be was dated by a wrong clock, and is due now.
   */
  private due(job: ModelJob, skip: number) {
    const now = this.store.clock.now();
    const tasks = this.store
      .sql<{ seq: number; attempts: number }>(
        'select seq, attempts from tasks where job = ? and dueAt not between ? and ? order by dueAt, rowid limit ? offset ?',
      )
      .all(job.name, now + 1, now + LONGEST_RETRY_MS, job.batch, skip);
    return tasks.some(({ attempts }) => attempts > 0) ? tasks.slice(0, 1) : tasks;
  }

  private async work(job: ModelJob, dryRun: boolean): Promise<Run> {
    const { signal } = this.stopping;
    const run = newRun(job.name, this.store.clock.now());
    if (this.outcomes.get(job.name)?.paused && !(await this.attempt(job, () => job.probe(signal)))) return run;
    await job.catchUp?.();
    for (let calls = 0, previewed = 0; calls < job.budget && !signal.aborted; calls++) {
      const tasks = this.due(job, previewed);
      if (tasks.length === 0) break;
      if (dryRun) previewed += tasks.length;
      else await this.postpone(job, tasks, () => LEASE_MS, 0);
      const done = await this.attempt(job, () => this.perform(job, tasks, run, dryRun));
      if (!done && !dryRun)
        await this.postpone(
          job,
          tasks,
          (attempts) => (signal.aborted ? 0 : Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** attempts)),
          signal.aborted ? 0 : 1,
        );
      if (this.outcomes.get(job.name)?.paused) break;
    }
    if (!dryRun) await record(this.store, run);
    return run;
  }

  private async perform(job: ModelJob, tasks: Array<{ seq: number }>, run: Run, dryRun: boolean): Promise<void> {
    const { store } = this;
    const memories = tasks
      .flatMap(({ seq }) => store.bySeq(seq) ?? [])
      .filter((memory) => memory.state !== 'ERASED' && job.wants(memory));
    const apply = await job.prepare(memories, this.stopping.signal);
    await step(store, run, dryRun, tasks, ({ seq }) => {
      const [asked, current] = [memories.find((memory) => memory.seq === seq), store.bySeq(seq)];
      // If it was edited or erased while the model worked, the answer is about text that is gone.
      if (asked && current && (asked.text !== current.text || asked.title !== current.title)) return [];
      store.sql('delete from tasks where seq = ? and job = ?').run(seq, job.name);
      return asked && current && job.wants(current) ? apply(current, run.id) : [];
    });
  }

  private postpone(
    job: ModelJob,
    tasks: Array<{ seq: number; attempts: number }>,
    delayOf: (attempts: number) => number,
    failures: number,
  ): Promise<unknown> {
    const { store } = this;
    const hopeless = failures > 0 && !this.outcomes.get(job.name)?.paused;
    return store.inSlices(tasks, ({ seq, attempts }) =>
      hopeless && attempts + 1 >= MOST_ATTEMPTS
        ? store.sql('delete from tasks where seq = ? and job = ?').run(seq, job.name)
        : store
            .sql('update tasks set dueAt = ?, attempts = attempts + ? where seq = ? and job = ?')
            .run(store.clock.now() + delayOf(attempts), failures, seq, job.name),
    );
  }

  private async attempt(job: ModelJob, call: () => Promise<void>): Promise<boolean> {
    try {
      await call();
      this.outcomes.set(job.name, { paused: false, lastOutcome: 'ok', lastProblem: null });
      return true;
    } catch (error) {
      const { outcome, text, code } = ModelFailure.from(error);
      if (code === 'INTERNAL') this.platform.log.error({ err: error }, `The job ${job.name} failed.`);
      else if (text !== this.outcomes.get(job.name)?.lastProblem && !this.stopping.signal.aborted)
        this.platform.log.warn(text);
      this.outcomes.set(job.name, { paused: PAUSING.has(outcome), lastOutcome: outcome, lastProblem: text });
      return false;
    }
  }
}
