import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { webSettings } from './settings.ts';
import { webSubgraph } from './subgraph.ts';

export const web = defineSource({
  name: 'web',
  label: 'SearXNG',
  about: 'live web search',
  heading: 'LIVE WEB SEARCH RESULTS',
  setup: 'Set SEARXNG_URL.',
  private: false,
  outside: true,
  examples,
  entities: [],
  settings: webSettings,
  options: ({ settings: { SEARXNG_URL: url } }) => (url ? { url } : undefined),
  load: () => import('./connect.ts'),
  subgraph: webSubgraph,
});
