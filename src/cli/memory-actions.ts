import { buffer } from 'node:stream/consumers';
import {
  accepted,
  cardLines,
  fullText,
  recallNotes,
  reviewLines,
  savedLines,
  similarLines,
  standing,
} from '../endpoints/memory-text.ts';
import type { Run } from '../gateway/graph.ts';
import * as operations from '../generated/operations.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { decodeText } from '../platform/text/decoding.ts';
import { plural } from '../platform/text/phrasing.ts';
import { withGraph } from './client.ts';
import type { Options } from './lazy-action.ts';
import { print } from './terminal.ts';

const printing = async (work: (run: Run) => Promise<string[]>) => print((await withGraph(work)).join('\n'));
/** Commander has checked the choice. */
const choice = <Choice extends string>(given: string | undefined) => given?.toUpperCase() as Choice | undefined;

export async function remember(
  words: string[],
  options: Options<'kind' | 'namespace' | 'title' | 'tag' | 'supersedes' | 'expires', 'pin'>,
) {
  const text = words.join(' ') === '-' ? decodeText(await buffer(process.stdin)) : words.join(' ');
  const { kind = 'note', namespace, title, tag = '', supersedes = '', expires: expiresAt, pin: pinned } = options;
  const memory = {
    text,
    kind: choice<operations.MemoryKind>(kind),
    namespace,
    title,
    tags: splitList(tag),
    supersedes: splitList(supersedes),
    expiresAt,
    pinned,
  };
  await printing(async (run) => {
    const saved = accepted((await run(operations.MemoryKeepDocument, { memories: [memory] })).memorySave);
    const similar = similarLines(saved);
    return [
      ...savedLines(saved),
      ...(saved.results[0]?.memory.warning ? ['Review it with: hearthgraph memory review'] : []),
      ...similar,
      ...(similar.length > 0
        ? [`To replace that one: hearthgraph memory replace ITS-ID ${saved.results[0]?.memory.id}`]
        : []),
    ];
  });
}

export const search = (
  words: string[],
  { kind, state, ...filters }: Options<'kind' | 'state' | 'namespace' | 'tag' | 'asOf' | 'after'>,
) =>
  printing(async (run) => {
    const [kinds, states] = [choice<operations.MemoryKind>(kind), choice<operations.MemoryState>(state)];
    const { memoryRecall: found } = await run(operations.MemoryFindDocument, {
      query: words.join(' '),
      kinds: kinds && [kinds],
      states: states && [states],
      ...filters,
    });
    return [
      ...recallNotes(found),
      ...cardLines(found),
      ...(found.pageInfo.hasNextPage ? [`More: --after ${found.pageInfo.endCursor}`] : []),
    ];
  });

export const show = (ids: string[]) =>
  printing(async (run) => {
    const { memoryGet: found } = await run(operations.MemoryReadDocument, { ids, details: true });
    const missing = ids.find((id) => !found.some((memory) => memory.id === id));
    if (missing)
      throw new Problem('BAD_INPUT', `There is no memory ${missing}.`, 'Find its id with: hearthgraph memory search');
    return [found.map((memory) => fullText(memory)).join('\n\n')];
  });

const told = ({ memory }: operations.MemoryChangeMutation['memoryUpdate']) => (memory ? [standing(memory)] : []);
const change = (action: operations.MemoryAction) => (id: string) =>
  printing(async (run) => told(accepted((await run(operations.MemoryChangeDocument, { id, action })).memoryUpdate)));

export const forget = change('FORGET');
export const restore = change('RESTORE');

export const replace = (rival: string, id: string) =>
  printing(async (run) => {
    accepted((await run(operations.MemoryChangeDocument, { id, action: 'REPLACE', rival })).memoryUpdate);
    return [`${id} replaces ${rival}.`];
  });

export const quarantine = (id: string) =>
  printing(async (run) => told(accepted((await run(operations.MemoryWithholdDocument, { id })).memoryQuarantine)));

