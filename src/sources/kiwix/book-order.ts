import { countShared, keyStems } from '../../platform/text/words.ts';
import type { Book } from './model.ts';
import type { Query } from './query.ts';

const FLAVOURS = ['mini', '', 'nopic', 'maxi'];
const EDITION = /(?:_(mini|nopic|maxi))?(?:_\d{4}-\d\d\w*)?$/;
const ENCYCLOPEDIA = /wikipedia|vikidia|encyclop/i;
const QUESTIONS_AND_ANSWERS = /stack_?(?:exchange|overflow)|askubuntu|superuser|serverfault|wikihow|ifixit|docs/i;
const SCRIPTS = ['Latn', 'Cyrl', 'Grek', 'Arab', 'Hebr', 'Deva', 'Thai'].map(
  (script) => [script, new RegExp(`\\p{Script=${script}}`, 'u')] as const,
);

/** The id shared by all editions of a book: mini and maxi, this year's and last. */
export const workOf = (bookId: string) => bookId.replace(EDITION, '');
const fullness = ({ id }: Book) => FLAVOURS.indexOf(EDITION.exec(id)?.[1] ?? '');

const scriptOf = (language: string) =>
  /^[a-z]{2,3}$/.test(language) ? new Intl.Locale(language).maximize().script : undefined;

function languageFit({ text, language }: Query, { languages }: Book): number {
  if (languages.length === 0) return 0;
  if (languages.includes(language ?? '')) return 3;
  const script = SCRIPTS.findLast(([, letters]) => letters.test(text))?.[0];
  if (script && !languages.some((each) => scriptOf(each) === script)) return -6;
  return !language && languages.includes('eng') ? 1 : 0;
}

export interface BookOrder {
  /** Every book, the likeliest first. */
  books: Book[];
  /** Whether any book names the question's topic. If none does, the order is only a guess. */
  isSure: boolean;
}

/** Orders books by what their catalog entries say: topic, kind, language and size. Spare editions come last. */
export function orderBooks(books: Book[], query: Query): BookOrder {
  const asked = keyStems(query.terms.flatMap(({ word, weight }) => (weight > 0.5 ? word : [])).join(' '));
  const worstFirst = books.toSorted((a, b) => fullness(a) - fullness(b) || a.id.localeCompare(b.id));
  const bestEditions = new Map(worstFirst.map((book) => [workOf(book.id), book]));
  const scored = books.map((book) => {
    const label = `${book.id} ${book.category} ${book.title}`;
    const topic = Math.min(2, countShared(asked, keyStems(`${label} ${book.summary}`)));
    const kind = ENCYCLOPEDIA.test(label) ? 3 : QUESTIONS_AND_ANSWERS.test(label) && query.isHowTo ? 2.5 : 0;
    const size = Math.log10(book.articleCount + 1) / 3;
    const isSpare = bestEditions.get(workOf(book.id)) !== book;
    return { book, topic, score: 3 * topic + kind + size + languageFit(query, book) - (isSpare ? 100 : 0) };
  });
  return {
    books: scored.sort((a, b) => b.score - a.score).map(({ book }) => book),
    isSure: scored.some(({ topic }) => topic > 0),
  };
}
