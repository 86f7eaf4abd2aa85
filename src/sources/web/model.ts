export interface WebResult {
  title: string;
  snippet: string;
  url: string;
  publishedAt: number | null;
}

export interface WebReply {
  /** What SearXNG answered by itself, such as a unit conversion. */
  directAnswers: string[];
  results: WebResult[];
}
