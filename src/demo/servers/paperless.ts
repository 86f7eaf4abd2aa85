import { escapeHtml } from '../../platform/text/html.ts';
import { fold, stem } from '../../platform/text/words.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, iso, numbered, windowOf } from './tables.ts';

export interface SampleDocument {
  title: string;
  correspondent: string;
  type: string;
  tags: string[];
  created: string;
  addedAt: number;
  content: string;
  note?: string;
  customField?: string;
}

const NOT_FOUND: Served = { status: 404, body: { detail: 'Not found.' } };

function paged(all: unknown[], query: URLSearchParams): Served {
  const [page, size] = [Number(query.get('page') ?? 1), Number(query.get('page_size') ?? 25)];
  const results = windowOf(all, (page - 1) * size, size);
  if (page > 1 && results.length === 0) return NOT_FOUND;
  const next = page * size < all.length ? 'http://behind-the-proxy.invalid/api/' : null;
  return { body: { count: all.length, next, previous: null, results } };
}

/** Paperless-ngx, whose documents name their labels by id. */
export class PaperlessStandIn extends StandIn {
  readonly token = 'sample-paperless-token';
  version: '2.20.15' | '3.0.5' = '3.0.5';

  constructor(public documents: SampleDocument[]) {
    super((asked) => ({ ...this.route(asked), headers: { 'x-version': this.version } }));
  }

  /** Version 2 matches a word's very letters, anywhere. Version 3 folds and stems, and needs some fields named. */
  private holds({ title, content, correspondent, note = '', customField = '' }: SampleDocument, term: string): boolean {
    const has = (text: string, word: string, form: (word: string) => string) =>
      (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).some((each) => form(each) === form(word));
    const usual = `${title} ${content} ${correspondent}`;
    if (this.version === '2.20.15') return has(`${usual} ${note} ${customField}`, term, String);
    const [word = '', field = ''] = term.split(':').reverse();
    const text = { '': usual, 'notes.note': note, 'custom_fields.value': customField }[field] ?? '';
    return has(text, word, (each) => stem(fold(each)));
  }

  private route({ path, query, headers }: Asked): Served {
    if (headers.authorization !== `Token ${this.token}`) return { status: 401, body: { detail: 'Invalid token.' } };
    const correspondents = distinct(this.documents.map(({ correspondent }) => correspondent));
    const types = distinct(this.documents.map(({ type }) => type));
    const tags = distinct(this.documents.flatMap((document) => document.tags));
    const labels = { '/api/correspondents/': correspondents, '/api/document_types/': types, '/api/tags/': tags }[path];
    if (labels) return paged(numbered(labels), query);

    const all = this.documents.map((sample, index) => ({
      id: index + 1,
      title: sample.title,
      content: sample.content,
      created: sample.created,
      added: iso(sample.addedAt),
      correspondent: correspondents.indexOf(sample.correspondent) + 1,
      document_type: types.indexOf(sample.type) + 1,
      tags: sample.tags.map((tag) => tags.indexOf(tag) + 1),
      page_count: 1,
    }));
    const one = all.find(({ id }) => path === `/api/documents/${id}/`);
    if (path !== '/api/documents/') return one ? { body: one } : NOT_FOUND;

    const asked = query.get('query') ?? '';
    if (/["[\]]|:\s/.test(asked)) return { status: 400, body: 'Invalid query' };
    const groups = (asked.match(/\([^)]*\)|[^\s()]+/g) ?? [])
      .filter((part) => !/^(?:AND|OR)$/.test(part))
      .map((part) => part.replace(/[()]/g, '').split(' OR '));
    const words = groups.flat();
    const between = asked.replace(/\([^)]*\)/g, '');
    const needsAll = this.version === '3.0.5' ? between.includes(' AND ') : !between.includes(' OR ');
    const ids = (name: string) => query.get(name)?.split(',').map(Number);
    const hits = ({ id }: { id: number }) =>
      groups.filter((terms) => terms.some((term) => this.holds(this.documents[id - 1] as SampleDocument, term))).length;
    const found = all.filter(
      (document) =>
        hits(document) >= (needsAll || !asked ? groups.length : 1) &&
        (ids('id__in')?.includes(document.id) ?? true) &&
        (ids('correspondent__id')?.includes(document.correspondent) ?? true) &&
        (ids('document_type__id')?.includes(document.document_type) ?? true) &&
        (ids('tags__id__all')?.every((tag) => document.tags.includes(tag)) ?? true) &&
        document.created.slice(0, 10) > (query.get('created__date__gt') ?? '') &&
        document.created.slice(0, 10) < (query.get('created__date__lt') ?? '9'),
    );
    const field = query.get('ordering')?.slice(1) as 'created' | 'added' | undefined;
    found.sort((a, b) => (field ? b[field].localeCompare(a[field]) : hits(b) - hits(a)));
    const marked = (text: string) =>
      escapeHtml(text).replace(/\w+/g, (word) =>
        words.includes(word.toLowerCase()) ? `<span class="match">${word}</span>` : word,
      );
    return paged(
      found.map((each) => (asked ? { ...each, __search_hit__: { highlights: marked(each.content) } } : each)),
      query,
    );
  }
}
