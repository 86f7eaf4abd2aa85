import { setting } from '../../platform/config/setting.ts';
import { defineCollection } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { calibreSubgraph } from './subgraph.ts';

export const calibre = defineCollection({
  name: 'calibre',
  label: 'Calibre',
  service: "Calibre's content server (not Calibre-Web)",
  about: 'the books that you own, by title, author or series',
  heading: 'YOUR BOOKS',
  setup: 'Set CALIBRE_URL.',
  examples,
  entities: ['Ebook'],
  settings: {
    CALIBRE_USERNAME: setting.text('A user of the content server, if it asks for one.'),
    CALIBRE_PASSWORD: setting.secret("That user's password."),
    CALIBRE_LIBRARY: setting.text("The name of the library to read, if not the server's default."),
  },
  cacheSeconds: 300,
  options: ({ settings: { CALIBRE_USERNAME: username, CALIBRE_PASSWORD: password, CALIBRE_LIBRARY: library } }) => ({
    login: username && password ? { username, password } : undefined,
    library,
  }),
  load: () => import('./connect.ts'),
  subgraph: calibreSubgraph,
});
