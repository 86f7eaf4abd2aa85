import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { immichSubgraph } from './subgraph.ts';

export const immich = defineCollection({
  name: 'immich',
  label: 'Immich',
  service: 'Immich, without /api',
  about: 'your own photos, by date, album, person, place or what they show',
  heading: 'YOUR PHOTOS',
  setup: 'Set IMMICH_URL and IMMICH_API_KEY.',
  examples,
  entities: ['Photo', 'PhotoAlbum'],
  settings: {
    IMMICH_API_KEY: tokenSetting(
      'An API key with asset.read, and ideally asset.statistics, person.read and album.read.',
    ),
  },
  options: ({ settings: { IMMICH_API_KEY: key } }) => (key ? { key } : undefined),
  load: () => import('./connect.ts'),
  subgraph: immichSubgraph,
});
