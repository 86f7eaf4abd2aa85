import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { serviceAddress, tokenSetting } from '../shared/collection-settings.ts';
import { withOwnStatus } from '../shared/own-status.ts';
import { mealieAnswers } from './answers.ts';
import { Mealie } from './client.ts';
import { examples } from './examples.ts';
import { mealieSubgraph } from './subgraph.ts';

const address = serviceAddress('MEALIE', 'Mealie');

export const mealie = defineSource({
  name: 'mealie',
  label: 'Mealie',
  about: 'your own recipes and the meal plan',
  heading: 'YOUR RECIPES AND MEAL PLAN',
  setup: 'Set MEALIE_URL and MEALIE_TOKEN.',
  private: true,
  examples,
  entities: ['Recipe'],
  settings: {
    ...address.settings,
    MEALIE_TOKEN: tokenSetting("An API token from a user's profile in Mealie."),
    CACHE_TTL_MEALIE_SECONDS: cacheSetting(300),
  },
  connect({ settings, http, clock }) {
    const [at, token] = [address.read(settings), settings.MEALIE_TOKEN];
    return at && token ? new Mealie(http, clock, at, token) : undefined;
  },
  answer: (client, context) =>
    withOwnStatus('Mealie', mealieAnswers(client, context, context.settings.CACHE_TTL_MEALIE_SECONDS)),
  subgraph: mealieSubgraph,
});
