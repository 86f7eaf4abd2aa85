import { defineSource } from '../define-source.ts';
import { serviceAddress, tokenSetting } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { immichAnswers } from './answers.ts';
import { Immich } from './client.ts';
import { examples } from './examples.ts';
import { immichSubgraph } from './subgraph.ts';

const address = serviceAddress('IMMICH', 'Immich', 'Immich, without /api');

export const immich = defineSource({
  name: 'immich',
  label: 'Immich',
  about: 'your own photos, by date, album, person, place or what they show',
  heading: 'YOUR PHOTOS',
  setup: 'Set IMMICH_URL and IMMICH_API_KEY.',
  private: true,
  examples,
  entities: ['Photo', 'PhotoAlbum'],
  settings: {
    ...address.settings,
    IMMICH_API_KEY: tokenSetting(
      'An API key with asset.read, and ideally asset.statistics, person.read and album.read.',
    ),
  },
  connect({ settings, http, clock }) {
    const [at, key] = [address.read(settings), settings.IMMICH_API_KEY];
    return at && key ? new Immich(http, clock, at, key) : undefined;
  },
  answer: (client, context) => withOwnStatus('Immich', immichAnswers(client, context)),
  subgraph: immichSubgraph,
});
