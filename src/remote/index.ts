import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { itemsSubgraph } from './items.ts';
import { Remotes } from './remotes.ts';
import { checkRemotes, remoteSettings } from './settings.ts';

export const remote = defineModule({
  name: 'remote',
  settings: remoteSettings,
  check: checkRemotes,
  entities: ['RemoteItem'],
  start(context) {
    const { REMOTE_SUBGRAPHS, REMOTE_SUBGRAPH_KEYS } = context.settings;
    const remotes = new Remotes(context, context.use(sourceSet));
    const keys = new Map(REMOTE_SUBGRAPH_KEYS);
    for (const address of REMOTE_SUBGRAPHS) context.warmUp(remotes.add(address, keys.get(address.name)));
    return remotes;
  },
  subgraph: (kit, remotes) => itemsSubgraph(kit, () => remotes().items),
});
