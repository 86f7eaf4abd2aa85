import { setting, type Values } from '../platform/config/setting.ts';

export const searchSettings = {
  FUSION_TIMEOUT_SECONDS: setting.number("The deadline of any answer. Home Assistant's MCP client gets 8 at most.", 8, {
    min: 0.01,
    max: 120,
  }),
  FUSION_MAX_SOURCES: setting.integer('The most sources that one fusion asks.', 4),
  FUSION_MAX_CHARS_PER_SOURCE: setting.integer('The most characters in each section of a fused answer.', 1500),
  FUSION_THREAD_POOL_SIZE: setting.ignored('requests need no threads.'),
  CACHE_MAX_SIZE: setting.integer('The most answers that the cache holds.', 500, { min: 0 }),
  CACHE_TTL_FUSION_SECONDS: setting.integer('The oldest that a cached section of a fused answer may be.', 1800, {
    min: 0,
  }),
  QUERY_LOG_MAX_ROWS: setting.integer(
    'The most questions that the query log keeps. 0 empties it, and keeps every question off the disk.',
    100_000,
    {
      min: 0,
    },
  ),
};

export type SearchSettings = Values<typeof searchSettings>;
