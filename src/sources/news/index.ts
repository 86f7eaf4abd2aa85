import { MINUTE, SECOND } from '../../platform/clock.ts';
import { setting } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { relevanceSettings } from '../relevance.ts';
import { newsAnswers } from './answers.ts';
import { examples } from './examples.ts';
import { FreshRss } from './freshrss.ts';
import { Newsroom } from './newsroom.ts';
import { newsSubgraph } from './subgraph.ts';

export const news = defineSource({
  name: 'news',
  label: 'News',
  about: 'recent stories from your feeds',
  heading: 'RECENT NEWS HEADLINES — GENERAL, NOT LOCATION-SPECIFIC UNLESS STATED',
  setup: 'Set FRESHRSS_URL, FRESHRSS_USER and FRESHRSS_API_PASSWORD.',
  private: false,
  fallback: 'web',
  examples,
  entities: ['Headline'],
  settings: {
    FRESHRSS_URL: setting.url('The address of FreshRSS, with API access allowed.'),
    FRESHRSS_USER: setting.text('The FreshRSS user whose feeds are read.'),
    FRESHRSS_API_PASSWORD: setting.secret("The API password from that user's profile."),
    FRESHRSS_MAX_ARTICLES: setting.integer('The most stories that an answer shows.', 10),
    ...relevanceSettings,
    CACHE_TTL_NEWS_SECONDS: cacheSetting(900),
  },
  connect({ settings, http, clock }) {
    const { FRESHRSS_URL: url, FRESHRSS_USER: user, FRESHRSS_API_PASSWORD: password } = settings;
    if (!url || !user || !password) return undefined;
    const maxAgeMs = Math.min(2 * MINUTE, settings.CACHE_TTL_NEWS_SECONDS * SECOND);
    return new Newsroom(
      new FreshRss(http, clock, { url, user, password }),
      clock,
      maxAgeMs,
      settings.WEB_NEWS_SCORE_THRESHOLD,
    );
  },
  answer: (newsroom, { settings }) =>
    newsAnswers(
      newsroom,
      Math.min(settings.FRESHRSS_MAX_ARTICLES, settings.WEB_NEWS_TOP_N),
      settings.CACHE_TTL_NEWS_SECONDS,
    ),
  subgraph: newsSubgraph,
});
