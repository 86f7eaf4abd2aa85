import { defineModule } from '../platform/module.ts';
import { sourceSet } from '../sources/source-set.ts';
import { Attention } from './attention.ts';
import { attentionSubgraph } from './subgraph.ts';

export const attention = defineModule({
  name: 'attention',
  start: ({ use }) => new Attention(use(sourceSet)),
  subgraph: attentionSubgraph,
});
