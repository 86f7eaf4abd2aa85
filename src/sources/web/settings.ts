import { setting, type Values } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { relevanceSettings } from '../relevance.ts';

export const webSettings = {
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
};

export type WebSettings = Values<typeof webSettings>;
