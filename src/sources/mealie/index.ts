import { defineCollection, tokenSetting } from '../shared/define-collection.ts';
import { mealieAnswers } from './answers.ts';
import { Mealie } from './client.ts';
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
  connect: (address, { settings: { MEALIE_TOKEN: token }, http, clock }) =>
    token ? new Mealie(http, clock, address, token) : undefined,
  answer: mealieAnswers,
  subgraph: mealieSubgraph,
});
