import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import type { MemoryService } from '../index.ts';
import type { JobStatus } from '../maintenance/queue.ts';
import { EFFECTS, type Effect, JOBS, latestRuns, type Run, undo } from '../maintenance/runs.ts';
import { listSnapshots, type Snapshot } from '../maintenance/snapshots.ts';
import { type ExportPage, exportPage, type Imported, importLines } from '../writing/transfer.ts';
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

export function transferFields(kit: SubgraphKit, service: () => MemoryService): void {
  const { builder } = kit;
  const PageRef = builder.objectRef<ExportPage>('MemoryExport').implement({
    description: 'A page of an export.',
    fields: (t) => ({
      lines: t.exposeStringList('lines', {
        description: 'JSON Lines: memories, then versions, links and review items.',
      }),
      endCursor: t.exposeString('endCursor', { nullable: true, description: 'Pass it as `after`. Null at the end.' }),
    }),
  });
  const SnapshotRef = builder.objectRef<Snapshot>('MemorySnapshot').implement({
    description: 'A checked copy of the store.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'The day that it was taken.' }),
      bytes: t.exposeFloat('bytes', { description: 'Its size.' }),
    }),
  });
  builder.queryFields((t) => ({
    memoryExport: t.field({
      type: PageRef,
      extensions,
      description: 'Everything in the store, in every state, with its history.',
      args: { after: t.arg.string({ description: 'The `endCursor` of the page before.' }) },
      resolve: (_, { after }) => exportPage(service().store, after),
    }),
    memorySnapshots: t.field({
      type: [SnapshotRef],
      extensions,
      description: 'The daily snapshots, newest first.',
      resolve: () => listSnapshots(service().store.db.name),
    }),
  }));

  const Payload = payloadType<Imported>(kit, 'MemoryImportPayload', 'The outcome of an import or a restore.');
  const nothing: Imported = { added: 0, leftOut: [] };
  builder.objectFields(Payload, (t) => ({
    added: t.exposeInt('added', { description: 'The memories that it brought.' }),
    leftOut: t.exposeStringList('leftOut', {
      description: 'A sentence for each memory whose text an import did not take.',
    }),
  }));
  kit.mutations.mutationFields((t) => ({
    memoryImport: t.field({
      type: Payload,
      description: 'Adds the lines of an export, all or none. What is here already is left as it is.',
      args: {
        lines: t.arg.stringList({ required: true, description: 'As `memoryExport` gave them, and in that order.' }),
      },
      resolve: (_, { lines }) => withUserErrors(nothing, () => importLines(service().store, lines)),
    }),
    memorySnapshotTake: t.field({
      type: SnapshotRef,
      description: 'Takes a snapshot now. A second one of a day gets a number.',
      resolve: () => service().storeFile.take(),
    }),
    memorySnapshotRestore: t.field({
      type: Payload,
      description:
        'Puts the store back as a snapshot has it, after taking a snapshot of how it is. What was erased stays erased.',
      args: { name: t.arg.string({ required: true, description: 'The snapshot.' }) },
      resolve: (_, { name }) =>
        withUserErrors(nothing, async () => ({ ...nothing, added: await service().storeFile.restore(name) })),
    }),
  }));
}
