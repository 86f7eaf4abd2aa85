import { toProblem } from '../../platform/problem.ts';
import { cut, sentences } from '../../platform/text/phrasing.ts';
import { keyStems, keywords } from '../../platform/text/words.ts';
import { type Connection, nothingFound } from '../contract.ts';
import { relevance, stemsOf } from '../relevance.ts';
import type { KiwixClient } from './client.ts';
import type { Article } from './model.ts';
import { pageText } from './page.ts';
import type { KiwixSettings } from './settings.ts';

const MOST_LOADS = 6;

interface Lookup {
  bookCount: number;
  quote?: Article & { text: string };
}

export function libraryAnswers(client: KiwixClient, settings: KiwixSettings, cacheSeconds: number): Connection<Lookup> {
  return {
    cacheSeconds,
    probe: async (signal) => ({ books: (await client.refresh(signal)).length }),

    async ask({ text, signal }) {
      const books = await client.books(signal);
      const terms = keywords(text).join(' ');
      const limit = settings.KIWIX_SEARCH_LIMIT;
      const lists = await Promise.allSettled(
        books.flatMap(({ id }) => [client.titles(id, terms, limit, signal), client.search(id, terms, limit, signal)]),
      );
      const failure = lists.find((list) => list.status === 'rejected');
      const asked = keyStems(text);
      const score = ({ title }: Article) => relevance(asked, stemsOf(title, title));
      const hits = lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
      for (const hit of hits.sort((a, b) => score(b) - score(a)).slice(0, MOST_LOADS)) {
        const loaded = await client.article(hit.bookId, hit.path, signal);
        if (!loaded) continue;
        const { paragraphs, facts, ...article } = loaded;
        const quote = { ...article, text: cut(pageText(loaded), settings.KIWIX_ARTICLE_MAX_CHARS) };
        return { value: { bookCount: books.length, quote }, shortfall: failure && toProblem(failure.reason) };
      }
      if (failure) throw failure.reason;
      return { value: { bookCount: books.length }, validUntil: books.length === 0 ? 0 : undefined };
    },

    tell({ bookCount, quote }) {
      if (bookCount === 0) return nothingFound('No books available in Kiwix catalog.');
      if (!quote) return nothingFound('No results found in the Kiwix library.');
      const { id, title, bookId, url, text } = quote;
      return {
        text: `# ${title}\nSource: ${bookId}\n\n${text}`,
        speech: sentences(text)[0] ?? title,
        results: [{ title, snippet: cut(text, 300, '…'), url, subject: { type: 'Article', id } }],
      };
    },
  };
}
