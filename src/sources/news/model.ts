import type { Problem } from '../../platform/problem.ts';
import { htmlToText } from '../../platform/text/html.ts';
import { cut } from '../../platform/text/phrasing.ts';

const SUMMARY_CHARS = 1200;
/** A story's opening lies within this much of its markup. */
export const MOST_HTML_CHARS = 32_000;

export const summaryOf = (html: string) =>
  cut(htmlToText(html.slice(0, MOST_HTML_CHARS), 2 * SUMMARY_CHARS), SUMMARY_CHARS, '…');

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
}

export interface Edition {
  headlines: Headline[];
  /** Why some feeds are missing from it. */
  shortfall?: Problem;
}

/** Where headlines come from. */
export interface NewsReader {
  /** The last several hundred stories, in any order. */
  fetchHeadlines(signal: AbortSignal): Promise<Edition>;
  probe(signal: AbortSignal): Promise<void>;
}
