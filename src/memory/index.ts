import { embedder } from '../platform/llm/embedder.ts';
import { llm } from '../platform/llm/index.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import { search } from '../search/index.ts';
import { sourceSet } from '../sources/source-set.ts';
import { memorySource } from './answers/source.ts';
import { pageFields } from './graph/pages.ts';
import { readingFields } from './graph/reading.ts';
import { reviewingFields } from './graph/reviewing.ts';
import { transferFields } from './graph/transfer.ts';
import { memoryTypes } from './graph/types.ts';
import { jobFields } from './graph/upkeep.ts';
import { workspaceFields } from './graph/workspace.ts';
import { writingFields } from './graph/writing.ts';
import { inspectAll } from './guard/inspection.ts';
import { embedJob, proposeJob, summariseJob } from './maintenance/model-jobs.ts';
import { Queue } from './maintenance/queue.ts';
import { maintainFile } from './maintenance/store-file.ts';
import { scheduleTidy } from './maintenance/tidy.ts';
import { Mentions } from './recall/mentions.ts';
import { MetadataCache } from './recall/metadata-cache.ts';
import { MemorySearch } from './recall/recall.ts';
import { Vectors } from './recall/vectors.ts';
import { judgeJob } from './review/model-review.ts';
import type { MemoryService } from './service.ts';
import { memorySettings } from './settings.ts';
import { Store } from './store/store.ts';
import { Workspace } from './workspace.ts';

export const memory = defineModule({
  name: 'memory',
  settings: memorySettings,
  entities: ['Memory'],
  start(context): MemoryService {
    const { settings, storage, clock, locale, log, serving, use, onStop, warmUp } = context;
    const [sources, model, { chat }] = [use(sourceSet), use(embedder), use(llm)];
    const store = new Store(storage.open('memory').$client, clock, () => storage.trustedNow());
    const storeFile = maintainFile(store, context);
    const metadata = new MetadataCache(store);
    const mentions = new Mentions(store, sources);
    const vectors = model && new Vectors(store, model);
    const memorySearch = new MemorySearch(store, metadata, mentions, vectors, locale);
    const jobs = [
      vectors && embedJob(vectors),
      chat && judgeJob(store, memorySearch, chat, settings.MEMORY_JUDGE_SUPERSEDES),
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
    sources.add(memorySource({ store, memorySearch, mentions, queue }, locale));
    return {
      store,
      metadata,
      mentions,
      memorySearch,
      queue,
      workspace: new Workspace(storage.folder),
      records: () => use(search).records,
      tidy: scheduleTidy(use(scheduler), store, storeFile, settings.MEMORY_ARCHIVE_AFTER_DAYS),
      storeFile,
    };
  },
  subgraph(kit, service) {
    const types = memoryTypes(kit, service);
    for (const addFields of [readingFields, writingFields, reviewingFields]) addFields(kit, types, service);
    for (const addFields of [jobFields, transferFields, pageFields, workspaceFields]) addFields(kit, service);
  },
});
