import { LRUCache } from 'lru-cache';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Mutex } from '../../platform/mutex.ts';
import type { Backend } from '../../platform/network/backend.ts';
import { badReply } from '../../platform/network/backend-problems.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { Problem, tooSlow } from '../../platform/problem.ts';
import { capitalised } from '../../platform/text/phrasing.ts';
import { untilAborted } from '../../platform/waiting.ts';
import type { Article, Book, LoadedArticle } from './model.ts';
import { readPage } from './page.ts';
import { type Catalog, type Listed, pathInBook, readCatalog, readSearch, suggestionsSchema } from './replies.ts';

const NO_TEXT_SEARCH = /Fulltext search unavailable|different languages/;
const MAX_REDIRECTS = 3;
/** Counted in the pages' own text. With their indexes they take about ten times as much. */
const KEPT_CHARS = 1_000_000;
const encodePath = (path: string) => path.toWellFormed().split('/').map(encodeURIComponent).join('/');
// Dot segments would step out of the book once the path is part of an address.
const leavesBook = (path: string) => /(^|\/)\.\.?(\/|$)/.test(path);
// libkiwix 11 echoes backslashes and control characters into invalid JSON.
const plainTerm = (term: string) => term.replace(/[\\\p{Cc}]+/gu, ' ').trim();
const titleCased = (term: string) => term.replace(/\S+/g, capitalised);

/** kiwix-serve, from libkiwix 11 to 14. One book a request, since a group fails on mixed languages. */
export class KiwixClient {
  private readonly catalog: ReplyCache<Catalog>;
  /** Books that the server cannot search by full text: those with no index and, on libkiwix 14, multilingual ones. */
  private readonly titlesOnly = new Set<string>();
  private readonly tried = new Set<string>();
  private readonly lookUps = new Mutex();
  /** A book's name changes with its content, so its pages do not go stale. */
  private readonly pages = new LRUCache<string, LoadedArticle>({
    max: 64,
    maxSize: KEPT_CHARS,
    ttl: 10 * MINUTE,
    sizeCalculation: ({ paragraphs, facts }) =>
      [...paragraphs.map(({ text }) => text), ...facts.map(({ value }) => value)].reduce(
        (chars, text) => chars + text.length,
        1000,
      ),
  });

  constructor(
    private readonly backend: Backend,
    clock: Clock,
  ) {
    this.catalog = new ReplyCache(clock, 10 * MINUTE);
  }

  async books(signal?: AbortSignal): Promise<Book[]> {
    // A server that is still loading its library lists nothing, so an empty catalog is never kept.
    if (this.knownBooks().length === 0) return this.refresh(signal);
    await this.catalog.get('catalog', signal, (shared) => this.fetchCatalog(shared));
    return this.knownBooks();
  }

  async refresh(signal?: AbortSignal): Promise<Book[]> {
    await this.catalog.refresh('catalog', signal, (shared) => this.fetchCatalog(shared));
    return this.knownBooks();
  }

  /** The catalog as last seen, without asking. */
  knownBooks(): Book[] {
    return this.catalog.last('catalog')?.value.books.map((book) => ({ ...book, url: this.linkTo(book.id, '') })) ?? [];
  }

  /** Pages that hold every word. A book that cannot be searched by text is searched by title. */
  async search(bookId: string, words: string, limit: number, signal?: AbortSignal): Promise<Article[]> {
    const pattern = plainTerm(words);
    if (!pattern || limit === 0) return [];
    if (!this.titlesOnly.has(bookId)) {
      const query = { 'books.name': bookId, pattern, format: 'xml', pageLength: limit };
      const { status, body } = await this.backend.send('/search', { query, signal, allow: [400, 404] });
      const xml = body.toString();
      if (status === 200) {
        const listed = readSearch(xml, bookId);
        if (!listed) throw badReply(this.backend.options, 'not a result list');
        return listed.map((page) => this.articleOf(bookId, page));
      }
      if (NO_TEXT_SEARCH.test(xml)) this.titlesOnly.add(bookId);
    }
    return this.titles(bookId, pattern, limit, signal);
  }

