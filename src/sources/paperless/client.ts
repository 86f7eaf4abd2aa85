import * as z from 'zod';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Backend, type BackendOptions } from '../../platform/network/backend.ts';
import { badReply } from '../../platform/network/backend-problems.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { collapseSpace, htmlToText } from '../../platform/text/html.ts';
import {
  dateAfter,
  firstOf,
  fromPages,
  type Item,
  instant,
  listOrEmpty,
  textOrEmpty,
  type Window,
} from '../shared/collection-model.ts';
import { queryOf, type Wanted } from './query.ts';

const MOST_NAME_PAGES = 10;

export interface Document extends Item {
  /** The date on the document, as 2026-01-31. */
  date: string;
  correspondent: string | null;
  documentType: string | null;
  tags: string[];
  pages: number | null;
  excerpt: string;
}

export interface Label {
  id: number;
  name: string;
}

export interface Labels {
  correspondents: Label[];
  types: Label[];
  tags: Label[];
}

export interface DocumentFilter extends Wanted {
  correspondent?: Label;
  type?: Label;
  tags?: Label[];
  /** Both included. */
  from?: string;
  to?: string;
  order?: '-created' | '-added';
}

// `next` can be wrong behind a proxy, so it only says whether more follows.
const pageOf = <T>(item: z.ZodType<T>) =>
  z.object({ count: z.number(), next: orNull(z.string()), results: lenientList(item) });
const documentSchema = z.object({
  id: z.number(),
  title: z.string(),
  content: textOrEmpty,
  created: z.string(),
  created_date: z.string().nullish(),
  added: instant,
  correspondent: orNull(z.number()),
  document_type: orNull(z.number()),
  tags: listOrEmpty(z.array(z.number())),
  page_count: orNull(z.number()),
  __search_hit__: z.object({ highlights: textOrEmpty }).nullish(),
});
const documentsSchema = pageOf(documentSchema);
const labelsSchema = pageOf(z.object({ id: z.number(), name: z.string() }));

export class Paperless {
  private readonly backend: Backend;
  private readonly known: ReplyCache<Labels>;
  private majorVersion = 0;

  constructor(http: HttpClient, clock: Clock, address: BackendOptions, token: string) {
    this.known = new ReplyCache(clock, 2 * MINUTE);
    // No API version suits every release, so none is asked for.
    const headers = { authorization: `Token ${token}`, accept: 'application/json' };
    this.backend = new Backend(http, {
      ...address,
      credentials: 'PAPERLESS_TOKEN, and that its user may view documents',
      headers,
    });
  }

  async probe(signal: AbortSignal) {
    const reply = await this.backend.send('/api/documents/', {
      query: { page_size: 1, truncate_content: true },
      signal,
    });
    const { count } = this.backend.parse(reply, documentsSchema);
    return { version: String(reply.headers['x-version'] ?? ''), documents: count };
  }

  async labels(signal?: AbortSignal): Promise<Labels> {
    const load = async (shared: AbortSignal) => {
      const [correspondents = [], types = [], tags = []] = await Promise.all(
        ['correspondents', 'document_types', 'tags'].map((kind) => this.labelsOf(kind, shared)),
      );
      return { correspondents, types, tags };
    };
    return (await this.known.get('', signal, load)).value;
  }

  async documents(filter: DocumentFilter, window: Window, signal?: AbortSignal) {
    const { correspondent, type, tags = [], from, to, order } = filter;
    // Their replies tell the version.
    await this.labels(signal);
    const words = queryOf(filter, this.majorVersion) || undefined;
    const slice = await this.list(window, signal, {
      query: words,
      correspondent__id: correspondent?.id,
      document_type__id: type?.id,
      tags__id__all: tags.map(({ id }) => id).join(',') || undefined,
      created__date__gt: from && dateAfter(from, -1),
      created__date__lt: to && dateAfter(to, 1),
      ordering: order ?? (words ? undefined : '-created'),
    });
    // Paperless ignores a filter that it does not know. The day of slack is for old releases, which date by their own zone.
    const strays = (date: string) => (from && date < dateAfter(from, -1)) || (to && date > dateAfter(to, 1));
    if (slice.items.some(({ date }) => strays(date)))
      throw badReply(this.backend.options, 'it ignored the dates asked for');
    return slice;
  }

  async byIds(asked: string[]): Promise<Document[]> {
    const ids = asked.filter((id) => /^\d+$/.test(id));
    return ids.length > 0 ? (await this.list(firstOf(ids.length), undefined, { id__in: ids.join(',') })).items : [];
  }

  async content(id: string): Promise<string> {
    return (await this.backend.json(`/api/documents/${encodeURIComponent(id)}/`, documentSchema)).content;
  }

  forget(): void {
    this.known.clear();
  }

  private async list(
    window: Window,
    signal: AbortSignal | undefined,
    filter: Record<string, string | number | undefined>,
  ) {
    const labels = await this.labels(signal);
    return fromPages(window, async (page) => {
      const query = { ...filter, page, page_size: window.size, truncate_content: true };
      // A page past the end is a 404.
      const reply = await this.backend.send('/api/documents/', { query, signal, allow: page > 1 ? [404] : [] });
      if (reply.status === 404) return { items: [], more: false };
      const { count, next, results } = this.backend.parse(reply, documentsSchema);
      return { items: results.map((each) => this.toDocument(each, labels)), more: next !== null, total: count };
    });
  }

  private async labelsOf(kind: string, signal: AbortSignal): Promise<Label[]> {
    const labels: Label[] = [];
    for (let page = 1; page <= MOST_NAME_PAGES; page++) {
      // A user may be allowed documents and not their labels. The names are then searched as words.
      const reply = await this.backend.send(`/api/${kind}/`, {
        query: { page, page_size: 1000 },
        signal,
        allow: [403],
      });
      this.majorVersion = Number.parseInt(String(reply.headers['x-version']), 10) || this.majorVersion;
      if (reply.status === 403) break;
      const { next, results } = this.backend.parse(reply, labelsSchema);
      labels.push(...results);
      if (!next) break;
    }
    return labels;
  }

  private toDocument(raw: z.infer<typeof documentSchema>, labels: Labels): Document {
    const nameIn = (list: Label[], wanted: number | null) => list.find(({ id }) => id === wanted)?.name ?? null;
    return {
      id: String(raw.id),
      title: raw.title,
      url: `${this.backend.publicUrl}/documents/${raw.id}`,
      addedAt: raw.added,
      date: (raw.created_date ?? raw.created).slice(0, 10),
      correspondent: nameIn(labels.correspondents, raw.correspondent),
      documentType: nameIn(labels.types, raw.document_type),
      tags: raw.tags.flatMap((id) => nameIn(labels.tags, id) ?? []),
      pages: raw.page_count,
      excerpt: htmlToText(raw.__search_hit__?.highlights ?? '') || collapseSpace(raw.content.slice(0, 550)),
    };
  }
}
