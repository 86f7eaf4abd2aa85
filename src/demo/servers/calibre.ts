import { fold } from '../../platform/text/words.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { holds, iso, windowOf } from './tables.ts';

export interface SampleEbook {
  title: string;
  authors: string[];
  tags: string[];
  addedAt: number;
  year?: number;
  series?: [name: string, index: number];
  comments?: string;
}

const LIBRARY = 'Home_Books';
const TERM = /^(title|authors|series|tags):"([^"]*)"$/;

const toBook = ({ title, authors, tags, addedAt, year, series, comments }: SampleEbook) => ({
  title,
  authors,
  tags,
  series: series?.[0] ?? null,
  series_index: series?.[1] ?? null,
  timestamp: iso(addedAt),
  pubdate: year ? `${year}-06-01T00:00:00+00:00` : 'None',
  rating: 0,
  comments: comments ?? null,
  formats: ['epub'],
  format_metadata: { epub: { path: `/srv/books/${title}.epub` } },
});

/** Calibre's content server with Basic authentication. Of its search language, it knows quoted fields, "and" and "or". */
export class CalibreStandIn extends StandIn {
  readonly username = 'sample';
  readonly password = 'sample-calibre-password';

  constructor(public books: SampleEbook[]) {
    super((asked) => this.route(asked));
  }

  private route({ path, query, headers }: Asked): Served {
    if (headers.authorization !== `Basic ${btoa(`${this.username}:${this.password}`)}`)
      return { status: 401, headers: { 'www-authenticate': 'Basic realm="calibre"' } };
    if (path === '/ajax/library-info')
      return { body: { library_map: { [LIBRARY]: 'Home Books' }, default_library: LIBRARY } };
    if (path === `/ajax/search/${LIBRARY}`) return this.search(query);
    if (path !== `/ajax/books/${LIBRARY}`) return { status: 404, body: 'Not Found' };
    const books = (query.get('ids') ?? '').split(',').map((id) => [id, this.books[Number(id) - 1]] as const);
    return { body: Object.fromEntries(books.map(([id, book]) => [id, book ? toBook(book) : null])) };
  }

  private search(query: URLSearchParams): Served {
    const split = (text: string, word: string) => text.split(new RegExp(` ${word} (?=(?:[^"]*"[^"]*")*[^"]*$)`));
    const clauses = split(query.get('query') ?? '', 'and')
      .filter(Boolean)
      .map((clause) => split(clause.replace(/^\((.*)\)$/, '$1'), 'or'));
    if (clauses.flat().some((term) => !TERM.test(term) && term !== 'id:0')) return { status: 500 };
    const fits = (book: SampleEbook, term: string) => {
      const [, field, text = ''] = TERM.exec(term) ?? [];
      const values = field ? [toBook(book)[field as 'title'] ?? []].flat() : [];
      return values.some((value) => (text.startsWith('=') ? fold(value) === fold(text.slice(1)) : holds(value, text)));
    };
    const sortKey = ({ title, series, addedAt }: SampleEbook) =>
      ({ series: series?.join(), timestamp: iso(addedAt) })[query.get('sort') ?? ''] ?? title;
    const found = this.books
      .filter((book) => clauses.every((terms) => terms.some((term) => fits(book, term))))
      .sort((a, b) => sortKey(a).localeCompare(sortKey(b)) * (query.get('sort_order') === 'desc' ? -1 : 1));
    const ids = windowOf(found, query.get('offset'), query.get('num')).map((book) => this.books.indexOf(book) + 1);
    return { body: { total_num: found.length, book_ids: ids, library_id: LIBRARY } };
  }
}
