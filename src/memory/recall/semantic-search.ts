import { best } from '../../platform/text/search-fusion.ts';
import { ASKS } from '../store/derived-fields.ts';
import type { Entry } from './metadata-cache.ts';
import type { Nearness } from './vectors.ts';

const MOST_NEAR = 500;
/**
 * Similarity thresholds, from 0 (unrelated) to 1 (the query itself): to count at all, and to be on the same subject.
 */
const NEAR = 0.2;
const CLOSE = 0.4;
/** The share of score that a turn gains from the question before it, the turn after it, and its thread's best. */
const FROM_QUESTION = 0.5;
const FROM_AFTER = 0.5;
const THREAD_SHARE = 0.25;

const similarityAt = (share: number, { unrelated }: Nearness) => unrelated + share * (1 - unrelated);

export const isClose = ({ seq }: Entry, nearness: Nearness | undefined) =>
  !!nearness && (nearness.similarities.get(seq) ?? 0) > similarityAt(CLOSE, nearness);

/**
 * Scores memories by meaning: 1 for the nearest and 0 for an average one, before neighbours' shares are added. Scores
 * are relative, because each model has its own scale.
 */
export class SemanticSearch {
  private readonly scores = new Map<Entry, number>();
  private readonly threadBest = new Map<Entry[], number>();

  constructor(nearness: Nearness, admitted: (seq: number) => Entry | undefined) {
    const { similarities, unrelated } = nearness;
    const seqs = [...similarities.keys()].filter(admitted);
    const similarityOf = (seq: number) => similarities.get(seq) ?? 0;
    // The average includes one unrelated text, so that a lone memory can still stand out.
    const average = seqs.reduce((sum, seq) => sum + similarityOf(seq), unrelated) / (seqs.length + 1);
    const floor = Math.max(average, similarityAt(NEAR, nearness));
    const near = best(seqs, MOST_NEAR, similarityOf).filter(({ score }) => score > floor);
    const lend = (entry: Entry | undefined, amount: number) => {
      if (entry && admitted(entry.seq)) this.scores.set(entry, (this.scores.get(entry) ?? 0) + amount);
    };
    for (const { key, score } of near) {
      const entry = admitted(key);
      const amount = (score - floor) / ((near[0]?.score ?? score) - floor);
      lend(entry, amount);
      lend(entry?.before, amount * FROM_AFTER);
      if (entry && entry.traits & ASKS) lend(entry.after, amount * FROM_QUESTION);
    }
    for (const [{ turns }, score] of this.scores) {
      if (turns && score > (this.threadBest.get(turns) ?? 0)) this.threadBest.set(turns, score);
    }
  }

  get near(): Entry[] {
    return [...this.scores.keys()];
  }

  of(entry: Entry): number {
    const own = this.scores.get(entry) ?? 0;
    return own + THREAD_SHARE * (entry.turns ? (this.threadBest.get(entry.turns) ?? 0) : own);
  }
}
