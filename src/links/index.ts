import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { Links } from './links.ts';
import { linksSubgraph } from './subgraph.ts';

export const links = defineModule({
  name: 'links',
  start: ({ use, clock }) => new Links(use(sourceSet), clock),
  subgraph: linksSubgraph,
});
