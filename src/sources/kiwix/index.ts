import { llm } from '../../platform/llm/index.ts';
import { Backend } from '../../platform/network/backend.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { libraryAnswers } from './answers.ts';
import { KiwixClient } from './client.ts';
import { examples } from './examples.ts';
import { PassageSearch } from './passage-search.ts';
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
  settings: { ...kiwixSettings, CACHE_TTL_KIWIX_SECONDS: cacheSetting(86400) },
  connect({ settings: { KIWIX_URL: url, KIWIX_PUBLIC_URL: publicUrl }, http, clock }) {
    if (!url) return undefined;
    return new KiwixClient(new Backend(http, { label: 'Kiwix', urlSetting: 'KIWIX_URL', url, publicUrl }), clock);
  },
  answer: (client, { settings, use, clock }) =>
    libraryAnswers(client, new PassageSearch(client, use(llm), clock, settings), settings.CACHE_TTL_KIWIX_SECONDS),
  subgraph: kiwixSubgraph,
});
