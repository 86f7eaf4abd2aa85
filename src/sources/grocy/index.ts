import { defineSource } from '../define-source.ts';
import { serviceAddress, tokenSetting } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { grocyAnswers } from './answers.ts';
import { Grocy } from './client.ts';
import { examples } from './examples.ts';
import { grocySubgraph } from './subgraph.ts';

const address = serviceAddress('GROCY', 'Grocy', 'Grocy, without /api');

export const grocy = defineSource({
  name: 'grocy',
  label: 'Grocy',
  about: 'the food in stock, what expires soon, and the shopping list',
  heading: 'YOUR PANTRY AND SHOPPING LIST',
  setup: 'Set GROCY_URL and GROCY_API_KEY.',
  private: true,
  examples,
  entities: ['PantryItem'],
  settings: { ...address.settings, GROCY_API_KEY: tokenSetting('A key from Manage API keys in Grocy.') },
  connect({ settings, http }) {
    const [at, key] = [address.read(settings), settings.GROCY_API_KEY];
    return at && key ? new Grocy(http, at, key) : undefined;
  },
  answer: (client, context) => withOwnStatus('Grocy', grocyAnswers(client, context)),
  subgraph: grocySubgraph,
});
