import { DAY } from '../../platform/clock.ts';
import type { Problem } from '../../platform/problem.ts';
import { htmlToText } from '../../platform/text/html.ts';
import { cut } from '../../platform/text/phrasing.ts';

/** A newly added feed brings its archive along, and that is not news. */
export const NEWS_FOR_MS = 3 * DAY;

const SUMMARY_CHARS = 1200;
/** A story's opening lies within this much of its markup. */
export const MOST_HTML_CHARS = 32_000;

/** What an author has struck out is no longer said. */
const STRUCK = /<(s|del|strike)(?:\s[^<>]*)?>.*?<\/\1>/gis;

export const summaryOf = (html: string) =>
  cut(htmlToText(html.slice(0, MOST_HTML_CHARS).replace(STRUCK, ''), 2 * SUMMARY_CHARS), SUMMARY_CHARS, '…');

export interface Headline {
  id: string;
  title: string;
  /** The opening of the story, without markup. */
  summary: string;
  feed: string;
  url: string | null;
  publishedAt: number;
  /** The feed gave no date, so `publishedAt` is when it was first seen. */
  undated?: boolean;
  /** The owner's categories and labels for it. Only FreshRSS has these, and knows what was read. */
  categories?: string[];
  read?: boolean;
}

/** When a story counts as published, for its order and its age. An undated one is older than any other. */
export const datedAt = ({ undated, publishedAt }: Headline) => (undated ? 0 : publishedAt);

export interface FetchedHeadlines {
  headlines: Headline[];
  /** Why some feeds are missing from it. */
  shortfall?: Problem;
}

/** Where headlines come from. */
export interface NewsReader {
  /** The last several hundred stories, in any order. */
  fetchHeadlines(signal: AbortSignal): Promise<FetchedHeadlines>;
  /** Resolves to a Problem if only some feeds could be read. */
  probe(signal: AbortSignal): Promise<Problem | undefined>;
}
