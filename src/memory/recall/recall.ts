import type { Page } from '../../platform/graph/paging.ts';
import type { Locale } from '../../platform/locale.ts';
import { paced } from '../../platform/pacing.ts';
import { refusal } from '../../platform/problem.ts';
import { estimateTokens } from '../../platform/text/search-budget.ts';
import { best, type Scored } from '../../platform/text/search-fusion.ts';
import { analyse } from '../../platform/text/search-terms.ts';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';
import { canSee, type Viewer } from '../store/viewer.ts';
import { cleanTag } from '../writing/drafting.ts';
import { fittingSection } from '../writing/sections.ts';
import { excerptOf } from './excerpt.ts';
import { type EntryFilter, type Filters, filterOf } from './filters.ts';
import type { Mentions } from './mentions.ts';
import type { Entry, MetadataCache } from './metadata-cache.ts';
import { Ranking, trustFactors } from './ranking.ts';
import { isClose } from './semantic-search.ts';
import type { Nearness, Vectors } from './vectors.ts';

const DEFAULT_TOKEN_BUDGET = 800;
export const MOST_HITS = 100;
const DEEPEST_HIT = 1000;
const LONGEST_QUERY = 8000;
const WEAK_COVERAGE = 0.3;
/** The tokens taken by a card's id, kind, date, state and length. */
const CARD_TOKENS = 14;
const [SHORTEST_EXCERPT, LONGEST_EXCERPT] = [20, 150];

export const SUPPORTS = {
  GOOD: 'The best hit holds enough of what was asked.',
  WEAK: 'The hits hold little of what was asked, and may not answer it.',
  NONE: 'There are no hits.',
} as const;

export interface RecallRequest extends Filters {
  query?: string | null;
  /** Its last word may be unfinished. */
  asTyped?: boolean | null;
  first?: number | null;
  after?: string | null;
  tokenBudget?: number | null;
}

export type Factors = Record<'words' | 'meaning' | 'speaker' | 'date' | 'turn' | 'freshness' | 'trust', number> & {
  similarity: number | null;
};

export interface Card {
  memory: Memory;
  /** The part of it that fits the query, as a memory of its own. */
  section: Memory;
  excerpt: string;
  score: number;
  explain: Factors | null;
  /** Whether the embedder finds it to be on the query's subject. */
  isClose: boolean;
  /** The words of the query that neither it nor the turns around it hold. */
  lacking(): string[];
}

interface Found {
  hits: Array<Scored<Entry> & Partial<Pick<Card, 'explain' | 'isClose' | 'lacking'>>>;
  terms: Set<string>;
  coverage: number;
  unmatched: string[];
}

export interface Recall extends Page<Card>, Pick<Found, 'coverage' | 'unmatched'> {
  support: keyof typeof SUPPORTS;
  byMeaning: boolean;
  notice: string | null;
}

function bounds({ first, after, tokenBudget }: RecallRequest) {
  const [count, skip] = [first ?? 10, Number(after || 0)];
  if (count < 0 || count > MOST_HITS)
    throw refusal(`\`first\` is ${count}.`, `Ask for 0 to ${MOST_HITS}, and page with \`after\`.`);
  if (!Number.isSafeInteger(skip) || skip < 0)
    throw refusal('That is not a cursor.', 'Pass an `endCursor` as `after`.');
  // A caller that names a count and no budget gets that count.
  const budget = tokenBudget ?? Math.max(DEFAULT_TOKEN_BUDGET, (count * DEFAULT_TOKEN_BUDGET) / 10);
  if (budget < 1) throw refusal(`\`tokenBudget\` is ${budget}.`, 'Give a number above 0, or leave it out.');
  return { count, skip, budget };
}

/** Searches memories. It never writes. */
export class MemorySearch {
  constructor(
    private readonly store: Store,
    private readonly metadata: MetadataCache,
    private readonly mentions: Mentions,
    private readonly vectors: Vectors | undefined,
    private readonly locale: Locale,
  ) {}

