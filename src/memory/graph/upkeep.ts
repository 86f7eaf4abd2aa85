import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import type { JobStatus } from '../maintenance/queue.ts';
import type { Effect, Run } from '../maintenance/runs.ts';
import { EFFECTS, JOBS, latestRuns, undo } from '../maintenance/runs.ts';
import type { MemoryService } from '../service.ts';
import { payloadType } from './payload.ts';
import { howMany } from './types.ts';

const MOST_EFFECTS_SHOWN = 1000;
const extensions = { role: 'operator' };

export function jobFields(kit: SubgraphKit, service: () => MemoryService): void {
  const { builder } = kit;
  const Job = kit.enum('MemoryJob', 'Background work on memory.', JOBS);
  const What = kit.enum('MemoryEffectKind', 'What a job did to a memory.', EFFECTS);
  const StatusRef = builder.objectRef<JobStatus>('MemoryQueue').implement({
    description: 'The queue of one job that needs a model.',
    fields: (t) => ({
      job: t.expose('job', { type: Job, description: 'The job.' }),
      depth: t.exposeInt('depth', { description: 'The memories that wait for it.' }),
      oldestQueuedAt: t.expose('oldestQueuedAt', {
        type: 'DateTime',
        nullable: true,
        description: 'Since when the oldest has waited.',
      }),
      paused: t.exposeBoolean('paused', { description: 'Its server is failing. It resumes once a probe succeeds.' }),
      lastOutcome: t.exposeString('lastOutcome', {
        nullable: true,
        description: 'ok, unavailable, unauthorised, timed_out, empty, truncated or malformed.',
      }),
      lastProblem: t.exposeString('lastProblem', { nullable: true, description: 'What went wrong, and the fix.' }),
    }),
  });
  const EffectRef = builder.objectRef<Effect>('MemoryEffect').implement({
    description: 'One change by a job.',
    fields: (t) => ({
      memoryId: t.exposeID('id', { description: 'The memory.' }),
      what: t.expose('what', { type: What, description: 'What was done to it.' }),
    }),
  });
  const RunRef = builder.objectRef<Run>('MemoryRun').implement({
    description: 'One run of a job.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'It is the author of the versions that the run wrote.' }),
      job: t.expose('job', { type: Job, description: 'The job.' }),
      at: t.expose('at', { type: 'DateTime', description: 'When it began.' }),
      count: t.int({ description: 'How many changes it made.', resolve: ({ effects }) => effects.length }),
      effects: t.field({
        type: [EffectRef],
        description: 'The first 1,000 of them.',
        resolve: ({ effects }) => effects.slice(0, MOST_EFFECTS_SHOWN),
      }),
      undoneAt: t.expose('undoneAt', { type: 'DateTime', nullable: true, description: 'When it was undone.' }),
    }),
  });
  builder.queryFields((t) => ({
    memoryQueues: t.field({
      type: [StatusRef],
      extensions,
      description: 'The health of the jobs that a model is set for.',
      resolve: () => service().queue.status(),
    }),
    memoryRuns: t.field({
      type: [RunRef],
      extensions,
      description: 'The runs of the last 30 days that changed something, newest first.',
      args: { first: t.arg.int({ defaultValue: 20, description: 'How many, up to 100.' }) },
      resolve: (_, { first }) => latestRuns(service().store, howMany(first)),
    }),
  }));

  type Ran = { run: Run | null };
  const Payload = payloadType<Ran>(kit, 'MemoryRunPayload', 'The outcome of running or undoing a job.');
  builder.objectField(Payload, 'run', (t) =>
    t.field({ type: RunRef, nullable: true, description: 'The run.', resolve: ({ run }) => run }),
  );
  kit.mutations.mutationFields((t) => ({
    memoryRunJob: t.field({
      type: Payload,
      description: 'Runs a background job now, up to its budget for one run.',
      args: {
        job: t.arg({ type: Job, required: true, description: 'The job.' }),
        dryRun: t.arg.boolean({ description: 'Say what it would change, and change nothing.' }),
      },
      resolve: (_, { job, dryRun }) =>
        withUserErrors<Ran>({ run: null }, async () => ({
          run: await (job === 'TIDY' ? service().tidy(!!dryRun) : service().queue.run(job, !!dryRun)),
        })),
    }),
    memoryUndoRun: t.field({
      type: Payload,
      description: 'Takes back what a run changed, apart from erasures and what has been changed since.',
      args: { id: t.arg.id({ required: true, description: 'The run.' }) },
      resolve: (_, { id }) =>
        withUserErrors<Ran>({ run: null }, async () => ({ run: await undo(service().store, id, 'user') })),
    }),
  }));
}
