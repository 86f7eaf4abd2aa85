import * as z from 'zod';
import type { Llm } from '../../platform/llm/index.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { webRequestIn } from '../../platform/text/web-request.ts';
import { words } from '../../platform/text/words.ts';
import { within } from '../../platform/waiting.ts';
import type { Question } from '../contract.ts';
import type { SearxngClient } from './client.ts';
import type { WebResult } from './model.ts';
import { type RankingLimits, rank, type ScoredResult } from './ranking.ts';

/** The share of the answer's time after which a reworded search is no longer waited for. */
const REWORDING_SHARE = 0.6;
const INSTRUCTION = /^(?:(?:please|can you|could you) )*(?:search for|look up|(?:web|google) search)[:,]? (?=\S)/i;

/** "Look up usb hubs" is a search for usb hubs. */
const withoutInstruction = (text: string) => webRequestIn(text) ?? collapseSpace(text).replace(INSTRUCTION, '');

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
    private readonly llm: Llm,
    private readonly limits: RankingLimits & { QUERY_EXPANSION_MIN_WORDS: number },
  ) {}

  /** For a person's question: without its instruction, and with a model's rewording searched beside it. */
  answer(question: Question): Promise<RankedReply> {
    const query = withoutInstruction(question.text);
    return this.find(query, question.signal, this.reworded(query, question));
  }

  async find(query: string, signal?: AbortSignal, more?: Promise<WebResult[]>): Promise<RankedReply> {
    const { directAnswers, results } = await this.client.search(query, signal);
    const lists = [results, (await more) ?? []];
    const scored = lists.flatMap((list) => list.slice(0, this.limits.WEB_NEWS_RAW_RESULT_BUDGET));
    return { directAnswers, results: rank(query, scored, this.limits), fetched: lists.flat().length };
  }

  /** This search is optional, so its failures are ignored. */
  private async reworded(query: string, question: Question): Promise<WebResult[]> {
    const said = words(query);
    if (!this.llm.chat || said.length < this.limits.QUERY_EXPANSION_MIN_WORDS) return [];
    const isUsable = (other: string) => {
      const its = words(other);
      return its.length > 0 && its.length <= 2 * said.length && its.join() !== said.join();
    };
    const search = async (late: AbortSignal) => {
      const chosen = await this.llm.decide({
        kind: 'altquery',
        subject: query,
        prompt: `Reword this web search once, keeping its meaning and its names, in about as many words. Reply as {"query": text}.\n\nSearch: ${query}`,
        schema: z.object({ query: z.string().refine(isUsable) }),
        question,
      });
      return chosen ? (await this.client.search(chosen.query, AbortSignal.any([question.signal, late]))).results : [];
    };
    return within(
      (question.deadline - question.now) * REWORDING_SHARE,
      () => new Error('Too late to be of use'),
      search,
    ).catch(() => []);
  }
}
