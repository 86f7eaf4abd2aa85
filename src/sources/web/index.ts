import { SECOND } from '../../platform/clock.ts';
import { setting } from '../../platform/config/setting.ts';
import { llm } from '../../platform/llm/index.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { relevanceSettings } from '../relevance.ts';
import { webAnswers } from './answers.ts';
import { SearxngClient } from './client.ts';
import { examples } from './examples.ts';
import { WebSearch } from './search.ts';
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
  settings: {
    SEARXNG_URL: setting.url('The address of SearXNG, which must have json in search.formats.'),
    SEARXNG_REQUEST_TIMEOUT_SECONDS: setting.number(
      "The longest wait for one search, within the answer's deadline.",
      25,
      { min: 0.1, max: 600 },
    ),
    SEARXNG_THREAD_POOL_SIZE: setting.ignored('requests need no threads.'),
    QUERY_EXPANSION_MIN_WORDS: setting.integer(
      'With an LLM, a search of this many words is also made in other words.',
      3,
    ),
    WEB_NEWS_RAW_RESULT_BUDGET: setting.integer('How many web results are scored.', 25),
    ...relevanceSettings,
    CACHE_TTL_WEB_SECONDS: cacheSetting(3600),
  },
  connect({ settings, http, use }) {
    if (!settings.SEARXNG_URL) return undefined;
    const timeoutMs = settings.SEARXNG_REQUEST_TIMEOUT_SECONDS * SECOND;
    return new WebSearch(new SearxngClient(http, settings.SEARXNG_URL, timeoutMs), use(llm), settings);
  },
  answer: (search, { settings }) => webAnswers(search, settings.CACHE_TTL_WEB_SECONDS),
  subgraph: webSubgraph,
});
