import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { kiwixSettings } from './settings.ts';
import { kiwixSubgraph } from './subgraph.ts';

export const kiwix = defineSource({
  name: 'kiwix',
  label: 'Kiwix',
  about: 'offline encyclopedia and how-tos',
  heading: 'ENCYCLOPEDIC KNOWLEDGE — UNRELATED TO OTHER SECTIONS BELOW',
  setup: 'Set KIWIX_URL.',
  private: false,
  fallback: 'web',
  examples,
  entities: ['Article'],
  settings: kiwixSettings,
  options: ({ settings: { KIWIX_URL: url, KIWIX_PUBLIC_URL: publicUrl } }) => (url ? { url, publicUrl } : undefined),
  load: () => import('./connect.ts'),
  subgraph: kiwixSubgraph,
});
