import * as z from 'zod';
import type { Clock } from '../../platform/clock.ts';
import type { Llm } from '../../platform/llm/index.ts';
import type { Problem } from '../../platform/problem.ts';
import { countShared } from '../../platform/text/words.ts';
import type { Question } from '../contract.ts';
import { orderBooks, workOf } from './book-order.ts';
import { BudgetedClient, type Lookup } from './budgeted-client.ts';
import type { KiwixClient } from './client.ts';
import { asksAboutThisHome } from './household.ts';
import { rootsOf } from './lexicon.ts';
import type { Book, LoadedArticle } from './model.ts';
import { type ScoredPage, scorePages } from './passages.ts';
import { exactness, type Query, readQuery, relaxations } from './query.ts';
import { type Quote, quoteLead, quotePassages } from './quote.ts';
import { linkedPath } from './replies.ts';
import type { KiwixSettings } from './settings.ts';

const FIRST_BOOKS = 4;
const RELAXED_A_ROUND = 12;
const RELAXED_HITS = 6;
const LOADS_A_ROUND = 4;
/** With this much of the question in one passage, looking further is a waste. */
const CONVINCING = 0.85;
const ENOUGH_EVIDENCE = 0.3;
/** The score of the article whose title is the very thing asked about. Passages seldom pass 2.2. */
const EXACT_SCORE = 2.7;

interface ArticleMatch {
  article: LoadedArticle;
  score: number;
  quote(): Quote;
}

/** An unrelated article is worse than none. */
const isRelated = ({ evidence }: ScoredPage) => evidence >= ENOUGH_EVIDENCE;

/** The same article again, from another edition or selection of one work. */
const repeats = (a: LoadedArticle, b: LoadedArticle) =>
  workOf(a.bookId) === workOf(b.bookId) ||
  (a.title === b.title && (a.bookId.split('_')[0] === b.bookId.split('_')[0] || a.excerpt === b.excerpt));

/** Finds the passages that answer a question. */
export class PassageSearch {
  constructor(
    private readonly client: KiwixClient,
    private readonly llm: Llm,
    private readonly clock: Clock,
    private readonly settings: KiwixSettings,
  ) {}

  async consult(question: Question, catalog: Book[]): Promise<{ quotes: Quote[]; problem?: Problem }> {
    const query = readQuery(question.text);
    if (query.terms.length === 0 && !query.subject) return { quotes: [] };
    const books = await this.chooseBooks(question, query, catalog);
    const calls = new BudgetedClient(this.client, query, question, question.deadline - this.clock.now());
    try {
      const findings = await this.find(calls, query, books, question);
      const quotes = this.fuse(
        findings.filter(({ article }) => !asksAboutThisHome(query, article)),
        books,
      ).map(({ quote }) => quote());
      return { quotes: quotes.filter(({ fit }, place) => place === 0 || fit === 'firm'), problem: calls.problem };
    } finally {
      calls.end();
    }
  }

  private async chooseBooks(question: Question, query: Query, catalog: Book[]): Promise<Book[]> {
    const { books, isSure } = orderBooks(catalog, query);
    if (isSure || books.length <= FIRST_BOOKS) return books;
    const menu = books.slice(0, 60).map(({ id, title, summary }) => `${id}: ${title}. ${summary.slice(0, 100)}`);
    const chosen = await this.llm.decide({
      kind: 'books',
      subject: query.text,
      prompt: `Choose up to ${this.settings.KIWIX_MAX_BOOKS} books most likely to answer the question. Reply as {"books": [ids]}.\n\nBooks:\n${menu.join('\n')}\n\nQuestion: ${query.text}`,
      schema: z.object({ books: z.array(z.enum(books.map(({ id }) => id))).min(1) }),
      question,
    });
    const first = chosen?.books.flatMap((id) => books.filter((book) => book.id === id)) ?? [];
    return [...new Set([...first.slice(0, FIRST_BOOKS - 1), ...books])];
  }

