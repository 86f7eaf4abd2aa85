import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { itemsSubgraph } from './items.ts';
import { loadRemote, Remotes } from './remotes.ts';
import { checkRemotes, remoteSettings } from './settings.ts';

export const remote = defineModule({
  name: 'remote',
  settings: remoteSettings,
  check: checkRemotes,
  entities: ['RemoteItem'],
  load: ({ settings, modules }) => Promise.all(settings.REMOTE_SUBGRAPHS.map((each) => loadRemote(each, modules))),
  start(context, loaded) {
    const remotes = new Remotes(context, context.use(sourceSet));
    const keys = new Map(context.settings.REMOTE_SUBGRAPH_KEYS);
    for (const each of loaded) context.warmUp(remotes.add(each, keys.get(each.name)));
    return remotes;
  },
  subgraph: (kit, remotes) => itemsSubgraph(kit, () => remotes().items),
});
