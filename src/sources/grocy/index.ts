import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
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
  options: ({ settings: { GROCY_API_KEY: key } }) => (key ? { key } : undefined),
  load: () => import('./connect.ts'),
  subgraph: grocySubgraph,
});
