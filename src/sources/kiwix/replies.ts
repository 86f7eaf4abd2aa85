import { posix } from 'node:path';
import type { Element } from 'domhandler';
import { getElementsByTagName, textContent } from 'domutils';
import { decodeHTML } from 'entities';
import { parseDocument } from 'htmlparser2';
import * as z from 'zod';
import { collapseSpace } from '../../platform/text/html.ts';
import { percentDecoded } from '../../platform/text/parsing.ts';
import type { Article, Book } from './model.ts';

export interface Listed {
  path: string;
  title: string;
  excerpt: string;
}

// The parser is forgiving on purpose: libkiwix 11 writes bare ampersands into its feeds.
const rootOf = (xml: string, name: string): Element | undefined =>
  getElementsByTagName(name, parseDocument(xml, { xmlMode: true }), true, 1)[0];

// Direct children only, because authors have names and books have titles too.
const childrenOf = (parent: Element, name: string) => getElementsByTagName(name, parent.children, false);
const textOf = (parent: Element, name: string) => collapseSpace(textContent(childrenOf(parent, name).slice(0, 1)));

export interface Catalog {
  /** From libkiwix 12 on, pages are under /content. */
  modern: boolean;
  books: Array<Omit<Book, 'url'>>;
  /** The books that are tagged as having no text index. The tag can be wrong. */
  unindexed: string[];
}

export function readCatalog(xml: string): Catalog | undefined {
  const feed = rootOf(xml, 'feed');
  if (!feed) return undefined;
  let modern = false;
  const unindexed: string[] = [];
  const books = childrenOf(feed, 'entry').flatMap((entry) => {
    const link = childrenOf(entry, 'link').find(({ attribs }) => attribs.type === 'text/html')?.attribs.href;
    const [name, parent] = link?.split('/').filter(Boolean).reverse() ?? [];
    if (!name) return [];
    modern = parent === 'content';
    if (textOf(entry, 'tags').includes('_ftindex:no')) unindexed.push(percentDecoded(name));
    return {
      id: percentDecoded(name),
      title: textOf(entry, 'title') || name,
      summary: textOf(entry, 'summary'),
      languages: textOf(entry, 'language').split(',').filter(Boolean),
      category: textOf(entry, 'category'),
      articleCount: Number(textOf(entry, 'articleCount')) || 0,
    };
  });
  return { modern, books, unindexed };
}

/** The page's path within its book, whatever prefix the server puts before the book. */
export function pathInBook(link: string, bookId: string): string | undefined {
  // libkiwix 11 leaves ? and & as they are, and encodes the rest like 14.
  const plain = percentDecoded(link);
  const start = plain.indexOf(`/${bookId}/`);
  return start < 0 ? undefined : plain.slice(start + bookId.length + 2);
}

export function readSearch(xml: string, bookId: string): Listed[] | undefined {
  const channel = rootOf(xml, 'channel');
  if (!channel) return undefined;
  return childrenOf(channel, 'item').flatMap((item) => {
    const path = pathInBook(textOf(item, 'link'), bookId);
    return path ? { path, title: textOf(item, 'title'), excerpt: textOf(item, 'description') } : [];
  });
}

export const suggestionsSchema = z
  .array(z.object({ kind: z.string(), value: z.string(), path: z.string().optional() }))
  .transform((suggestions): Listed[] =>
    suggestions.flatMap(({ kind, value, path }) =>
      kind === 'path' && path ? { path: decodeHTML(path), title: decodeHTML(value), excerpt: '' } : [],
    ),
  );

/** The path that a link on a page leads to. Links are relative to the page. */
export function linkedPath(link: string, { bookId, path }: Pick<Article, 'bookId' | 'path'>): string {
  const target = link.replace(/#.*/, '');
  if (target.startsWith('/')) return pathInBook(target, bookId) ?? percentDecoded(target.slice(1));
  return posix.join(posix.dirname(path), percentDecoded(target));
}
