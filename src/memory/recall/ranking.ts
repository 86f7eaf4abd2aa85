import { best, type Scored } from '../../platform/text/search-fusion.ts';
import type { SearchTerm } from '../../platform/text/search-terms.ts';
import { retrievability } from '../model.ts';
import { ASKS, TELLS_WHEN } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import type { EntryFilter } from './filters.ts';
import type { Entry } from './metadata-cache.ts';
import { SemanticSearch } from './semantic-search.ts';
import { type Cues, cuesOf } from './time-cues.ts';
import type { Nearness } from './vectors.ts';

// These weights were tuned on five LoCoMo conversations. `npm run bench -- memory` measures a change to them.
/** BM25's k1 and b. */
const SATURATION = 1.2;
const LENGTH_PULL = 0.3;
const SHORTEST_STEM = 5;
const PART_WEIGHT = 0.5;
/**
 * The share of its neighbours' scores that a conversation turn gains. A question gives more to its answer, and keeps
 * less.
 */
const FROM_BEFORE = 0.5;
const FROM_QUESTION = 0.8;
const FROM_AFTER = 0.25;
const FROM_SECOND_BEFORE = 0.25;
const FROM_SECOND_AFTER = 0.1;
const QUESTION_FACTOR = 0.85;
const THREAD_SHARE = 0.5;
/** Boosts for a speaker that the query names, a date in it, and, if it asks when, a text that tells a time. */
const SPEAKER_FACTOR = 2;
const DATE_FACTOR = 2;
const DATE_SHARE = 0.1;
const WHEN_FACTOR = 1.5;
/** The nearest memory by meaning gains this share of what the query's words are worth. */
const MEANING_SHARE = 0.3;

/** An entry's status in a search. It is 0 for one that is filtered out. */
const [SEARCHED, CAN_BE_HIT] = [1, 2];

interface Weighed extends SearchTerm {
  weight: number;
  /** The `seq` of each occurrence, ascending. */
  postings: number[];
}

/** BM25 over the memories that one viewer can see. FTS5 holds the postings; its own ranking knows no threads or scopes. */
export class Ranking {
  readonly cues: Cues;
  readonly terms: Weighed[] = [];
  private readonly status: Uint8Array;
  private readonly scores: Float32Array;
  private readonly matched: Entry[] = [];
  private readonly threadBest = new Map<Entry[], number>();
  private meaning?: SemanticSearch;
  private meaningWeight = 0;
  private count = 0;
  private usualSize = 1;
  private topScore = 0;

  constructor(
    private readonly store: Store,
    private readonly entries: Array<Entry | undefined>,
    filter: EntryFilter,
    query: string,
    now: number,
    zone: string,
  ) {
    this.status = new Uint8Array(entries.length);
    this.scores = new Float32Array(entries.length);
    this.cues = cuesOf(query, this.applyFilter(filter), now, zone);
  }

  /** Scores every match. Common words have many, so it yields between steps. */
  *weigh(nearness?: Nearness, unfinished?: string): Generator<void> {
    const frequencies = new Float32Array(this.status.length);
    for (const term of this.cues.terms) {
      yield;
      const occurrences =
        term.word === unfinished && !term.part && unfinished.length > 1
          ? this.beginningWith(term)
          : this.store.sql<string>('select json_group_array(doc) from postings where term = ?').pluck().get(term.term);
      yield;
      const postings = (JSON.parse(occurrences ?? '[]') as number[]).filter((seq) => this.status[seq]);
      yield;
      this.score(term, postings, frequencies);
    }
    yield;
    for (const { seq, turns } of this.matched) {
      const score = this.scores[seq] ?? 0;
      this.topScore = Math.max(this.topScore, score);
      if (turns && score > (this.threadBest.get(turns) ?? 0)) this.threadBest.set(turns, score);
    }
    yield;
    this.meaning =
      nearness && new SemanticSearch(nearness, (seq) => (this.canBeHit(seq) ? this.entries[seq] : undefined));
    this.meaningWeight = MEANING_SHARE * (this.terms.reduce((sum, { weight }) => sum + weight, 0) || 1);
    yield;
  }

  /** Completes a partly typed word. Indexed stems may be shorter than it: "restarti" must find "restart". */
  private beginningWith({ term, word }: SearchTerm): string | undefined {
    const stems = [1, 2].map((cut) => (word.length - cut >= SHORTEST_STEM ? word.slice(0, -cut) : term));
    return this.store
      .sql<string>(`select json_group_array(doc) from (
        select doc from postings where term >= @word and term < @word || char(1114111)
        union all select doc from postings where term in (@term, @one, @two) and instr(term, @word) != 1 order by doc)`)
      .pluck()
      .get({ word, term, one: stems[0], two: stems[1] });
  }

  private canBeHit(seq: number): boolean {
    return this.status[seq] === CAN_BE_HIT;
  }

  /** The best entries by words and meaning, before age and confidence are weighed in. */
  top(count: number): Array<Scored<Entry>> {
    const { window } = this.cues;
    const onlyDated = this.matched.length > 0 || this.terms.every(({ term }) => this.cues.dateTerms.has(term));
    const byDate =
      window && onlyDated
        ? this.entries.filter(
            (entry) => entry && this.canBeHit(entry.seq) && !this.scores[entry.seq] && this.isDated(entry),
          )
        : [];
    const unmatched = new Set([
      ...(byDate as Entry[]),
      ...(this.meaning?.near ?? []).filter(({ seq }) => !this.scores[seq]),
    ]);
    return best(
      this.matched.concat([...unmatched]),
      count,
      (entry) => (this.wordsOf(entry) + this.meaningOf(entry)) * this.cueFactor(entry),
    );
  }