  async recall(
    viewer: Viewer,
    request: RecallRequest,
    options: { wordsOnly?: boolean; maxWaitMs?: number } = {},
  ): Promise<Recall> {
    const { count, skip, budget } = bounds(request);
    const query = (request.query ?? '').slice(0, LONGEST_QUERY).toWellFormed().trim();
    const nearness = query && !options.wordsOnly ? await this.vectors?.nearness(query, options.maxWaitMs) : undefined;
    return this.metadata.read(async () => {
      const now = this.store.clock.now();
      const filter = filterOf(viewer, request, this.listed(viewer, request), now);
      const found = query
        ? await paced(this.search(filter, query, skip + count + 1, nearness, now, !!request.asTyped))
        : this.list(filter, skip + count + 1);
      const nodes = this.cards(viewer, found.hits.slice(skip, skip + count), found.terms, budget);
      const end = skip + nodes.length;
      return {
        nodes,
        pageInfo: { hasNextPage: found.hits.length > end, endCursor: nodes.length > 0 ? String(end) : null },
        support: found.hits.length === 0 ? 'NONE' : found.coverage < WEAK_COVERAGE ? 'WEAK' : 'GOOD',
        coverage: found.coverage,
        unmatched: found.unmatched,
        byMeaning: (nearness?.similarities.size ?? 0) > 0,
        notice: nearness?.notice ?? null,
      };
    });
  }

  private listed(viewer: Viewer, { tag, entity, about }: Filters): Array<Set<number>> {
    const seqs = (where: string, value: string) =>
      new Set(this.store.sql<number>(`select seq from memories where ${where}`).pluck().all({ value }));
    const sets = [
      tag && seqs(`tags != '[]' and exists (select 1 from json_each(tags) where value = @value)`, cleanTag(tag)),
      entity &&
        seqs(
          'subject is not null and (subject = @value collate nocase or object = @value collate nocase)',
          entity.trim(),
        ),
      about && new Set(this.mentions.of(viewer, about, DEEPEST_HIT, true).map(({ seq }) => seq)),
    ];
    return sets.flatMap((set) => set || []);
  }

  private list(filter: EntryFilter, depth: number): Found {
    const admitted = this.metadata.entries.filter(
      (entry): entry is Entry => !!entry && filter.inScope(entry) && filter.isSearched(entry) && filter.canBeHit(entry),
    );
    const hits = best(admitted.reverse(), depth, ({ occurredAt }) => occurredAt).map(({ key }) => ({ key, score: 0 }));
    return { hits, terms: new Set(), coverage: hits.length > 0 ? 1 : 0, unmatched: [] };
  }

  private *search(
    filter: EntryFilter,
    query: string,
    depth: number,
    nearness: Nearness | undefined,
    now: number,
    asTyped: boolean,
  ): Generator<void, Found> {
    const { entries } = this.metadata;
    const ranking = new Ranking(this.store, entries, filter, query, now, this.locale.zone);
    yield* ranking.weigh(nearness, asTyped ? analyse(query).findLast(({ part }) => !part)?.word : undefined);
    // Every page ranks to the same depth, so that all pages come from one ordering.
    const final = best(ranking.top(DEEPEST_HIT), depth, ({ key, score }) => {
      const { freshness, trust } = trustFactors(key, now);
      return score * freshness * trust;
    });
    const hits = final.map(({ key: { key }, score }) => {
      const factors = {
        speaker: ranking.speakerFactor(key),
        date: ranking.dateFactor(key),
        turn: ranking.turnFactor(key),
      };
      const similarity = nearness?.similarities.get(key.seq) ?? null;
      return {
        key,
        score,
        explain: {
          words: ranking.wordsOf(key),
          meaning: ranking.meaningOf(key),
          ...factors,
          similarity,
          ...trustFactors(key, now),
        },
        isClose: isClose(key, nearness),
        lacking: () => ranking.support([key]).unmatched,
      };
    });
    const support = ranking.support(hits.slice(0, 3).map(({ key }) => key));
    return { hits, terms: new Set(ranking.terms.map(({ term }) => term)), ...support };
  }

  /** Excerpts shrink before hits are dropped. The first card is always given, so that paging moves on. */
  private cards(viewer: Viewer, hits: Found['hits'], terms: Set<string>, budget: number): Card[] {
    const cards: Card[] = [];
    let left = budget;
    for (const { key, score, explain = null, isClose = false, lacking = () => [] } of hits) {
      const memory = this.store.bySeq(key.seq);
      // It may have changed while the search paused.
      if (memory?.state !== key.state || !canSee(viewer, memory)) continue;
      const frame = CARD_TOKENS + estimateTokens(memory.title ?? memory.headline ?? memory.name ?? '');
      const share = Math.floor(left / (hits.length - cards.length)) - frame;
      const section = fittingSection(memory, terms);
      const heading = section.title?.slice((memory.title?.length ?? -2) + 2);
      const excerpt = excerptOf(
        heading ? `${heading}: ${section.text}` : section.text,
        terms,
        Math.min(LONGEST_EXCERPT, Math.max(SHORTEST_EXCERPT, share)),
      );
      left -= frame + estimateTokens(excerpt);
      if (left < 0 && cards.length > 0) break;
      cards.push({ memory, section, excerpt, score, explain, isClose, lacking });
    }
    return cards;
  }
}
