import { MINUTE, SECOND } from '../../platform/clock.ts';
import type { ModuleContext } from '../../platform/module.ts';
import { feedAddress } from './addresses.ts';
import { newsAnswers } from './answers.ts';
import { Feed } from './feed.ts';
import { FreshRss } from './freshrss.ts';
import { RecentStories } from './recent-stories.ts';
import type { NewsSettings } from './settings.ts';
import { CombinedReader, opmlReader } from './subscriptions.ts';

interface Options {
  freshRss?: { url: string; user: string; password: string };
  feeds: string[];
}

export function connect({ freshRss, feeds }: Options, { settings, http, clock }: ModuleContext<NewsSettings>) {
  const feedAt = (address: string, name?: string) => new Feed(http, clock, address, name);
  const readers = feeds.map((entry) => {
    const address = feedAddress(entry);
    return address ? feedAt(address) : opmlReader(entry, feedAt);
  });
  if (freshRss) readers.unshift(new FreshRss(http, clock, freshRss));
  const maxAgeMs = Math.min(2 * MINUTE, settings.CACHE_TTL_NEWS_SECONDS * SECOND);
  return new RecentStories(new CombinedReader(async () => readers), clock, maxAgeMs, settings.WEB_NEWS_SCORE_THRESHOLD);
}

export const answer = (recentStories: RecentStories, { settings, locale, clock }: ModuleContext<NewsSettings>) =>
  newsAnswers(
    recentStories,
    { locale, clock },
    Math.min(settings.FRESHRSS_MAX_ARTICLES, settings.WEB_NEWS_TOP_N),
    settings.CACHE_TTL_NEWS_SECONDS,
  );
