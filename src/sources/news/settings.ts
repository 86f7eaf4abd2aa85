import { setting, type Values } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';
import { relevanceSettings } from '../relevance.ts';
import { parseSubscriptions } from './addresses.ts';

export const newsSettings = {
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
};

export type NewsSettings = Values<typeof newsSettings>;
