import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { grocyAnswers } from './answers.ts';
import { Grocy } from './client.ts';
import { examples } from './examples.ts';
import { grocySubgraph } from './subgraph.ts';

export const grocy = defineCollection({
  name: 'grocy',
  label: 'Grocy',
  service: 'Grocy, without /api',
  about: 'the food in stock, what expires soon, and the shopping list',
  heading: 'YOUR PANTRY AND SHOPPING LIST',
  setup: 'Set GROCY_URL and GROCY_API_KEY.',
  examples,
  entities: ['PantryItem'],
  settings: { GROCY_API_KEY: tokenSetting('A key from Manage API keys in Grocy.') },
  connect: (address, { settings: { GROCY_API_KEY: key }, http }) => (key ? new Grocy(http, address, key) : undefined),
  answer: grocyAnswers,
  subgraph: grocySubgraph,
});
