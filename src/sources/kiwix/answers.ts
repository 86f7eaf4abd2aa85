import { cut, SEPARATOR } from '../../platform/text/phrasing.ts';
import { type Connection, nothingFound } from '../contract.ts';
import type { KiwixClient } from './client.ts';
import type { PassageSearch } from './passage-search.ts';
import type { Quote } from './quote.ts';

const LOOSE = 'The library has no clear answer.';

interface Reference {
  bookCount: number;
  quotes: Quote[];
}

export function libraryAnswers(
  client: KiwixClient,
  passageSearch: PassageSearch,
  cacheSeconds: number,
): Connection<Reference> {
  return {
    cacheSeconds,
    probe: async (signal) => ({ books: (await client.refresh(signal)).length }),
    forget: () => client.forget(),

    async ask(question) {
      const books = await client.books(question.signal);
      if (books.length === 0) return { value: { bookCount: 0, quotes: [] }, validUntil: 0 };
      const { quotes, problem } = await passageSearch.consult(question, books);
      // "Nothing found" would be a guess while part of the library went unsearched.
      if (problem && quotes.length === 0) throw problem;
      return { value: { bookCount: books.length, quotes }, shortfall: problem };
    },

    tell({ bookCount, quotes }) {
      const [best] = quotes;
      if (bookCount === 0) return nothingFound('No books available in Kiwix catalog.');
      if (!best) return nothingFound('No results found in the Kiwix library.');
      const closest = `${LOOSE} The closest article is ${best.title}.`;
      if (best.fit === 'far') return nothingFound(closest);
      const text =
        quotes.length === 1
          ? `# ${best.title}\nSource: ${best.bookId}\n\n${best.text}`
          : quotes.map((quote) => `[${quote.bookId.toUpperCase()}]\n# ${quote.title}\n\n${quote.text}`).join(SEPARATOR);
      const isFirm = best.fit !== 'near';
      return {
        text: isFirm ? text : `${LOOSE} This is only its closest passage:\n\n${text}`,
        speech: isFirm ? best.speech : closest,
        // A weak match counts as empty, so that the web is tried. The passage is used only if that finds nothing.
        empty: !isFirm,
        results: quotes.map(({ id, title, text, url }) => ({
          title,
          snippet: cut(text, 300, '…'),
          url,
          subject: { type: 'Article', id },
        })),
      };
    },
  };
}
