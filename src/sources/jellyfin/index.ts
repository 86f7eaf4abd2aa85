import { setting } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { serviceAddress, tokenSetting } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { jellyfinAnswers } from './answers.ts';
import { Jellyfin } from './client.ts';
import { examples } from './examples.ts';
import { jellyfinSubgraph } from './subgraph.ts';

const address = serviceAddress('JELLYFIN', 'Jellyfin');

export const jellyfin = defineSource({
  name: 'jellyfin',
  label: 'Jellyfin',
  about: 'the films and series that you own, and what is being watched',
  heading: 'YOUR FILMS AND SERIES',
  setup: 'Set JELLYFIN_URL and JELLYFIN_API_KEY.',
  private: true,
  examples,
  entities: ['Video'],
  settings: {
    ...address.settings,
    JELLYFIN_API_KEY: tokenSetting("A key from API Keys in Jellyfin's dashboard."),
    JELLYFIN_USER_ID: setting.text(
      'The id of a user whose libraries, limits and watched marks apply. Without it, all libraries are seen.',
    ),
    CACHE_TTL_JELLYFIN_SECONDS: cacheSetting(300),
  },
  connect({ settings, http, clock }) {
    const [at, key] = [address.read(settings), settings.JELLYFIN_API_KEY];
    return at && key ? new Jellyfin(http, clock, at, key, settings.JELLYFIN_USER_ID) : undefined;
  },
  answer: (client, context) =>
    withOwnStatus('Jellyfin', jellyfinAnswers(client, context, context.settings.CACHE_TTL_JELLYFIN_SECONDS)),
  subgraph: jellyfinSubgraph,
});
