import { setting } from '../../platform/config/setting.ts';
import { defineCollection } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { navidromeSubgraph } from './subgraph.ts';

export const navidrome = defineCollection({
  name: 'navidrome',
  label: 'Navidrome',
  about: 'the music that you own: artists, albums and tracks',
  heading: 'YOUR MUSIC',
  setup: 'Set NAVIDROME_URL, NAVIDROME_USERNAME and NAVIDROME_PASSWORD.',
  examples,
  entities: ['Artist', 'Album', 'Track'],
  settings: {
    NAVIDROME_USERNAME: setting.text('A Navidrome user. It need not be an administrator.'),
    NAVIDROME_PASSWORD: setting.secret("That user's password."),
  },
  cacheSeconds: 300,
  options: ({ settings: { NAVIDROME_USERNAME: username, NAVIDROME_PASSWORD: password } }) =>
    username && password ? { username, password } : undefined,
  load: () => import('./connect.ts'),
  subgraph: navidromeSubgraph,
});
