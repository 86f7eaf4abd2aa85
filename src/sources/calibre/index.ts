import { setting } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { serviceAddress } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { calibreAnswers } from './answers.ts';
import { Calibre } from './client.ts';
import { examples } from './examples.ts';
import { calibreSubgraph } from './subgraph.ts';

const address = serviceAddress('CALIBRE', 'Calibre', "Calibre's content server (not Calibre-Web)");

export const calibre = defineSource({
  name: 'calibre',
  label: 'Calibre',
  about: 'the books that you own, by title, author or series',
  heading: 'YOUR BOOKS',
  setup: 'Set CALIBRE_URL.',
  private: true,
  examples,
  entities: ['Ebook'],
  settings: {
    ...address.settings,
    CALIBRE_USERNAME: setting.text('A user of the content server, if it asks for one.'),
    CALIBRE_PASSWORD: setting.secret("That user's password."),
    CALIBRE_LIBRARY: setting.text("The name of the library to read, if not the server's default."),
    CACHE_TTL_CALIBRE_SECONDS: cacheSetting(300),
  },
  connect({ settings, http, clock }) {
    const { CALIBRE_USERNAME: username, CALIBRE_PASSWORD: password } = settings;
    const at = address.read(settings);
    const login = username && password ? { username, password } : undefined;
    return at && new Calibre(http, clock, at, login, settings.CALIBRE_LIBRARY);
  },
  answer: (client, context) =>
    withOwnStatus('Calibre', calibreAnswers(client, context, context.settings.CACHE_TTL_CALIBRE_SECONDS)),
  subgraph: calibreSubgraph,
});
