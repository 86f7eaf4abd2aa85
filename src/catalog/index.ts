import { embedder } from '../platform/llm/embedder.ts';
import { defineModule } from '../platform/module.ts';
import { scheduler } from '../scheduler/index.ts';
import { sourceSet } from '../sources/source-set.ts';
import { Calls } from './calling/calls.ts';
import { Profiles } from './calling/profiles.ts';
import { callingFields } from './graph/calling.ts';
import { profileFields } from './graph/profiles.ts';
import { readingFields } from './graph/reading.ts';
import { sourceFields } from './graph/sources.ts';
import { Indexer } from './indexer.ts';
import { CatalogSearcher } from './search/searcher.ts';
import { SemanticSearch } from './search/semantic-search.ts';
import type { CatalogService } from './service.ts';
import { catalogSettings } from './settings.ts';
import { apisSource } from './source.ts';
import { Store } from './store.ts';

export const catalog = defineModule({
  name: 'catalog',
  settings: catalogSettings,
  entities: ['Callable'],
  start(context): CatalogService {
    const { storage, clock, log, use, onStop } = context;
    const setAside = (keptAs: string) =>
      log.warn(`The catalog was damaged, and is kept as ${keptAs}. Add its sources and profiles again.`);
    const store = storage.openOrSetAside('catalog', setAside, ({ $client }) => new Store($client));
    const model = use(embedder);
    const meaning = model && new SemanticSearch(store, model, context);
    const profiles = new Profiles(store);
    const indexer = new Indexer(store, profiles, context, () => meaning?.catchUp());
    const searcher = new CatalogSearcher(store, indexer, meaning);
    use(scheduler).add(indexer.job);
    onStop(() => Promise.all([indexer.stop(), meaning?.stop()]));
    const service = { store, indexer, searcher, profiles, calls: new Calls(store, profiles, clock) };
    use(sourceSet).add(apisSource(service));
    return service;
  },
  subgraph(kit, service) {
    readingFields(kit, sourceFields(kit, service), service);
    profileFields(kit, service);
    callingFields(kit, service);
  },
});
