import { setting, type Values } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';

export const kiwixSettings = {
  KIWIX_URL: setting.url('The address of kiwix-serve.'),
  KIWIX_PUBLIC_URL: setting.url('The address that links to articles use, if people reach Kiwix by another.'),
  KIWIX_SEARCH_LIMIT: setting.integer('Hits fetched from each book.', 15),
  KIWIX_MAX_BOOKS: setting.integer('The most books that one answer quotes.', 2),
  KIWIX_ARTICLE_MAX_CHARS: setting.integer('The most characters quoted from one article.', 3000),
  KIWIX_MULTI_BOOK_FUSION_THRESHOLD_PCT: setting.number(
    'The fraction of the top score that a second book needs to be quoted too.',
    0.5,
    { max: 1 },
  ),
  CACHE_TTL_KIWIX_SECONDS: cacheSetting(86400),
};

export type KiwixSettings = Values<typeof kiwixSettings>;
