import { LRUCache } from 'lru-cache';
import { listOf } from '../../platform/text/phrasing.ts';
import type { Claim, Source } from '../../sources/contract.ts';
import { type Classifier, FAIR_SIZE } from './classifier.ts';
import type { Mention, NameIndex } from './names.ts';
import { softmax } from './regression.ts';
import { isTelling, wordSet } from './tokens.ts';

/** The log-odds that one of the home's names adds, when every other word suits its source too. */
const NAME_WEIGHT = 4;
/** The same for a word that is only part of a name. */
const NAME_PART_WEIGHT = 1.5;
/** What is left of that for each word that does not suit: "garage" says little in "what is garage rock". */
const UNSUITED_SHARE = 0.35;
/** A question that nothing speaks for is a general one. */
const LIBRARY_HEAD_START = 0.6;
const JUDGE_HEAD_START = 1;
/** What a small source that is not configured loses, unless the question is about something of ours. */
const ABSENT_HANDICAP = 5;
const OWNING = wordSet('my our we own');
/** A source that is not configured is named only on this much evidence. */
const CLEARLY = 0.5;
/** With this much evidence for private sources, a question stays in the home. */
const POSSIBLY_PRIVATE = 0.3;
/** A private source with this share of the best one's evidence is asked as well. */
const ABOUT_EQUAL = 0.45;
/** The same, when the best one is an extra that is not configured. */
const WORTH_A_TRY = 0.15;
const MOST_TOGETHER = 3;
const SURE = 0.55;
const MOST_WORDS_SEARCHED = 200;

export interface Candidate {
  source: Source;
  probability: number;
  /** The home's names that speak for it. */
  names: string[];
  claim?: Claim;
}

/** Every source's share of the evidence, the best first. */
export type Evidence = [Candidate, ...Candidate[]];

export interface Route {
  sources: string[];
  reason: string;
  /** It must not reach an outside service. */
  private: boolean;
  sure: boolean;
}

const isAbsentExtra = ({ connection, examples }: Source) => !connection && examples.length < FAIR_SIZE;

const ranked = (candidates: Candidate[]) => candidates.sort((a, b) => b.probability - a.probability) as Evidence;

const shareOf = (candidates: Candidate[]) => candidates.reduce((sum, { probability }) => sum + probability, 0);

/** Each claim takes its strength's share of the evidence from all the rest. */
export function withClaims(evidence: Evidence, claims: Map<Source, Claim>): Evidence {
  const strengths = [...claims.values()].reduce((sum, { strength }) => sum + strength, 0);
  return ranked(
    evidence.map((candidate) => {
      const claim = claims.get(candidate.source);
      const claimed = (claim?.strength ?? 0) / Math.max(1, strengths);
      return { ...candidate, claim, probability: candidate.probability * Math.max(0, 1 - strengths) + claimed };
    }),
  );
}

/** A name alone can only be ours, while "what is Proxmox" asks about the thing itself. */
function weightOf({ from, to }: Mention, words: string[]): number {
  if (from === 0 && to === words.length) return 5 * NAME_WEIGHT;
  const defines = words[0] === 'what' && from === 2 && to === 3 && words.length <= 4 && !/ing$/.test(words[3] ?? '');
  return defines ? 0 : NAME_WEIGHT;
}

function reasonFor(chosen: Candidate[]): string {
  const claim = chosen.find((each) => each.claim)?.claim;
  if (claim) return claim.reason;
  const names = [...new Set(chosen.flatMap((each) => each.names))];
  const resembles = `resembles questions for ${listOf(chosen.map(({ source }) => source.label))}`;
  return names.length > 0 ? `It names ${listOf(names, 3)}, and ${resembles}.` : `It ${resembles}.`;
}

/** Weighs where a question belongs, from the sources' examples and this home's names as they stand. */
export class Router {
  /** The first public source is the library. It and its fallback take whatever belongs nowhere else. */
  readonly general: Source[];
  private readonly respellings = new LRUCache<string, string>({ max: 500 });

  constructor(
    readonly sources: readonly Source[],
    private readonly classifier: Classifier,
    private readonly names: NameIndex[],
  ) {
    const library = sources.find((source) => !source.private);
    this.general = sources.filter((source) => source === library || source.name === library?.fallback);
  }

  /** The word of one of the source's names that this one is a slip for. */
  respellName(word: string, source?: string): string | undefined {
    if (this.isKnown(word)) return undefined;
    const indexes = this.names.filter(({ isEmpty }, at) => !isEmpty && (!source || this.sources[at]?.name === source));
    return indexes.map((index) => index.respell(word)).find(Boolean);
  }

