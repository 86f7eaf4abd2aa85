import { DashboardBooksDocument } from '../../../generated/operations.ts';
import { useQuery } from '../graph/hooks.ts';

/** The library's text names a book by its file, which clients parse. People know it by its title. */
export function useBookTitles(source: string, text: string): string {
  const books = useQuery(DashboardBooksDocument, {}, { skip: source !== 'kiwix', everyMs: 0 }).data?.books;
  return text.replace(/^(?:Source: (\S+)|\[(\S+)\])$/gm, (line, named?: string, headed?: string) => {
    const book = books?.find(({ id }) => id.toLowerCase() === (named ?? headed)?.toLowerCase());
    return book ? `From ${book.title}` : line;
  });
}
