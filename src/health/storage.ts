import { DAY, SECOND } from '../platform/clock.ts';
import type { ModuleContext } from '../platform/module.ts';
import { Problem } from '../platform/problem.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import type { SourceHealth } from './prober.ts';

const LOOKS_EVERY_MS = 15 * SECOND;

/** Keeps `Storage.troubles` up to date, and returns the way to report them. Damage shows only when a page is read. */
export function watchStorage({ storage, clock, log, serving, onStop }: ModuleContext<unknown>, jobs: Scheduler) {
  const { troubles, folder } = storage;
  const reading = jobs.add({
    name: 'storage_check',
    worker: 'storage-check',
    everyMs: DAY,
    atStart: true,
    input: () => folder,
    handlers: { damaged: (name: string) => storage.foundDamaged(name) },
  });
  onStop(
    troubles.changed.add((present) => {
      for (const { problem } of present) log.error(problem.text);
      if (present.length === 0) log.info('Storage works again.');
    }),
  );
  if (serving) {
    const timer = setInterval(() => troubles.check(), LOOKS_EVERY_MS);
    onStop(() => clearInterval(timer));
  }

  return async (readsAll: boolean): Promise<SourceHealth> => {
    // A failure is reported in the job's own health.
    if (readsAll) await reading.run().catch(() => {});
    const problems = troubles.check().map(({ problem }) => problem);
    const all = (part: 'message' | 'fix') => problems.map((problem) => problem[part]).join(' ');
    const problem = problems.length > 0 ? new Problem('STORAGE', all('message'), all('fix')) : null;
    const status = problem ? 'ERROR' : 'OK';
    return { name: 'storage', label: 'The data folder', status, problem, facts: {}, checkedAt: clock.now() };
  };
}