  /** Pages whose titles match. Unlike a search, this puts an exact title first. */
  async titles(bookId: string, title: string, limit: number, signal?: AbortSignal): Promise<Article[]> {
    const term = plainTerm(title);
    // Old books match only a case-sensitive prefix.
    const spellings = this.titlesOnly.has(bookId) ? [term, titleCased(term), capitalised(term)] : [term];
    for (const spelling of new Set(term ? spellings : [])) {
      const query = { content: bookId, term: spelling, count: limit };
      const reply = await this.inTurn(bookId, signal, () => this.backend.send('/suggest', { query, allow: [404] }));
      if (reply.status === 404) throw await this.missingBook(bookId, signal);
      const listed = this.backend.parse(reply, suggestionsSchema).slice(0, limit);
      if (listed.length > 0) return listed.map((page) => this.articleOf(bookId, page));
    }
    return [];
  }

  /** Loads a page, following the book's own redirects. Undefined if there is no such page. */
  async article(bookId: string, path: string, signal?: AbortSignal, hops = 0): Promise<LoadedArticle | undefined> {
    if (leavesBook(`${bookId}/${path}`) || hops > MAX_REDIRECTS) return undefined;
    const kept = this.pages.get(`${bookId}/${path}`);
    if (kept) return kept;
    const address = `/raw/${encodeURIComponent(bookId)}/content/${encodePath(path)}`;
    const { status, headers, body } = await this.backend.send(address, { signal, allow: [302, 404] });
    if (status === 404) return undefined;
    if (status === 302) {
      // The redirect points outside /raw, so its target is requested separately.
      const target = pathInBook(headers.location ?? '', bookId);
      return target ? this.article(bookId, target, signal, hops + 1) : undefined;
    }
    if (!/html|text/.test(headers['content-type'] ?? 'html')) return undefined;
    const page = await readPage(body);
    const title = page.title || path;
    const article = { ...page, ...this.articleOf(bookId, { path, title, excerpt: page.paragraphs[0]?.text ?? '' }) };
    this.pages.set(article.id, article);
    return article;
  }

  forget(): void {
    this.pages.clear();
  }

  /**
   * Two title look-ups at once in one book can crash kiwix-serve, so each waits for the last, even an abandoned one.
   */
  private inTurn<T>(bookId: string, signal: AbortSignal | undefined, lookUp: () => Promise<T>): Promise<T> {
    const late = () => Promise.reject(tooSlow(this.backend.options.label));
    const turn = this.lookUps.run(() => (signal?.aborted ? late() : lookUp()), bookId);
    return untilAborted(turn, signal).catch((error) => (signal?.aborted ? late() : Promise.reject(error)));
  }

  private get modern(): boolean {
    return this.catalog.last('catalog')?.value.modern ?? true;
  }

  private linkTo(bookId: string, path: string): string {
    return `${this.backend.publicUrl}${this.modern ? '/content' : ''}/${encodeURIComponent(bookId)}/${encodePath(path)}`;
  }

  private articleOf(bookId: string, listed: Listed): Article {
    return { ...listed, id: `${bookId}/${listed.path}`, bookId, url: this.linkTo(bookId, listed.path) };
  }

  private async fetchCatalog(signal: AbortSignal): Promise<Catalog> {
    const reply = await this.backend.send('/catalog/v2/entries', { query: { count: -1 }, signal });
    const catalog = readCatalog(reply.body.toString());
    if (!catalog) throw badReply(this.backend.options, 'not a catalog');
    if (!catalog.modern) await this.findUnindexed(catalog.unindexed, signal);
    return catalog;
  }

  /** A search of a book with no index can crash libkiwix 11 while others run, so each is tried alone, once. */
  private async findUnindexed(bookIds: string[], signal: AbortSignal): Promise<void> {
    for (const bookId of bookIds.filter((id) => !this.tried.has(id))) {
      this.tried.add(bookId);
      const query = { 'books.name': bookId, pattern: 'index', format: 'xml', pageLength: 1 };
      // The catalog stands even if this fails; a question that reaches the book reports the failure.
      const reply = await this.backend.send('/search', { query, signal, allow: [400, 404] }).catch(() => undefined);
      if (NO_TEXT_SEARCH.test(reply?.body.toString() ?? '')) this.titlesOnly.add(bookId);
    }
  }

  /** A book's name changes with each update of its file, so the catalog is read again for the next question. */
  private async missingBook(bookId: string, signal?: AbortSignal): Promise<Problem> {
    await this.refresh(signal);
    return new Problem(
      'BACKEND_ERROR',
      `Kiwix does not serve the book ${bookId}.`,
      'Its catalog was reloaded; ask again.',
    );
  }
}
