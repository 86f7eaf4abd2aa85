import { decodeHTML } from 'entities';
import { pacer } from '../../platform/pacing.ts';
import { collapseSpace, escapeHtml, htmlToText } from '../../platform/text/html.ts';
import { readDate } from './decoding.ts';
import { summaryOf } from './model.ts';

const BATCH_CHARS = 40_000;
const MOST_ENTRIES = 500;
const BOUNDARY = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)|(<(?:item|entry)[\s>])|(<\/(?:item|entry)>)/g;

export interface Entry {
  id?: string;
  title: string;
  summary: string;
  link?: string;
  publishedAt?: number;
}

export interface ParsedFeed {
  title: string;
  entries: Entry[];
}

type Parsed = ReturnType<typeof import('feedsmith').parseFeed>;

/** RSS does not say whether a title is text or markup. "Vec<T>" is text; a closing tag gives markup away. */
const plain = (title = '') => (/<\/\w+>/.test(title) ? htmlToText(title) : collapseSpace(decodeHTML(title)));

const entry = (id: string | undefined, title: string, html = '', link?: string, date?: unknown): Entry => ({
  id,
  title,
  summary: summaryOf(html),
  link,
  publishedAt: readDate(String(date ?? '')),
});

function adapt({ format, feed }: Parsed): ParsedFeed {
  if (format === 'json') {
    const entries = feed.items
      ?.slice(0, MOST_ENTRIES)
      .map((item) =>
        entry(
          item.id,
          collapseSpace(item.title ?? ''),
          item.content_html ?? escapeHtml(item.content_text ?? item.summary ?? ''),
          item.url,
          item.date_published ?? item.date_modified,
        ),
      );
    return { title: plain(feed.title), entries: entries ?? [] };
  }
  if (format === 'atom') {
    const entries = feed.entries?.map((item) => {
      const link = item.links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href;
      return entry(
        item.id,
        plain(item.title?.value),
        (item.summary ?? item.content)?.value,
        link,
        item.published ?? item.updated,
      );
    });
    return { title: plain(feed.title?.value), entries: entries ?? [] };
  }
  const entries = feed.items?.map((item) => {
    const [id, date] = ['guid' in item ? item.guid?.value : undefined, 'pubDate' in item ? item.pubDate : undefined];
    const link = item.link ?? (id?.startsWith('http') ? id : undefined);
    return entry(id, plain(item.title), item.description ?? item.content?.encoded, link, date ?? item.dc?.dates?.[0]);
  });
  return { title: plain(feed.title), entries: entries ?? [] };
}

/** A long XML feed as several short ones, since parsing megabytes at once would hold up every other request. */
function inBatches(text: string): string[] {
  if (text.length < BATCH_CHARS || !text.startsWith('<')) return [text];
  const marks = [...text.matchAll(BOUNDARY)];
  const start = marks.find(([, opens]) => opens)?.index;
  const ends = marks.flatMap(({ 2: closes, index }) => (closes ? index + closes.length : []));
  if (start === undefined || ends.length === 0) return [text];
  const [head, tail] = [text.slice(0, start), text.slice(ends.at(-1))];
  const batches = [];
  let from = start;
  for (const end of ends.slice(0, MOST_ENTRIES)) {
    if (end - from < BATCH_CHARS && end !== ends[Math.min(ends.length, MOST_ENTRIES) - 1]) continue;
    batches.push(head + text.slice(from, end) + tail);
    from = end;
  }
  return batches;
}

/** RSS, Atom or JSON Feed. Nothing if the text is none of them. */
export async function readFeed(text: string): Promise<ParsedFeed | undefined> {
  const { parseFeed } = await import('feedsmith');
  const pause = pacer();
  const parts: ParsedFeed[] = [];
  for (const batch of inBatches(text)) {
    try {
      parts.push(adapt(parseFeed(batch)));
    } catch {
      return undefined;
    }
    await pause();
  }
  return { title: parts[0]?.title ?? '', entries: parts.flatMap(({ entries }) => entries) };
}