export const purge = (ids: string[]) =>
  printing(async (run) => {
    const { erased, stillHeldBy } = accepted((await run(operations.MemoryEraseDocument, { ids })).memoryPurge);
    return [
      `Erased ${plural(erased.length, 'memory', 'memories')}.`,
      ...(stillHeldBy.length > 0 ? ['These were made since it was saved, and may still hold the text:'] : []),
      ...stillHeldBy.map((path) => `  ${path}`),
      'Check for others yourself: copies that were downloaded or moved, or that release 0.1.0 wrote elsewhere, leave no trace here.',
    ];
  });

export const review = (
  item: string | undefined,
  { accept, dismiss, winner }: Options<'winner', 'accept' | 'dismiss'>,
) =>
  printing(async (run) => {
    if (!item) {
      const { memoryReviews: queue } = await run(operations.MemoryAwaitingReviewDocument, {});
      return queue.nodes.length > 0
        ? [...reviewLines(queue), ...(queue.pageInfo.hasNextPage ? ['More follow once these are settled.'] : [])]
        : ['Nothing awaits review.'];
    }
    if (Boolean(accept || winner) === Boolean(dismiss))
      throw new Problem('BAD_INPUT', 'Settling needs one decision.', 'Give --accept, --winner or --dismiss.');
    const { memorySettle } = await run(operations.MemoryDecideDocument, {
      id: item,
      decision: dismiss ? 'DISMISS' : 'ACCEPT',
      winner,
    });
    return accepted(memorySettle).memories.map(standing);
  });

export const jobs = ({ run: name, dryRun, undo }: Options<'run' | 'undo', 'dryRun'>) =>
  printing(async (run) => {
    const job = choice<operations.MemoryJob>(name);
    if (undo) {
      accepted((await run(operations.MemoryTakeBackDocument, { id: undo })).memoryUndoRun);
      return [`Undid ${undo}.`];
    }
    const ran = job && accepted((await run(operations.MemoryRunNowDocument, { job, dryRun })).memoryRunJob).run;
    const { memoryQueues, memoryRuns } = await run(operations.MemoryJobsDocument, {});
    const queues = memoryQueues
      .filter((queue) => !job || queue.job === job)
      .map(({ job, depth, oldestQueuedAt, paused, lastOutcome, lastProblem }) =>
        [
          `${job.toLowerCase()}: ${depth} waiting`,
          oldestQueuedAt && `since ${oldestQueuedAt}`,
          paused && 'paused',
          lastOutcome && `last call ${lastOutcome}`,
          lastProblem,
        ]
          .filter(Boolean)
          .join(', '),
      );
    if (ran) {
      const effects = ran.effects.map(({ memoryId, what }) => `  ${memoryId} ${what.toLowerCase()}`);
      return [`${dryRun ? 'It would make' : `${ran.id} made`} ${plural(ran.count, 'change')}.`, ...effects, ...queues];
    }
    const runs = memoryRuns.map(
      ({ id, at, count, undoneAt }) => `${id} ${at} ${plural(count, 'change')}${undoneAt ? ', undone' : ''}`,
    );
    return queues.length + runs.length > 0
      ? [...queues, ...runs]
      : ['No model is set, and the tidy has changed nothing lately.'];
  });

export const snapshots = ({ take, restore: name }: Options<'restore', 'take'>) =>
  printing(async (run) => {
    if (name) {
      const { added } = accepted((await run(operations.MemoryRestoreSnapshotDocument, { name })).memorySnapshotRestore);
      return [`Restored ${plural(added, 'memory', 'memories')}. The store as it was is kept as a snapshot.`];
    }
    if (take)
      return [`Took the snapshot ${(await run(operations.MemorySnapshotNowDocument, {})).memorySnapshotTake.name}.`];
    const { memorySnapshots: all } = await run(operations.MemorySnapshotListDocument, {});
    return all.length > 0
      ? all.map((each) => `${each.name}  ${Math.ceil(each.bytes / 1024)} KiB`)
      : ['No snapshot has been taken yet.'];
  });
