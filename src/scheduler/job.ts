import type { WorkerInputs } from '../platform/job.ts';

/** `worker` names the entry point, jobs/WORKER.ts. Tests give the absolute path of a script. */
type Work = { [Name in keyof WorkerInputs]: { worker: Name; input(): WorkerInputs[Name] } }[keyof WorkerInputs];

export type Job = Work & {
  name: string;
  everyMs: number;
  /** Runs soon after every start. Otherwise the interval is counted from its last run, across restarts. */
  atStart?: boolean;
  enabled?: boolean;
  /** When it counts as hung, and is ended. */
  timeoutMs?: number;
  /** Three intervals unless given. */
  staleAfterMs?: number;
  /** What the worker may ask the main thread for. */
  // biome-ignore lint/suspicious/noExplicitAny: payloads cross a thread, so each handler states its own type
  handlers?: Record<string, (payload: any) => unknown>;
};

export const JOB_STATUSES = {
  OK: 'Its last run succeeded, recently enough.',
  STALE: 'Its last run succeeded, but too long ago.',
  NEVER_RAN: 'It has not run yet.',
  DISABLED: 'It is turned off, or its source is not set up.',
  FAILING: 'Its last run failed; `lastError` says why.',
} as const;

export interface JobHealth {
  name: string;
  status: keyof typeof JOB_STATUSES;
  everyMs: number;
  lastRunAt: number | null;
  lastSuccessAt: number | null;
  lastError: string | null;
}