  /** A statement is a condition, which leans to the sources that can judge one. */
  weigh(written: string[], isStatement = false): Evidence {
    const words = written.slice(0, MOST_WORDS_SEARCHED).map((word) => this.respelt(word));
    const scores = this.classifier.scores([...words, ...written.slice(MOST_WORDS_SEARCHED)]);
    const libraryHeadStart = words.some((word) => this.classifier.knows(word)) ? LIBRARY_HEAD_START : NAME_WEIGHT;
    const ofOurs = words.some((word) => OWNING.has(word));
    const names = this.sources.map((source, index) => {
      const { phrases, weight } = this.nameEvidence(words, index);
      const headStart =
        (source === this.general[0] ? libraryHeadStart : 0) +
        (isStatement && source.connection?.judge ? JUDGE_HEAD_START : 0) -
        (isAbsentExtra(source) && !ofOurs ? ABSENT_HANDICAP : 0);
      scores[index] = (scores[index] ?? 0) + weight + headStart;
      return phrases;
    });
    softmax(scores);
    return ranked(
      this.sources.map((source, index) => ({ source, probability: scores[index] ?? 0, names: names[index] ?? [] })),
    );
  }

  /** A personal question, such as "what is my locker code", is private unless it clearly belongs to a live source. */
  choose(evidence: Evidence, personal: boolean): Route {
    const [best] = evidence;
    const inHome = evidence.filter(({ source }) => source.private);
    const isPrivate =
      best.source.private ||
      shareOf(inHome) >= POSSIBLY_PRIVATE ||
      (personal && (best.source === this.general[0] || best.probability < SURE));
    const route = (chosen: Candidate[], reason = reasonFor(chosen)): Route => ({
      sources: chosen.map(({ source }) => source.name),
      reason,
      private: isPrivate,
      sure: shareOf(chosen) >= SURE || !best.source.connection,
    });
    const allowed = ({ source }: Candidate) => source.connection && !(isPrivate && source.outside);
    const lead = inHome[0] && shareOf(inHome) > Math.max(best.probability, CLEARLY) ? inHome[0] : best;
    if (lead.source.private) {
      const least = lead.probability * (isAbsentExtra(lead.source) ? WORTH_A_TRY : ABOUT_EQUAL);
      const close = inHome.filter(({ probability }) => probability >= least);
      const ready = close.filter(allowed).slice(0, MOST_TOGETHER);
      if (ready.length > 0) return route(ready);
      if (shareOf(inHome) >= CLEARLY) return route([lead]);
    } else if (allowed(lead)) return route([lead]);
    return this.secondBest(evidence, allowed, route);
  }

  private secondBest(
    evidence: Evidence,
    allowed: (candidate: Candidate) => unknown,
    route: (chosen: Candidate[], reason?: string) => Route,
  ): Route {
    const [best] = evidence;
    // The live web knows more of weather and news than an encyclopedia does.
    const order = best.source.private ? this.general : this.general.toReversed();
    const general = order.flatMap((each) => evidence.filter(({ source }) => source === each)).find(allowed);
    const inHome = evidence.find(({ source }) => source.private);
    if (best.source.connection)
      return route(
        [inHome && allowed(inHome) ? inHome : (general ?? inHome ?? best)],
        'It may concern the home, so it stays there.',
      );
    if (!general) return route([best]);
    return route([general], `${best.source.label} is not configured, so it is taken as a general question.`);
  }

  private isKnown(word: string): boolean {
    return this.classifier.knows(word) || this.names.some((index) => index.has(word));
  }

  private respelt(word: string): string {
    if (this.isKnown(word)) return word;
    const respelt = this.respellings.get(word) ?? this.classifier.respell(word) ?? this.respellName(word) ?? word;
    this.respellings.set(word, respelt);
    return respelt;
  }

  private nameEvidence(words: string[], source: number): { phrases: string[]; weight: number } {
    const index = this.names[source];
    if (!index || index.isEmpty) return { phrases: [], weight: 0 };
    const mentions = index.mentions(words);
    const isNamed = (at: number) => mentions.some(({ from, to }) => at >= from && at < to);
    const others = words.filter(
      (word, at) => isTelling(word) && !isNamed(at) && !this.classifier.expects(source, word),
    );
    const unsuited = others.filter((word) => !index.has(word)).length;
    const [first] = mentions;
    const weight = first ? weightOf(first, words) : unsuited < others.length ? NAME_PART_WEIGHT : 0;
    return { phrases: mentions.map(({ phrase }) => phrase), weight: weight * UNSUITED_SHARE ** unsuited };
  }
}
