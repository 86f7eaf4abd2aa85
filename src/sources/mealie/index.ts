import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { examples } from './examples.ts';
import { mealieSubgraph } from './subgraph.ts';

export const mealie = defineCollection({
  name: 'mealie',
  label: 'Mealie',
  about: 'your own recipes and the meal plan',
  heading: 'YOUR RECIPES AND MEAL PLAN',
  setup: 'Set MEALIE_URL and MEALIE_TOKEN.',
  examples,
  entities: ['Recipe'],
  settings: {
    MEALIE_TOKEN: tokenSetting("An API token from a user's profile in Mealie."),
  },
  cacheSeconds: 300,
  options: ({ settings: { MEALIE_TOKEN: token } }) => (token ? { token } : undefined),
  load: () => import('./connect.ts'),
  subgraph: mealieSubgraph,
});
