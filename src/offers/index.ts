import { memory } from '../memory/index.ts';
import { defineModule } from '../platform/module.ts';
import { watches } from '../watches/index.ts';
import { Offers } from './offers.ts';
import { offersSubgraph } from './subgraph.ts';

export const offers = defineModule({
  name: 'offers',
  start: ({ use }) => new Offers(use(memory).store, use(watches)),
  subgraph: offersSubgraph,
});
