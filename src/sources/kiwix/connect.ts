import { llm } from '../../platform/llm/index.ts';
import type { ModuleContext, Platform } from '../../platform/module.ts';
import { Backend } from '../../platform/network/backend.ts';
import { libraryAnswers } from './answers.ts';
import { KiwixClient } from './client.ts';
import { PassageSearch } from './passage-search.ts';
import type { KiwixSettings } from './settings.ts';

export const connect = (address: { url: string; publicUrl?: string }, { http, clock }: Platform) =>
  new KiwixClient(new Backend(http, { label: 'Kiwix', urlSetting: 'KIWIX_URL', ...address }), clock);

export const answer = (client: KiwixClient, { settings, use, clock }: ModuleContext<KiwixSettings>) =>
  libraryAnswers(client, new PassageSearch(client, use(llm), clock, settings), settings.CACHE_TTL_KIWIX_SECONDS);
