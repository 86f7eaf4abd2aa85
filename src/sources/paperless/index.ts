import { defineSource } from '../define-source.ts';
import { serviceAddress, tokenSetting } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { paperlessAnswers } from './answers.ts';
import { Paperless } from './client.ts';
import { examples } from './examples.ts';
import { paperlessSubgraph } from './subgraph.ts';

const address = serviceAddress('PAPERLESS', 'Paperless', 'Paperless-ngx');

export const paperless = defineSource({
  name: 'paperless',
  label: 'Paperless',
  about: 'your scanned documents: bills, letters, receipts and contracts',
  heading: 'YOUR DOCUMENTS',
  setup: 'Set PAPERLESS_URL and PAPERLESS_TOKEN.',
  private: true,
  examples,
  entities: ['Document'],
  settings: {
    ...address.settings,
    PAPERLESS_TOKEN: tokenSetting("The API token from a user's profile. Whoever may ask can read what that user can."),
  },
  connect({ settings, http, clock }) {
    const [at, token] = [address.read(settings), settings.PAPERLESS_TOKEN];
    return at && token ? new Paperless(http, clock, at, token) : undefined;
  },
  answer: (client, context) => withOwnStatus('Paperless', paperlessAnswers(client, context)),
  subgraph: paperlessSubgraph,
});
