import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { newsSettings } from './settings.ts';
import { newsSubgraph } from './subgraph.ts';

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
  settings: newsSettings,
  options({ settings }) {
    const { FRESHRSS_URL: url, FRESHRSS_USER: user, FRESHRSS_API_PASSWORD: password, NEWS_FEEDS: feeds } = settings;
    const freshRss = url && user && password ? { url, user, password } : undefined;
    return freshRss || feeds.length > 0 ? { freshRss, feeds } : undefined;
  },
  load: () => import('./connect.ts'),
  subgraph: newsSubgraph,
});
