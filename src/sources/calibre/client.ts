import * as z from 'zod';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Backend, type BackendOptions } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { orNull } from '../../platform/network/schemas.ts';
import { Problem } from '../../platform/problem.ts';
import { htmlToText } from '../../platform/text/html.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import {
  countedSlice,
  firstOf,
  type Item,
  instant,
  listOrEmpty,
  textOrEmpty,
  type Window,
} from '../shared/collection-model.ts';
import { searchRoots } from '../shared/titles.ts';
import { authorizer, type Login } from './authorization.ts';

export interface Ebook extends Item {
  authors: string[];
  series: string | null;
  seriesIndex: number | null;
  tags: string[];
  year: number | null;
  stars: number | null;
  summary: string;
  formats: string[];
}

export interface BookFilter {
  /** Each word must be in the title, an author, the series or a tag. */
  words?: string;
  exactTitle?: string;
  title?: string;
  author?: string;
  series?: string;
  tag?: string;
  order?: 'title' | 'series' | 'timestamp';
}

const strings = listOrEmpty(z.array(z.string()));
const bookSchema = z.object({
  title: z.string(),
  authors: strings,
  series: orNull(z.string()),
  series_index: orNull(z.number()),
  tags: strings,
  pubdate: textOrEmpty,
  timestamp: instant,
  rating: orNull(z.number()),
  comments: textOrEmpty,
  formats: strings,
});
const booksSchema = z.record(z.string(), bookSchema.nullable());
const searchSchema = z.object({ total_num: z.number(), book_ids: z.array(z.number()) });
const librariesSchema = z.object({ library_map: z.record(z.string(), z.string()), default_library: z.string() });

/** Every word is quoted, because a bare "and" or a bracket is syntax, and a syntax error is an HTTP 500. */
function expressionOf({ words, exactTitle, title, author, series, tag }: BookFilter): string {
  const within = (fields: string[], text = '') => {
    const roots = searchRoots(text);
    // An empty expression would list the whole library.
    if (text && roots.length === 0) return ['id:0'];
    return roots.map((root) => `(${fields.map((field) => `${field}:"${root}"`).join(' or ')})`);
  };
  return [
    ...within(['title', 'authors', 'series', 'tags'], words),
    ...within(['title'], title),
    ...within(['authors'], author),
    ...within(['series'], series),
    ...within(['tags'], tag),
    ...(exactTitle ? [`title:"=${exactTitle.replace(/["\\]/g, '')}"`] : []),
  ].join(' and ');
}

export class Calibre {
  private readonly backend: Backend;
  private readonly libraryId: ReplyCache<string>;
  private authorize?: (target: string) => string;

  constructor(
    http: HttpClient,
    clock: Clock,
    address: BackendOptions,
    private readonly login?: Login,
    private readonly libraryName?: string,
  ) {
    this.libraryId = new ReplyCache(clock, 10 * MINUTE);
    const fix = "Set CALIBRE_URL to Calibre's own content server. Calibre-Web is a different program.";
    this.backend = new Backend(http, {
      ...address,
      credentials: 'CALIBRE_USERNAME and CALIBRE_PASSWORD',
      explain: ({ status }) =>
        status === 404
          ? new Problem('MISCONFIGURED', 'Calibre has no such library or route (HTTP 404).', fix)
          : undefined,
    });
  }

  async probe(signal: AbortSignal) {
    this.forget();
    const { total = 0 } = await this.books({}, firstOf(1), signal);
    return { library: await this.library(signal), books: total };
  }

  async books(filter: BookFilter, window: Window, signal?: AbortSignal) {
    const { order: sort = 'title' } = filter;
    const path = `/ajax/search/${encodeURIComponent(await this.library(signal))}`;
    const paging = { num: String(window.size), offset: String(window.offset) };
    const query = { query: expressionOf(filter), sort, sort_order: sort === 'timestamp' ? 'desc' : 'asc', ...paging };
    const { book_ids, total_num } = await this.get(path, query, searchSchema, signal);
    return countedSlice(await this.byIds(book_ids.map(String), signal), total_num, window);
  }

  /** In the order asked. */
  async byIds(asked: string[], signal?: AbortSignal): Promise<Ebook[]> {
    const ids = asked.filter((id) => /^\d+$/.test(id));
    if (ids.length === 0) return [];
    const library = await this.library(signal);
    const query = { ids: ids.join(','), category_urls: 'false' };
    const books = await this.get(`/ajax/books/${encodeURIComponent(library)}`, query, booksSchema, signal);
    return ids.flatMap((id) => (books[id] ? [this.toEbook(id, books[id], library)] : []));
  }

  forget(): void {
    this.libraryId.clear();
  }

  private async library(signal?: AbortSignal): Promise<string> {
    const load = async (shared: AbortSignal) => {
      const { library_map, default_library } = await this.get('/ajax/library-info', {}, librariesSchema, shared);
      const wanted = this.libraryName?.toLowerCase();
      if (!wanted) return default_library;
      const found = Object.entries(library_map).find((names) => names.some((name) => name.toLowerCase() === wanted));
      if (found) return found[0];
      const fix = `Set CALIBRE_LIBRARY to one of its libraries: ${listOf(Object.values(library_map))}.`;
      throw new Problem('MISCONFIGURED', `Calibre has no library called "${this.libraryName}".`, fix);
    };
    return (await this.libraryId.get('', signal, load)).value;
  }

  /** Credentials wait for a challenge, because Calibre refuses the wrong scheme, and its Digest nonces expire. */
  private async get<T>(route: string, query: Record<string, string>, schema: z.ZodType<T>, signal?: AbortSignal) {
    const path = `${route}?${new URLSearchParams(query)}`.replace(/\?$/, '');
    const { pathname, search } = new URL(this.backend.options.url + path);
    const send = (allow: number[]) => {
      const headers = this.authorize && { authorization: this.authorize(pathname + search) };
      return this.backend.send(path, { headers, signal, allow });
    };
    const reply = await send(this.login ? (this.authorize ? [400, 401] : [401]) : []);
    if (reply.status < 300 || !this.login) return this.backend.parse(reply, schema);
    // A 400 means that the server changed its scheme, so retry without credentials to get the new challenge.
    const refusal = reply.status === 400 ? await this.backend.send(path, { signal, allow: [401] }) : reply;
    this.authorize = authorizer(refusal.headers['www-authenticate'] ?? '', this.login);
    return this.backend.parse(await send([]), schema);
  }

  private toEbook(id: string, book: z.infer<typeof bookSchema>, library: string): Ebook {
    // An unset date is "None", or the year 101.
    const year = Number(book.pubdate.slice(0, 4));
    return {
      id,
      title: book.title,
      url: `${this.backend.publicUrl}/#book_id=${id}&library_id=${encodeURIComponent(library)}&panel=book_details`,
      addedAt: book.timestamp,
      authors: book.authors.filter((author) => author !== 'Unknown'),
      series: book.series,
      seriesIndex: book.series ? book.series_index : null,
      tags: book.tags,
      year: year > 101 ? year : null,
      stars: book.rating || null,
      summary: htmlToText(book.comments, 2000),
      formats: book.formats.map((format) => format.toUpperCase()),
    };
  }
}
