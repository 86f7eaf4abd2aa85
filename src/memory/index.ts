import { embedder } from '../platform/embedder.ts';
import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { readingFields } from './graph/reading.ts';
import { reviewingFields } from './graph/reviewing.ts';
import { memoryTypes } from './graph/types.ts';
import { writingFields } from './graph/writing.ts';
import { Mentions } from './mentions.ts';
import { Recaller } from './recall.ts';
import { Roster } from './roster.ts';
import { memorySettings } from './settings.ts';
import { Store } from './store.ts';
import { Vectors } from './vectors.ts';

export interface MemoryService {
  store: Store;
  roster: Roster;
  mentions: Mentions;
  recaller: Recaller;
}

export const memory = defineModule({
  name: 'memory',
  settings: memorySettings,
  entities: ['Memory'],
  start({ storage, clock, locale, use }): MemoryService {
    const store = new Store(storage.open('memory').$client, clock);
    const roster = new Roster(store);
    const mentions = new Mentions(store, use(sourceSet));
    const model = use(embedder);
    const vectors = model && new Vectors(store, model);
    const recaller = new Recaller(store, roster, mentions, vectors, locale.zone);
    return { store, roster, mentions, recaller };
  },
  subgraph(kit, service) {
    const types = memoryTypes(kit, service);
    for (const addFields of [readingFields, writingFields, reviewingFields]) addFields(kit, types, service);
  },
});
