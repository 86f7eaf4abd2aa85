import { setting } from '../../platform/config/setting.ts';
import { defineCollection } from '../shared/define-collection.ts';
import { navidromeAnswers } from './answers.ts';
import { Navidrome } from './client.ts';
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
  connect: (address, { settings: { NAVIDROME_USERNAME: username, NAVIDROME_PASSWORD: password }, http }) =>
    username && password ? new Navidrome(http, address, username, password) : undefined,
  answer: navidromeAnswers,
  subgraph: navidromeSubgraph,
});
