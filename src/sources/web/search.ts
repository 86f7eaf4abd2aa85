import type { SearxngClient } from './client.ts';
import { type RankingLimits, rank, type ScoredResult } from './ranking.ts';

export interface RankedReply {
  directAnswers: string[];
  results: ScoredResult[];
  /** How many results there were before weak ones were dropped. */
  fetched: number;
}

/** SearXNG's results, scored against the question. */
export class WebSearch {
  constructor(
    readonly client: SearxngClient,
    private readonly limits: RankingLimits,
  ) {}

  async find(query: string, signal?: AbortSignal): Promise<RankedReply> {
    const { directAnswers, results } = await this.client.search(query, signal);
    return { directAnswers, results: rank(query, results, this.limits), fetched: results.length };
  }
}
