import { setMaxListeners } from 'node:events';
import { type Problem, tooSlow, toProblem } from '../../platform/problem.ts';
import type { Question } from '../contract.ts';
import type { KiwixClient } from './client.ts';
import { rootsOf } from './lexicon.ts';
import type { Article, Book, LoadedArticle } from './model.ts';
import { aboutness } from './passages.ts';
import { exactness, type Query, type QueryTerm } from './query.ts';

/** What one question may cost, however many books there are. */
export const MOST_SEARCHES = 38;
export const MOST_LOADS = 12;
/** The share of the time that is kept back for wording what has been found. */
const RESERVE = 0.1;

const LISTING = /^(?:A\/)?(?:questions\/tagged\/|(?:tags?|users?)(?:\/|$|_page)|questions(?:_page=\d+)?$|Category:)/;
const INDEX_TITLE = /^(?:Lists?|Index|Outline) of /;

export type Lookup = { book: Book; terms: QueryTerm[]; limit: number } | { book: Book; title: string };

interface Candidate {
  article: Article;
  /** How promising its title and excerpt are. */
  promise: number;
  /** The words that searches have shown it to hold. */
  holds: Set<QueryTerm>;
  votes: number;
}

/** One question's calls to Kiwix: within a budget and a time, and with failures noted instead of thrown. */
export class BudgetedClient {
  readonly pages: LoadedArticle[] = [];
  problem?: Problem;
  private searches = 0;
  private readonly candidates = new Map<string, Candidate>();
  private readonly tried = new Set<string>();
  private readonly controller = new AbortController();
  private readonly signal: AbortSignal;
  private readonly endsAt: number;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly client: KiwixClient,
    private readonly query: Query,
    { signal }: Question,
    msLeft: number,
  ) {
    const ms = msLeft * (1 - RESERVE);
    this.endsAt = performance.now() + ms;
    this.timer = setTimeout(() => this.controller.abort(), ms);
    this.signal = AbortSignal.any([signal, this.controller.signal]);
    setMaxListeners(0, this.signal);
  }

  end(): void {
    clearTimeout(this.timer);
    this.controller.abort();
  }

  /** The score of the book's most promising article so far. */
  promiseOf({ id }: Book): number {
    return Math.max(
      0,
      ...[...this.candidates.values()]
        .filter(({ article }) => article.bookId === id)
        .map((candidate) => this.worth(candidate)),
    );
  }

  /** Runs searches together. Once half the time is gone, slow ones are left behind if others have found something. */
  async search(wanted: Lookup[]): Promise<void> {
    const lookups = wanted.slice(0, MOST_SEARCHES - this.searches);
    this.searches += lookups.length;
    let timer: NodeJS.Timeout | undefined;
    const impatience = new Promise<void>((moveOn) => {
      const check = () => {
        if (this.candidates.size === 0) return;
        this.problem ??= tooSlow('Part of the Kiwix library');
        moveOn();
      };
      timer = setTimeout(check, (this.endsAt - performance.now()) / 2);
    });
    await Promise.race([Promise.all(lookups.map((lookup) => this.noting(this.run(lookup)))), impatience]);
    clearTimeout(timer);
  }

  /** The pages not yet tried, the likeliest first. */
  untried(): Article[] {
    return [...this.candidates.values()]
      .filter(({ article }) => !this.tried.has(article.id))
      .sort((a, b) => this.worth(b) - this.worth(a))
      .map(({ article }) => article);
  }

  /** Loads pages together. One that was listed under another title, as redirects are, keeps that as its alias. */
  async load(articles: Array<Pick<Article, 'id' | 'bookId' | 'path' | 'title'>>): Promise<LoadedArticle[]> {
    const allowed = articles.filter(({ id }) => !this.tried.has(id)).slice(0, MOST_LOADS - this.tried.size);
    for (const { id } of allowed) this.tried.add(id);
    const loaded = await Promise.all(
      allowed.map(async ({ bookId, path, title }) => {
        const page = await this.noting(this.client.article(bookId, path, this.signal));
        if (!page || page.paragraphs.length + page.facts.length === 0) return [];
        return page.title === title ? page : { ...page, alias: title };
      }),
    );
    for (const page of loaded.flat()) if (!this.pages.some(({ id }) => id === page.id)) this.pages.push(page);
    return loaded.flat();
  }

  private async noting<T>(call: Promise<T>): Promise<T | undefined> {
    try {
      return await call;
    } catch (error) {
      this.problem ??= toProblem(error);
      return undefined;
    }
  }

  private async run(lookup: Lookup): Promise<void> {
    const { id } = lookup.book;
    const terms = 'terms' in lookup ? lookup.terms : [];
    const listed = await ('terms' in lookup
      ? this.client.search(id, terms.map(({ word }) => word).join(' '), lookup.limit, this.signal)
      : this.client.titles(id, lookup.title, 10, this.signal));
    for (const [rank, article] of listed.filter(({ path }) => !LISTING.test(path)).entries()) {
      const candidate = this.candidates.get(article.id) ?? { article, promise: 0, holds: new Set(), votes: 0 };
      candidate.promise = Math.max(candidate.promise, this.promiseIn(article));
      candidate.votes += 1 / (rank + 1) / Math.sqrt(listed.length);
      for (const term of terms) candidate.holds.add(term);
      this.candidates.set(article.id, candidate);
    }
  }

  private share(has: (term: QueryTerm) => boolean): number {
    const weigh = (terms: QueryTerm[]) => terms.reduce((total, { weight }) => total + weight, 0);
    return weigh(this.query.terms.filter(has)) / (weigh(this.query.terms) || 1);
  }

  private promiseIn({ title, excerpt }: Article): number {
    const [inTitle, inExcerpt] = [rootsOf(title), rootsOf(excerpt)];
    return (
      1.5 * Math.sqrt(aboutness(this.query, title)) +
      3 * exactness(this.query, title) +
      0.6 * this.share(({ root }) => inTitle.includes(root)) +
      0.6 * this.share(({ root }) => inExcerpt.includes(root)) -
      (INDEX_TITLE.test(title) ? 0.4 : 0)
    );
  }

  private worth({ promise, holds, votes }: Candidate): number {
    return promise + this.share((term) => holds.has(term)) + 0.2 * Math.min(votes, 3);
  }
}
