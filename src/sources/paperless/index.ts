import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { paperlessAnswers } from './answers.ts';
import { Paperless } from './client.ts';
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
  connect: (address, { settings: { PAPERLESS_TOKEN: token }, http, clock }) =>
    token ? new Paperless(http, clock, address, token) : undefined,
  answer: paperlessAnswers,
  subgraph: paperlessSubgraph,
});
