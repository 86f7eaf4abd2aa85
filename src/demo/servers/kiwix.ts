import { escapeHtml, htmlToText } from '../../platform/text/html.ts';
import { fold, stem, words } from '../../platform/text/words.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

export interface SamplePage {
  title: string;
  html: string;
  path?: string;
  /** The path of the page that this one redirects to. */
  redirect?: string;
}

export interface SampleBook {
  id: string;
  title: string;
  summary: string;
  language?: string;
  unindexed?: boolean;
  pages: SamplePage[];
}

const pathOf = (page: SamplePage) => page.path ?? page.title.replaceAll(' ', '_');
const linkTo = (book: SampleBook, path: string) =>
  `/content/${book.id}/${path.split('/').map(encodeURIComponent).join('/')}`;
const xml = (body: string, status = 200): Served => ({ status, headers: { 'content-type': 'application/xml' }, body });
const refusal = (status: number, error: string, detail: string) =>
  xml(`<?xml version="1.0" encoding="UTF-8">\n<error>${error}</error>\n<detail>${detail}</detail>`, status);
const NOT_FOUND: Served = {
  status: 404,
  headers: { 'content-type': 'text/html' },
  body: '<html><h1>Not Found</h1></html>',
};

function catalog(books: SampleBook[], count: number): Served {
  const entries = books.slice(0, count < 0 ? undefined : count).map(
    (book) => `<entry><title>${escapeHtml(book.title)}</title><summary>${escapeHtml(book.summary)}</summary>
      <language>${book.language ?? 'eng'}</language><name>${book.id.replace(/_[\d-]+$/, '')}</name>
      <articleCount>${book.pages.length}</articleCount><link type="text/html" href="/content/${book.id}" /></entry>`,
  );
  return xml(
    `<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom">${entries.join('')}</feed>`,
  );
}

function search(book: SampleBook | undefined, query: URLSearchParams): Served {
  if (!book) return refusal(400, 'Invalid request', 'No such book');
  if (book.unindexed) return refusal(404, 'Fulltext search unavailable', 'Not available for this content.');
  if (book.language?.includes(','))
    return refusal(400, 'Invalid request', 'Two or more books in different languages would participate');
  const wanted = words(query.get('pattern') ?? '').map(stem);
  const items = book.pages
    .map((page) => ({ page, text: htmlToText(page.html) }))
    .filter(({ page, text }) => {
      const has = new Set(words(`${page.title} ${text}`).map(stem));
      return !page.redirect && wanted.length > 0 && wanted.every((word) => has.has(word));
    })
    .slice(0, Number(query.get('pageLength') ?? 25))
    .map(
      ({
        page,
        text,
      }) => `<item><title>${escapeHtml(page.title)}</title><link>${escapeHtml(linkTo(book, pathOf(page)))}</link>
        <description>${escapeHtml(text.slice(0, 500))}...</description><book><title>${escapeHtml(book.title)}</title></book></item>`,
    );
  return xml(`<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>${items.join('')}</channel></rss>`);
}

function suggest(book: SampleBook, query: URLSearchParams): Served {
  const term = query.get('term') ?? '';
  const matches = ({ title }: SamplePage) =>
    book.unindexed ? title.startsWith(term) : words(term).every((word) => ` ${fold(title)}`.includes(` ${word}`));
  const pages = book.pages.filter(matches).sort((a, b) => a.title.length - b.title.length);
  const found = pages.slice(0, Number(query.get('count') ?? 10)).map((page) => ({
    value: escapeHtml(page.title),
    label: escapeHtml(page.title),
    kind: 'path',
    path: escapeHtml(pathOf(page)),
  }));
  return {
    body: book.unindexed ? found : [...found, { value: `${term} `, label: `containing '${term}'...`, kind: 'pattern' }],
  };
}

function content(book: SampleBook, path: string): Served {
  const page = book.pages.find((each) => pathOf(each) === path);
  if (!page) return NOT_FOUND;
  if (page.redirect) return { status: 302, headers: { location: linkTo(book, page.redirect) } };
  const title = escapeHtml(page.title);
  const body = `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title></head>
    <body><h1>${title}</h1><div id="mw-content-text">${page.html}</div></body></html>`;
  return { headers: { 'content-type': 'text/html' }, body };
}

/** kiwix-serve as libkiwix 14.2 has it: every word must match, and multilingual books refuse a search. */
export class KiwixStandIn extends StandIn {
  constructor(public books: SampleBook[]) {
    super((asked) => this.route(asked));
  }

  private route({ path, query }: Asked): Served {
    const bookNamed = (id?: string | null) => this.books.find((book) => book.id === id);
    if (path === '/catalog/v2/entries') return catalog(this.books, Number(query.get('count') ?? 10));
    if (path === '/search') return search(bookNamed(query.get('books.name')), query);
    const [, rawBook, publicBook, pagePath = ''] =
      /^\/(?:raw\/([^/]+)\/content|content\/([^/]+))\/(.*)$/.exec(path) ?? [];
    const book = bookNamed(rawBook ?? publicBook ?? query.get('content'));
    if (!book) return NOT_FOUND;
    return path === '/suggest' ? suggest(book, query) : content(book, decodeURIComponent(pagePath));
  }
}
