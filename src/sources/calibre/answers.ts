import type { Platform } from '../../platform/module.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { observeAdditions } from '../shared/additions.ts';
import { firstOf, uniqueById } from '../shared/collection-model.ts';
import { type CollectionQuestion, readCollectionQuestion } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import {
  described,
  type Entry,
  EXAMINED,
  type Listing,
  matching,
  named,
  near,
  nothingNamed,
  phrased,
  SHOWN,
  tellListing,
} from '../shared/listing.ts';
import { searchTitles } from '../shared/search-retries.ts';
import { holdsWords, placeOf, sameTitle } from '../shared/titles.ts';
import type { BookFilter, Calibre, Ebook } from './client.ts';

const label = 'Calibre';
const BOOKS = ['book', 'books'] as const;
const KINDS = { BOOK: 'e-?books?|books?|novels?|epubs?' };
const SERIES = /^(?:(?:in|from|of) )?(?:the )?(.+) (?:series|trilogy|saga)$/i;
/** A higher number is part of a title: "Dune 1984". */
const LONGEST_SERIES = 99;
/** "second Earthsea", "2 of Earthsea" and "Earthsea 2", once the word "book" is out. */
const PLACES_IN_SERIES = [
  /^(?:number )?(?<place>\w+) (?:(?:in|of) )?(?:the )?(?<series>.+?)(?: series| trilogy)?$/i,
  /^(?<series>.+?),? (?:number )?(?<place>\w+)$/i,
];

const entryOf = (book: Ebook): Entry => ({
  name: phrased(book.title, book.authors.length > 0 && `by ${listOf(book.authors, 2)}`),
  details: [
    book.series && `${book.series}, book ${book.seriesIndex ?? 1}`,
    book.year?.toString(),
    book.formats.join(', ') || 'no file',
    book.summary,
  ],
  url: book.url,
  subject: { type: 'Ebook', id: book.id },
});

const isBy = (book: Ebook, author: string) =>
  holdsWords(book.authors.join(' '), author) || book.authors.some((each) => sameTitle(author, each));

/** The name as the library spells it, if all the books agree on one. */
function spelling(names: string[], asked: string): string {
  const fitting = new Set(names.filter((name) => holdsWords(name, asked) || sameTitle(asked, name)));
  return fitting.size === 1 ? [...fitting].join('') : `"${asked}"`;
}

/** The book at a place in a series, if the question asks for one and the library knows the series. */
async function numbered(calibre: Calibre, asked: CollectionQuestion<string>, signal: AbortSignal) {
  for (const pattern of PLACES_IN_SERIES) {
    const { place = '', series = '' } = pattern.exec(asked.name)?.groups ?? {};
    const index = placeOf(place);
    if (!index || index > LONGEST_SERIES) continue;
    const { items, more } = await calibre.books({ order: 'series', words: series }, firstOf(EXAMINED), signal);
    const books = items.filter((book) => holdsWords(book.series ?? '', series));
    const names = new Set(books.map((book) => book.series));
    if (names.size !== 1) continue;
    const found = books.filter(({ seriesIndex }) => seriesIndex === index);
    return described(asked, BOOKS, `numbered ${index} in ${[...names].join()}`, { items: found, more });
  }
  return undefined;
}

async function findBooks(
  calibre: Calibre,
  asked: CollectionQuestion<string>,
  signal: AbortSignal,
): Promise<Listing<Ebook>> {
  const { name, credit, topic, added } = asked;
  const order = asked.intent === 'newest' || added ? 'timestamp' : 'series';
  const search = (filter: BookFilter, size = EXAMINED) => calibre.books({ order, ...filter }, firstOf(size), signal);
  if (!name) return described(asked, BOOKS, '', await search({ order: 'timestamp' }, added ? EXAMINED : SHOWN));

  const seriesName = SERIES.exec(name)?.[1];
  // Initials are spaced and dotted in many ways, so the search is for the surname.
  const words =
    seriesName ?? (credit ? `${topic} ${credit.split(' ').at(-1)}` : name.replace(/\bsci[- ]?fi\b/i, 'sci fi'));
  const [exact, wide] = await Promise.all([search({ exactTitle: name }), search({ words })]);
  const books = uniqueById([...exact.items, ...wide.items]);
  const listing = (wanted: string, items: Ebook[]) =>
    items.length > 0 ? described(asked, BOOKS, wanted, { items, more: wide.more }) : undefined;
  const byAuthor = (author: string) => {
    const items = books.filter((book) => isBy(book, author));
    return listing(
      `by ${spelling(
        items.flatMap((book) => book.authors),
        author,
      )}`,
      items,
    );
  };
  const inSeries = (series: string) => {
    const items = books.filter((book) => holdsWords(book.series ?? '', series));
    return listing(
      `in the ${spelling(
        items.map((book) => book.series ?? ''),
        series,
      ).replace(/^The /, '')} series`,
      items,
    );
  };
  const credited = credit ? books.filter((book) => isBy(book, credit)) : books;
  const about = (topic || name).replace(/\bsci[- ]?fi\b/i, 'science fiction');
  const textOf = (book: Ebook) => [book.title, book.series, ...book.authors, ...book.tags].join(' ');
  return (
    named(asked, BOOKS, books) ??
    (credit && !topic ? byAuthor(credit) : undefined) ??
    named(asked, BOOKS, credited, [topic]) ??
    (seriesName || asked.several || asked.intent !== 'find' ? inSeries(seriesName ?? name) : undefined) ??
    (asked.several ? undefined : near(asked, BOOKS, { items: credited, more: wide.more }, topic)) ??
    inSeries(name) ??
    byAuthor(name) ??
    listing(
      matching(name),
      credited.filter((book) => holdsWords(textOf(book), about) || holdsWords(textOf(book), topic)),
    ) ??
    (await numbered(calibre, asked, signal)) ??
    nothingNamed(asked, BOOKS, wide.more)
  );
}

export function calibreAnswers(calibre: Calibre, { clock }: Platform): Answers<Listing<Ebook>> {
  return {
    find: async (text, when, signal) => ({
      value: await searchTitles(readCollectionQuestion(text, KINDS, when), (asked) =>
        findBooks(calibre, asked, signal),
      ),
    }),
    tell: (listing) =>
      tellListing(label, listing, (book) =>
        listing.wanted === `by ${book.authors.join()}` ? { ...entryOf(book), name: book.title } : entryOf(book),
      ),
    observer: observeAdditions({
      label,
      heading: 'Books',
      clock,
      entryOf,
      newest: (window, signal) => calibre.books({ order: 'timestamp' }, window, signal),
    }),
  };
}
