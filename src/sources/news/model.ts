export interface Headline {
  id: string;
  title: string;
  /** The opening of the story, without markup. */
  summary: string;
  feed: string;
  url: string | null;
  publishedAt: number;
}

/** Where headlines come from. */
export interface NewsReader {
  /** The last several hundred stories, in any order. */
  fetchHeadlines(signal: AbortSignal): Promise<Headline[]>;
  probe(signal: AbortSignal): Promise<void>;
}