  meaningOf(entry: Entry): number {
    return this.meaningWeight * (this.meaning?.of(entry) ?? 0);
  }

  /** Its BM25 score, with what it borrows from its neighbours, its thread and a date. */
  wordsOf(entry: Entry): number {
    const own = this.scores[entry.seq] ?? 0;
    // A memory outside any thread uses its own score as the thread's.
    const thread = entry.turns ? (this.threadBest.get(entry.turns) ?? 0) : own;
    return own + THREAD_SHARE * thread + (this.isDated(entry) ? DATE_SHARE * (this.topScore || 1) : 0);
  }

  speakerFactor({ speaker }: Entry): number {
    return speaker === this.cues.speaker ? SPEAKER_FACTOR : 1;
  }

  dateFactor(entry: Entry): number {
    return (
      (this.isDated(entry) ? DATE_FACTOR : 1) * (this.cues.asksWhen && entry.traits & TELLS_WHEN ? WHEN_FACTOR : 1)
    );
  }

  /** In a conversation, a question is less likely to hold the answer than the reply to it. */
  turnFactor({ turns, traits }: Entry): number {
    return turns && traits & ASKS ? QUESTION_FACTOR : 1;
  }

  /** The IDF-weighted share of the query's terms that the best of these hits holds, with its neighbours. */
  support(hits: Entry[]): { coverage: number; unmatched: string[] } {
    const wanted = this.terms.filter(({ term }) => !this.cues.dateTerms.has(term));
    const total = wanted.reduce((sum, { weight }) => sum + weight, 0);
    const shares = hits.map((hit) => {
      const around = [hit, hit.before, hit.before?.before, hit.after, hit.after?.after];
      const found = wanted.filter(({ postings }) => around.some((entry) => entry && postings.includes(entry.seq)));
      return { found, coverage: total === 0 ? 1 : found.reduce((sum, { weight }) => sum + weight, 0) / total };
    });
    const { found = [], coverage = 0 } = shares.sort((a, b) => b.coverage - a.coverage)[0] ?? {};
    const unmatched = wanted.filter((term) => !term.part && !found.includes(term)).map(({ word }) => word);
    return { coverage, unmatched };
  }

  private cueFactor(entry: Entry): number {
    return this.speakerFactor(entry) * this.dateFactor(entry) * this.turnFactor(entry);
  }

  private isDated({ occurredAt }: Entry): boolean {
    const { window } = this.cues;
    return window !== undefined && occurredAt >= window.from && occurredAt < window.to;
  }

  /** Applies the filters to everything, before any cut-off. Returns the speakers. */
  private applyFilter(filter: EntryFilter): Set<string> {
    const speakers = new Set<string>();
    let size = 0;
    for (const entry of this.entries) {
      if (!entry || !filter.inScope(entry) || !filter.isSearched(entry)) continue;
      this.status[entry.seq] = filter.canBeHit(entry) ? CAN_BE_HIT : SEARCHED;
      this.count++;
      size += entry.size;
      if (entry.speaker !== null) speakers.add(entry.speaker);
    }
    this.usualSize = size / this.count || 1;
    return speakers;
  }

  private score(term: SearchTerm, postings: number[], frequencies: Float32Array): void {
    const holders = postings.filter((seq, index) => seq !== postings[index - 1]).length;
    const weight = Math.log(1 + (this.count - holders + 0.5) / (holders + 0.5)) * (term.part ? PART_WEIGHT : 1);
    this.terms.push({ ...term, weight, postings });
    const reached: Entry[] = [];
    const lend = (entry: Entry | undefined, amount: number) => {
      if (!entry || this.status[entry.seq] !== CAN_BE_HIT) return;
      const had = frequencies[entry.seq] ?? 0;
      if (had === 0) reached.push(entry);
      frequencies[entry.seq] = had + amount;
    };
    for (const seq of postings) {
      const entry = this.entries[seq];
      if (!entry) continue;
      const amount = 1 / (1 - LENGTH_PULL + (LENGTH_PULL * entry.size) / this.usualSize);
      lend(entry, amount);
      lend(entry.after, amount * (entry.traits & ASKS ? FROM_QUESTION : FROM_BEFORE));
      lend(entry.after?.after, amount * FROM_SECOND_BEFORE);
      lend(entry.before, amount * FROM_AFTER);
      lend(entry.before?.before, amount * FROM_SECOND_AFTER);
    }
    for (const entry of reached) {
      const [frequency = 0, had = 0] = [frequencies[entry.seq], this.scores[entry.seq]];
      if (had === 0) this.matched.push(entry);
      this.scores[entry.seq] = had + (weight * frequency * (SATURATION + 1)) / (frequency + SATURATION);
      frequencies[entry.seq] = 0;
    }
  }
}

/** Age and confidence only break near ties. */
export const trustFactors = (entry: Entry, now: number) => ({
  freshness: 0.9 + 0.1 * retrievability(entry, now),
  trust: 0.8 + 0.2 * entry.confidence,
});
