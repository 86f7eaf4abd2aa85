import type { QueryRecords } from '../search/records.ts';
import type { Queue } from './maintenance/queue.ts';
import type { StoreFile } from './maintenance/store-file.ts';
import type { scheduleTidy } from './maintenance/tidy.ts';
import type { Mentions } from './recall/mentions.ts';
import type { MetadataCache } from './recall/metadata-cache.ts';
import type { MemorySearch } from './recall/recall.ts';
import type { Store } from './store/store.ts';
import type { Workspace } from './workspace.ts';

export interface MemoryService {
  store: Store;
  metadata: MetadataCache;
  mentions: Mentions;
  memorySearch: MemorySearch;
  queue: Queue;
  workspace: Workspace;
  records(): QueryRecords;
  tidy: ReturnType<typeof scheduleTidy>;
  storeFile: StoreFile;
}
