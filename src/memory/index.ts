import { embedder } from '../platform/llm/embedder.ts';
import { llm } from '../platform/llm/index.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import { search } from '../search/index.ts';
import type { Records } from '../search/records.ts';
import { sourceSet } from '../sources/source-set.ts';
import { memorySource } from './answers/source.ts';
import { pageFields } from './graph/pages.ts';
import { readingFields } from './graph/reading.ts';
import { reviewingFields } from './graph/reviewing.ts';
import { memoryTypes } from './graph/types.ts';
import { jobFields, transferFields } from './graph/upkeep.ts';
import { workspaceFields } from './graph/workspace.ts';
import { writingFields } from './graph/writing.ts';
import { inspectAll } from './guard/inspection.ts';
import { embedJob, proposeJob, summariseJob } from './maintenance/model-jobs.ts';
import { Queue } from './maintenance/queue.ts';
import { type Keeper, keepFile } from './maintenance/store-file.ts';
import { scheduleTidy } from './maintenance/tidy.ts';
import { Mentions } from './recall/mentions.ts';
import { Roster } from './recall/metadata-cache.ts';
import { Recaller } from './recall/recall.ts';
import { Vectors } from './recall/vectors.ts';
import { judgeJob } from './review/model-review.ts';
import { memorySettings } from './settings.ts';
import { Store } from './store/store.ts';
import { Workspace } from './workspace.ts';

export interface MemoryService {
  store: Store;
  roster: Roster;
  mentions: Mentions;
  recaller: Recaller;
  queue: Queue;
  workspace: Workspace;
  records(): Records;
  tidy: ReturnType<typeof scheduleTidy>;
  keeper: Keeper;
}

export const memory = defineModule({
  name: 'memory',
  settings: memorySettings,
  entities: ['Memory'],
  start(context): MemoryService {
    const { settings, storage, clock, locale, log, serving, use, onStop, warmUp } = context;
    const [sources, model, { chat }] = [use(sourceSet), use(embedder), use(llm)];
    const store = new Store(storage.open('memory').$client, clock, () => storage.trustedNow());
    const keeper = keepFile(store, context);
    const roster = new Roster(store);
    const mentions = new Mentions(store, sources);
    const vectors = model && new Vectors(store, model);
    const recaller = new Recaller(store, roster, mentions, vectors, locale);
    const jobs = [
      vectors && embedJob(vectors),
      chat && judgeJob(store, recaller, chat, settings.MEMORY_JUDGE_SUPERSEDES),
      chat && summariseJob(store, chat),
      chat && settings.MEMORY_PROPOSALS && proposeJob(store, chat),
    ];
    const queue = new Queue(
      store,
      jobs.flatMap((job) => job || []),
      { log, serving },
    );
    onStop(() => queue.stop());
    warmUp(
      inspectAll(store).catch((error) =>
        log.error({ err: error }, 'Stored memories could not be checked for credentials.'),
      ),
    );
    sources.add(memorySource({ store, recaller, mentions, queue }, locale));
    return {
      store,
      roster,
      mentions,
      recaller,
      queue,
      workspace: new Workspace(storage.folder),
      records: () => use(search).records,
      tidy: scheduleTidy(use(scheduler), store, keeper, settings.MEMORY_ARCHIVE_AFTER_DAYS),
      keeper,
    };
  },
  subgraph(kit, service) {
    const types = memoryTypes(kit, service);
    for (const addFields of [readingFields, writingFields, reviewingFields]) addFields(kit, types, service);
    for (const addFields of [jobFields, transferFields, pageFields, workspaceFields]) addFields(kit, service);
  },
});
