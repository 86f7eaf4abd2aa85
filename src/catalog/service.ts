import type { Calls } from './calling/calls.ts';
import type { Profiles } from './calling/profiles.ts';
import type { Indexer } from './indexer.ts';
import type { CatalogSearcher } from './search/searcher.ts';
import type { Store } from './store.ts';

export interface CatalogService {
  store: Store;
  indexer: Indexer;
  searcher: CatalogSearcher;
  profiles: Profiles;
  calls: Calls;
}
