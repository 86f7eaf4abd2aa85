import { setting } from '../../platform/config/setting.ts';
import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { jellyfinSubgraph } from './subgraph.ts';

export const jellyfin = defineCollection({
  name: 'jellyfin',
  label: 'Jellyfin',
  about: 'the films and series that you own, and what is being watched',
  heading: 'YOUR FILMS AND SERIES',
  setup: 'Set JELLYFIN_URL and JELLYFIN_API_KEY.',
  examples,
  entities: ['Video'],
  settings: {
    JELLYFIN_API_KEY: tokenSetting("A key from API Keys in Jellyfin's dashboard."),
    JELLYFIN_USER_ID: setting.text(
      'The id of a user whose libraries, limits and watched marks apply. Without it, all libraries are seen.',
    ),
  },
  cacheSeconds: 300,
  options: ({ settings: { JELLYFIN_API_KEY: key, JELLYFIN_USER_ID: user } }) => (key ? { key, user } : undefined),
  load: () => import('./connect.ts'),
  subgraph: jellyfinSubgraph,
});
