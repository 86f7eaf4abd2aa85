export interface Book {
  /** The dated name from the catalog's content link, which is the one that requests take. */
  id: string;
  title: string;
  summary: string;
  /** ISO 639-3 codes. */
  languages: string[];
  category: string;
  articleCount: number;
  url: string;
}

/** A page as a search or a title look-up lists it, before its text is loaded. */
export interface Article {
  /** BOOK/PATH. */
  id: string;
  bookId: string;
  path: string;
  title: string;
  excerpt: string;
  url: string;
}

export interface Paragraph {
  /** The section that it stands in; empty in the lead. */
  heading: string;
  text: string;
}

export interface Fact {
  /** What the row stands under: "Population" for "Total". */
  group?: string;
  label: string;
  value: string;
}

/** An entry of a disambiguation page. */
export interface Sense {
  text: string;
  link: string;
}

export interface Page {
  title: string;
  paragraphs: Paragraph[];
  /** The rows of the infobox. */
  facts: Fact[];
  /** Empty unless it is a disambiguation page. */
  senses: Sense[];
  /** On a Stack Exchange thread, what was asked. Its paragraphs are then the best answer. */
  question?: string;
}

export type LoadedArticle = Article &
  Page & { /** The title that it was found under, if that is another. */ alias?: string };

export const pageText = ({ paragraphs }: Pick<Page, 'paragraphs'>) => paragraphs.map(({ text }) => text).join('\n');