  /**
   * Up to three rounds of searches, until one is convincing: all words, fewer words, then still fewer and the other
   * books.
   */
  private *rounds(calls: BudgetedClient, query: Query, books: Book[]): Generator<Lookup[]> {
    const [first, others] = [books.slice(0, FIRST_BOOKS), books.slice(FIRST_BOOKS)];
    const [anchor, ...relaxed] = relaxations(query);
    const fully = (book: Book) => ({ book, terms: query.terms, limit: this.settings.KIWIX_SEARCH_LIMIT });
    const loosely = (book: Book, sets: typeof relaxed) => sets.map((terms) => ({ book, terms, limit: RELAXED_HITS }));
    const byPromise = () => first.toSorted((a, b) => calls.promiseOf(b) - calls.promiseOf(a));
    yield first.flatMap((book, place) => [
      ...query.titles.slice(0, place === 0 ? 3 : 1).map((title) => ({ book, title })),
      fully(book),
      ...loosely(book, anchor ? [anchor] : []),
    ]);
    const each = Math.min(6, Math.floor(RELAXED_A_ROUND / first.length));
    yield [...first.flatMap((book) => loosely(book, relaxed.slice(0, each))), ...others.slice(0, 3).map(fully)];
    const likeliest = byPromise().slice(0, 2);
    // Interleaved, since the budget may run out before the list does.
    const lists = [...likeliest.map((book) => loosely(book, relaxed.slice(each))), others.slice(3).map(fully)];
    yield lists
      .flatMap((list) => list.map((lookup, turn) => ({ lookup, turn })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ lookup }) => lookup);
  }

  private async find(calls: BudgetedClient, query: Query, books: Book[], question: Question): Promise<ArticleMatch[]> {
    const maxChars = this.settings.KIWIX_ARTICLE_MAX_CHARS;
    const defined: ArticleMatch[] = [];
    let scored: ScoredPage[] = [];
    for (const lookups of this.rounds(calls, query, books)) {
      await calls.search(lookups);
      for (const page of await calls.load(this.worthLoading(calls, query, books))) {
        const exact = Math.max(exactness(query, page.title), exactness(query, page.alias ?? ''));
        if (page.senses.length > 0) defined.push(...(await this.disambiguate(calls, query, page, exact, question)));
        else if (exact > 0)
          defined.push({ article: page, score: EXACT_SCORE * exact, quote: () => quoteLead(page, maxChars) });
      }
      const pages = calls.pages.filter(({ senses }) => senses.length === 0);
      const ranked = await scorePages(query, pages);
      // If the best page is only a chance match, so are the rest.
      scored = ranked[0] && isRelated(ranked[0]) ? ranked.filter(isRelated) : [];
      if (defined.length > 0 || (scored[0]?.coverage ?? 0) >= CONVINCING) break;
      // A server that is failing is not asked for more.
      if (calls.problem && (calls.problem.code === 'TIMEOUT' || calls.pages.length === 0)) break;
    }
    return [...defined, ...scored.map((page) => ({ ...page, quote: () => quotePassages(page, scored, maxChars) }))];
  }

  /** The best few, and the best of a second work, so that one book cannot crowd out another. */
  private worthLoading(calls: BudgetedClient, query: Query, books: Book[]) {
    const place = (bookId: string) => books.findIndex(({ id }) => id === bookId);
    const untried = calls.untried();
    const distinct = untried.filter(
      (article) =>
        !untried.some(
          ({ title, bookId }) =>
            title === article.title &&
            workOf(bookId) === workOf(article.bookId) &&
            place(bookId) < place(article.bookId),
        ),
    );
    const [best] = distinct;
    if (!best) return [];
    const rival = distinct.find(({ bookId }) => workOf(bookId) !== workOf(best.bookId));
    const most = exactness(query, best.title) > 0.9 ? 2 : LOADS_A_ROUND;
    return [...new Set([best, rival ?? best, ...distinct])].slice(0, most);
  }

  /** Follows a disambiguation page: by the question's other words, else by the model, else to the sense listed first. */
  private async disambiguate(
    calls: BudgetedClient,
    query: Query,
    page: LoadedArticle,
    exact: number,
    question: Question,
  ): Promise<ArticleMatch[]> {
    const word = new Set(rootsOf(page.title.replace(' (disambiguation)', '')));
    const context = new Set(query.terms.map(({ root }) => root).filter((root) => !word.has(root)));
    const senses = page.senses
      .slice(0, 60)
      .map(({ text, link }) => ({ text, path: linkedPath(link, page), roots: new Set(rootsOf(text)) }))
      .map((sense) => ({
        ...sense,
        fit: 2 * countShared(context, sense.roots) + Math.sign(countShared(word, sense.roots)),
      }))
      .sort((a, b) => b.fit - a.fit);
    const chosen =
      context.size === 0 && senses.length > 1
        ? await this.chooseSense(question, query, senses.slice(0, 12))
        : undefined;
    const tried = [...new Set([senses[chosen ?? 0], ...senses])].flatMap((sense) => sense ?? []).slice(0, 3);
    const { bookId } = page;
    const loaded = await calls.load(
      tried.map(({ path }) => ({ id: `${bookId}/${path}`, bookId, path, title: page.title })),
    );
    // A sense may have been loaded already, as a hit of its own.
    const articles = tried.flatMap(({ path }) => calls.pages.filter((each) => each.id === `${bookId}/${path}`));
    const article = [...articles, ...loaded].find((each) => each.senses.length === 0);
    if (!article || exact === 0) return [];
    const others = senses
      .filter(({ path }) => path !== article.path)
      .slice(0, 4)
      .map(({ text }) => text);
    return [
      {
        article,
        score: EXACT_SCORE * exact,
        quote: () => quoteLead(article, this.settings.KIWIX_ARTICLE_MAX_CHARS, others),
      },
    ];
  }

  private async chooseSense(question: Question, query: Query, senses: Array<{ text: string }>) {
    const menu = senses.map(({ text }, at) => `${at + 1}. ${text.slice(0, 150)}`);
    const chosen = await this.llm.decide({
      kind: 'disambig_candidates',
      subject: query.text,
      prompt: `Which meaning does the question most likely ask about? Reply as {"sense": number}.\n\n${menu.join('\n')}\n\nQuestion: ${query.text}`,
      schema: z.object({ sense: z.int().min(1).max(senses.length) }),
      question,
    });
    return chosen && chosen.sense - 1;
  }

  /** The best finding of each book that scores well. Scores are squared, since half a match is far less than half as good. */
  private fuse(findings: ArticleMatch[], books: Book[]): ArticleMatch[] {
    const { KIWIX_MAX_BOOKS: most, KIWIX_MULTI_BOOK_FUSION_THRESHOLD_PCT: share } = this.settings;
    const merit = ({ score, article }: ArticleMatch) =>
      score ** 2 * 0.99 ** books.findIndex(({ id }) => id === article.bookId);
    const kept: ArticleMatch[] = [];
    for (const finding of findings.toSorted((a, b) => merit(b) - merit(a))) {
      const isWorthy = merit(finding) >= share * merit(kept[0] ?? finding);
      if (isWorthy && !kept.some(({ article }) => repeats(article, finding.article))) kept.push(finding);
    }
    return kept.slice(0, most);
  }
}
