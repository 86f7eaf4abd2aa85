import { setImmediate } from 'node:timers/promises';
import { decodeHTML } from 'entities';
import { z } from 'zod';
import { pacer } from '../../platform/pacing.ts';
import { collapseSpace, escapeHtml, htmlToText } from '../../platform/text/html.ts';
import { decodedPieces, readDate } from './decoding.ts';
import { type Fields, MOST_ENTRIES, readXmlFeed } from './feed-xml.ts';
import { MOST_HTML_CHARS, summaryOf } from './model.ts';

const MOST_STORIES = 100;
const MOST_TITLE_CHARS = 2000;
/** JSON cannot be parsed in slices, so a larger feed would hold up every other request. */
const MOST_JSON_BYTES = 2 * 1024 * 1024;

export interface Entry {
  id?: string;
  title: string;
  summary: string;
  link?: string;
  publishedAt?: number;
}

/** A feed before its text is cleaned, which is left to the stories that are kept. */
interface RawFeed {
  title?: string;
  entries: Array<{ id?: string; link?: string; date?: string; title(): string; html(): string }>;
}

/** RSS does not say whether a title is text or markup. "Vec<T>" is text; a closing tag gives markup away. */
function plain(written = ''): string {
  const title = written.slice(0, MOST_TITLE_CHARS);
  return /<\/\w+>/.test(title) ? htmlToText(title) : collapseSpace(decodeHTML(title));
}

function xmlEntry(fields: Fields): RawFeed['entries'][number] {
  const first = (...names: string[]) => names.map((name) => fields.get(name)).find(Boolean);
  const guid = fields.get('guid');
  return {
    id: guid ?? fields.get('id'),
    link: first('link', 'atom:link') ?? (guid?.startsWith('http') ? guid : undefined),
    date: first('pubdate', 'published', 'issued', 'dc:date', 'updated', 'atom:updated', 'modified'),
    title: () => plain(first('title', 'dc:title')),
    html: () => first('description', 'summary', 'content:encoded', 'content') ?? '',
  };
}

const text = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);
const jsonFeedSchema = z.object({
  version: z.string().includes('jsonfeed'),
  title: text,
  items: z.custom<unknown[]>(Array.isArray),
});

function readJsonFeed(json: string): RawFeed | undefined {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    return undefined;
  }
  const feed = jsonFeedSchema.safeParse(data).data;
  const entries = feed?.items.slice(0, MOST_ENTRIES).map((item) => {
    const field = (name: string) => text.parse(Object(item)[name])?.slice(0, MOST_HTML_CHARS);
    return {
      id: field('id'),
      link: field('url'),
      date: field('date_published') ?? field('date_modified'),
      title: () => collapseSpace(field('title') ?? ''),
      html: () => field('content_html') ?? escapeHtml(field('content_text') ?? field('summary') ?? ''),
    };
  });
  return entries && { title: feed?.title, entries };
}

async function readRaw(bytes: Buffer, contentType?: string): Promise<RawFeed | string | undefined> {
  const [opening = ''] = decodedPieces(bytes, contentType);
  if (!opening.trimStart().startsWith('{')) {
    const feed = await readXmlFeed(decodedPieces(bytes, contentType));
    return feed && { title: feed.channel.get('title'), entries: feed.entries.map(xmlEntry) };
  }
  if (bytes.length > MOST_JSON_BYTES) return 'it is JSON of over 2 MiB';
  const json = [...decodedPieces(bytes, contentType)].join('');
  await setImmediate();
  return readJsonFeed(json);
}

/** The newest stories of RSS, Atom or JSON Feed, or else why it cannot be read. */
export async function readFeed(bytes: Buffer, contentType?: string) {
  const feed = (await readRaw(bytes, contentType)) ?? 'it is not RSS, Atom or JSON Feed';
  if (typeof feed === 'string') return feed;
  await setImmediate();
  const pause = pacer();
  const dated = [];
  for (const entry of feed.entries) {
    dated.push({ ...entry, publishedAt: readDate(entry.date ?? '') });
    await pause();
  }
  dated.sort((a, b) => (b.publishedAt ?? Number.MAX_VALUE) - (a.publishedAt ?? Number.MAX_VALUE));
  const entries: Entry[] = [];
  for (const { id, link, publishedAt, title, html } of dated.slice(0, MOST_STORIES)) {
    entries.push({ id, link, publishedAt, title: title(), summary: summaryOf(html()) });
    await pause();
  }
  return { title: plain(feed.title), entries: entries.filter(({ title, summary }) => title || summary) };
}
