import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { paperlessSubgraph } from './subgraph.ts';

export const paperless = defineCollection({
  name: 'paperless',
  label: 'Paperless',
  service: 'Paperless-ngx',
  about: 'your scanned documents: bills, letters, receipts and contracts',
  heading: 'YOUR DOCUMENTS',
  setup: 'Set PAPERLESS_URL and PAPERLESS_TOKEN.',
  examples,
  entities: ['Document'],
  settings: {
    PAPERLESS_TOKEN: tokenSetting("The API token from a user's profile. Whoever may ask can read what that user can."),
  },
  options: ({ settings: { PAPERLESS_TOKEN: token } }) => (token ? { token } : undefined),
  load: () => import('./connect.ts'),
  subgraph: paperlessSubgraph,
});
