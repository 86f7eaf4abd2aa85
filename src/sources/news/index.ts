import { MINUTE, SECOND } from '../../platform/clock.ts';
import { setting } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { relevanceSettings } from '../relevance.ts';
import { newsAnswers } from './answers.ts';
import { examples } from './examples.ts';
import { Feed } from './feed.ts';
import { FreshRss } from './freshrss.ts';
import { RecentStories } from './recent-stories.ts';
import { newsSubgraph } from './subgraph.ts';
import { CombinedReader, feedAddress, opmlReader, parseSubscriptions } from './subscriptions.ts';

export const news = defineSource({
  name: 'news',
  label: 'News',
  about: 'recent stories from your feeds',
  heading: 'RECENT NEWS HEADLINES — GENERAL, NOT LOCATION-SPECIFIC UNLESS STATED',
  setup: 'Set FRESHRSS_URL, FRESHRSS_USER and FRESHRSS_API_PASSWORD, or NEWS_FEEDS.',
  private: false,
  fallback: 'web',
  examples,
  changes: { place: 5, minutesWhenOff: 60, onlyKind: 'HEADLINE' },
  entities: ['Headline'],
  settings: {
    FRESHRSS_URL: setting.url('The address of FreshRSS, with API access allowed.'),
    FRESHRSS_USER: setting.text('The FreshRSS user whose feeds are read.'),
    FRESHRSS_API_PASSWORD: setting.secret("The API password from that user's profile."),
    NEWS_FEEDS: {
      ...setting.custom<string[], string[]>(
        'Feeds to read directly: their addresses, or the path of an OPML file, separated by commas.',
        [],
        parseSubscriptions,
      ),
      secret: true,
    },
    FRESHRSS_MAX_ARTICLES: setting.integer('The most stories that an answer shows.', 10),
    ...relevanceSettings,
    CACHE_TTL_NEWS_SECONDS: cacheSetting(900),
  },
  connect({ settings, http, clock }) {
    const { FRESHRSS_URL: url, FRESHRSS_USER: user, FRESHRSS_API_PASSWORD: password } = settings;
    const feedAt = (address: string, name?: string) => new Feed(http, clock, address, name);
    const readers = settings.NEWS_FEEDS.map((entry) => {
      const address = feedAddress(entry);
      return address ? feedAt(address) : opmlReader(entry, feedAt);
    });
    if (url && user && password) readers.unshift(new FreshRss(http, clock, { url, user, password }));
    if (readers.length === 0) return undefined;
    const maxAgeMs = Math.min(2 * MINUTE, settings.CACHE_TTL_NEWS_SECONDS * SECOND);
    return new RecentStories(
      new CombinedReader(async () => readers),
      clock,
      maxAgeMs,
      settings.WEB_NEWS_SCORE_THRESHOLD,
    );
  },
  answer: (recentStories, { settings, locale, clock }) =>
    newsAnswers(
      recentStories,
      { locale, clock },
      Math.min(settings.FRESHRSS_MAX_ARTICLES, settings.WEB_NEWS_TOP_N),
      settings.CACHE_TTL_NEWS_SECONDS,
    ),
  subgraph: newsSubgraph,
});
