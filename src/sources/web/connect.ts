import { SECOND } from '../../platform/clock.ts';
import { llm } from '../../platform/llm/index.ts';
import type { ModuleContext } from '../../platform/module.ts';
import { webAnswers } from './answers.ts';
import { SearxngClient } from './client.ts';
import { WebSearch } from './search.ts';
import type { WebSettings } from './settings.ts';

export function connect({ url }: { url: string }, { settings, http, use }: ModuleContext<WebSettings>) {
  const timeoutMs = settings.SEARXNG_REQUEST_TIMEOUT_SECONDS * SECOND;
  return new WebSearch(new SearxngClient(http, url, timeoutMs), use(llm), settings);
}

export const answer = (search: WebSearch, { settings }: ModuleContext<WebSettings>) =>
  webAnswers(search, settings.CACHE_TTL_WEB_SECONDS);
