import { decodeHTML } from 'entities';
import { collapseSpace, escapeHtml, htmlToText } from '../../../platform/text/html.ts';
import { MOST_HTML_CHARS, summaryOf } from '../model.ts';
import { readDate } from './dates.ts';
import { rawFeedOf, type Written } from './formats.ts';

const MOST_STORIES = 100;
const MOST_TITLE_CHARS = 2000;
/** RSS does not say what is text and what is markup. "Vec<T>" is text; these give markup away. */
const MARKUP = /<\/\w+>|<(?:br|hr|p|li|b|i)\s*\/?>|<\w+\s+[\w-]+=|<!--/i;

export interface Entry {
  id?: string;
  title: string;
  summary: string;
  link?: string;
  /** What a relative link is resolved against, outermost first. */
  bases: string[];
  publishedAt?: number;
}

function htmlOf({ value = '', type = '' }: Written = {}): string {
  const text = value.slice(0, MOST_HTML_CHARS);
  if (/^text$|plain/.test(type)) return escapeHtml(text);
  return /html/.test(type) || MARKUP.test(text) ? text : escapeHtml(decodeHTML(text));
}

/** Blogs mark every title as HTML, also one that holds a bare "Vec<T>". */
function titleOf({ value = '', type = '' }: Written = {}): string {
  const title = value.slice(0, MOST_TITLE_CHARS);
  return type !== 'text' && /<\/\w+>/.test(title) ? htmlToText(title) : collapseSpace(decodeHTML(title));
}

/** The newest stories of an RSS, Atom or JSON feed. Undefined if the text is not a feed. */
export function readFeed(text: string): { title: string; entries: Entry[] } | undefined {
  const feed = rawFeedOf(text);
  if (!feed) return undefined;
  const entries = feed.stories
    .map((story) => ({
      ...story,
      publishedAt: story.dates.reduce<number | undefined>(
        (at, date) => at ?? (date ? readDate(date) : undefined),
        undefined,
      ),
    }))
    .sort((a, b) => (b.publishedAt ?? 0) - (a.publishedAt ?? 0))
    .slice(0, MOST_STORIES)
    .map(({ id, link, bases = [], publishedAt, title, texts }) => ({
      id,
      link,
      bases: bases.filter((base) => base !== undefined),
      publishedAt,
      title: titleOf(title),
      summary: texts.reduce((summary, written) => summary || summaryOf(htmlOf(written)), ''),
    }));
  return { title: titleOf(feed.title), entries: entries.filter(({ title, summary }) => title || summary) };
}
