import { setting } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { serviceAddress } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { navidromeAnswers } from './answers.ts';
import { Navidrome } from './client.ts';
import { examples } from './examples.ts';
import { navidromeSubgraph } from './subgraph.ts';

const address = serviceAddress('NAVIDROME', 'Navidrome');

export const navidrome = defineSource({
  name: 'navidrome',
  label: 'Navidrome',
  about: 'the music that you own: artists, albums and tracks',
  heading: 'YOUR MUSIC',
  setup: 'Set NAVIDROME_URL, NAVIDROME_USERNAME and NAVIDROME_PASSWORD.',
  private: true,
  examples,
  entities: ['Artist', 'Album', 'Track'],
  settings: {
    ...address.settings,
    NAVIDROME_USERNAME: setting.text('A Navidrome user. It need not be an administrator.'),
    NAVIDROME_PASSWORD: setting.secret("That user's password."),
    CACHE_TTL_NAVIDROME_SECONDS: cacheSetting(300),
  },
  connect({ settings, http }) {
    const { NAVIDROME_USERNAME: username, NAVIDROME_PASSWORD: password } = settings;
    const at = address.read(settings);
    return at && username && password ? new Navidrome(http, at, username, password) : undefined;
  },
  answer: (client, context) =>
    withOwnStatus('Navidrome', navidromeAnswers(client, context, context.settings.CACHE_TTL_NAVIDROME_SECONDS)),
  subgraph: navidromeSubgraph,
});
