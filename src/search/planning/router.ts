import { LRUCache } from 'lru-cache';
import { isOrdinaryWord } from '../../language/words/english.ts';
import { wordSet } from '../../language/words/table.ts';
import type { Claim, Source } from '../../sources/contract.ts';
import type { PrivacyClassifier } from '../privacy/classifier.ts';
import { type Classifier, FAIR_SIZE } from './classifier.ts';
import { UNKNOWN_WORD } from './lexicon.ts';
import type { Mention, NameIndex } from './names.ts';
import { softmax } from './regression.ts';
import { isTelling, LONGEST_WORD_KEPT } from './tokens.ts';

/** The log-odds that one of the home's names adds, when every other word suits its source too. */
const NAME_WEIGHT = 4;
/** The same for a word that is only part of a name. */
const NAME_PART_WEIGHT = 1.5;
/**
 * That weight is multiplied by this for each word that does not suit: "garage" says little in "what is garage rock".
 */
const UNSUITED_SHARE = 0.35;
/** With no other evidence, a question goes to the library. */
const LIBRARY_HEAD_START = 0.6;
const JUDGE_HEAD_START = 1;
/** What a small source that is not configured loses, unless the question is about something of ours. */
const ABSENT_HANDICAP = 5;
/** What a private source loses for each word that neither its examples nor its names have. */
const ODD_WORD_HANDICAP = 0.4;
const MOST_ODD_WORDS = 4;
/** A bare word or two, such as "cats", is a topic for the library, unless one is typical of another source. */
const LONGEST_TOPIC_WORDS = 2;
const TOPIC_HANDICAP = 8;
const TYPICAL_USES = 5;
const PAST = wordSet('did was were been happened last ago since earlier yesterday overnight');
const OWNING = wordSet('my our we own');
const MOST_WORDS_SEARCHED = 200;

/** A word, with its place in the question and its number in the lexicon. */
interface Word {
  word: string;
  at: number;
  id: number;
}

export interface Candidate {
  source: Source;
  probability: number;
  /** The home's names in the question that point to this source. */
  names: string[];
  claim?: Claim;
}

/** Every source's share of the evidence, the best first. */
export type Evidence = [Candidate, ...Candidate[]];

export const isAbsentExtra = ({ connection, examples }: Source) => !connection && examples.length < FAIR_SIZE;

export const ranked = (candidates: Candidate[]) => candidates.sort((a, b) => b.probability - a.probability) as Evidence;

/** A bare name must mean our own thing, while "what is Proxmox" asks about the product. */
function weightOf({ from, to }: Mention, words: string[]): number {
  if (from === 0 && to === words.length) return 5 * NAME_WEIGHT;
  const defines = words[0] === 'what' && from === 2 && to === 3 && words.length <= 4 && !/ing$/.test(words[3] ?? '');
  return defines ? 0 : NAME_WEIGHT;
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
    readonly wording: PrivacyClassifier,
  ) {
    const library = sources.find((source) => !source.private);
    this.general = sources.filter((source) => source === library || source.name === library?.fallback);
  }

  /** The word in the source's names that this one is a typo for. */
  respellName(word: string, source?: string): string | undefined {
    if (this.isKnown(word)) return undefined;
    const indexes = this.names.filter(({ isEmpty }, at) => !isEmpty && (!source || this.sources[at]?.name === source));
    const name = indexes.map((index) => index.respell(word)).find(Boolean);
    return name && !isOrdinaryWord(word) ? name : undefined;
  }

  isPerson(word: string): boolean {
    return this.names.some((index) => index.isPerson(word));
  }

  /** Whether the word is in the source's names, or often in its examples. */
  isTypical(source: Source, word: string): boolean {
    const { lexicon } = this.classifier;
    const index = this.sources.indexOf(source);
    if (this.names[index]?.has(word)) return true;
    const times = TYPICAL_USES * Math.min(1, source.examples.length / FAIR_SIZE);
    return !isAbsentExtra(source) && lexicon.expects(index, lexicon.idOf(word), times);
  }

  /** A statement is a condition, which leans to the sources that can judge one. */
  weigh(written: string[], isStatement = false): Evidence {
    const words = written.slice(0, MOST_WORDS_SEARCHED).map((word) => this.respelt(word));
    const scores = this.classifier.scores(words.concat(written.slice(MOST_WORDS_SEARCHED)));
    const known = words.map((word, at) => ({ word, at, id: this.classifier.lexicon.idOf(word) }));
    const telling = known.filter(({ word }) => isTelling(word));
    const libraryHeadStart = known.some(({ id }) => id !== UNKNOWN_WORD) ? LIBRARY_HEAD_START : NAME_WEIGHT;
    const isTopic =
      words.length <= LONGEST_TOPIC_WORDS && words.every((word) => isTelling(word) || word === '0' || word === 'the');
    const ofOurs = words.some((word) => OWNING.has(word));
    const past = words.filter((word) => PAST.has(word));
    const candidates = this.sources.map((source, index) => {
      const { names, fit } = this.namesFor(index, past)
        .map((each) => this.fitOf(words, telling, index, each))
        .reduce((best, each) => (each.fit > best.fit ? each : best));
      const headStart =
        (source === this.general[0] ? libraryHeadStart : isTopic && !this.hasSay(index, known) ? -TOPIC_HANDICAP : 0) +
        (isStatement && source.connection?.judge ? JUDGE_HEAD_START : 0) -
        (isAbsentExtra(source) && !ofOurs ? ABSENT_HANDICAP : 0);
      const isBarred = source.connection?.suits?.(words) === false;
      scores[index] = isBarred ? Number.NEGATIVE_INFINITY : (scores[index] ?? 0) + fit + headStart;
      return { source, probability: 0, names };
    });
    softmax(scores);
    for (const [index, candidate] of candidates.entries()) candidate.probability = scores[index] ?? 0;
    return ranked(candidates);
  }

  private isKnown(word: string): boolean {
    return this.classifier.lexicon.idOf(word) !== UNKNOWN_WORD || this.names.some((index) => index.has(word));
  }

  private respelt(word: string): string {
    if (this.isKnown(word)) return word;
    const respelt =
      this.respellings.get(word) ?? this.classifier.lexicon.respell(word) ?? this.respellName(word) ?? word;
    if (word.length <= LONGEST_WORD_KEPT) this.respellings.set(word, respelt);
    return respelt;
  }

  private hasSay(source: number, topic: Word[]): boolean {
    const ids = topic.map(({ id }) => id);
    const suits = ({ word }: Word) => isTelling(word) && this.isTypical(this.sources[source] as Source, word);
    return this.classifier.isExample(source, ids) || topic.some(suits);
  }

  /** The source for the home's past has no names of its own, and uses those of the others. */
  private namesFor(index: number, pastWords: string[]): NameIndex[] {
    const [source, own] = [this.sources[index] as Source, this.names[index] as NameIndex];
    const borrows = source.private && own.isEmpty && pastWords.some((word) => this.isTypical(source, word));
    return borrows
      ? this.names.filter((each, at) => each === own || (!each.isEmpty && this.sources[at]?.private))
      : [own];
  }

  /** The source's names in the question, and the log-odds of how well its names and examples account for the words. */
  private fitOf(words: string[], telling: Word[], source: number, index: NameIndex): { names: string[]; fit: number } {
    const mentions = index.isEmpty ? [] : index.mentions(words);
    let [unsuited, nameParts] = [0, 0];
    for (const { word, id, at } of telling) {
      if (this.classifier.lexicon.expects(source, id) || mentions.some(({ from, to }) => at >= from && at < to))
        continue;
      if (!index.isEmpty && index.has(word)) nameParts++;
      else unsuited++;
    }
    const weight = mentions[0] ? weightOf(mentions[0], words) : nameParts > 0 ? NAME_PART_WEIGHT : 0;
    const handicap = this.sources[source]?.private ? ODD_WORD_HANDICAP * Math.min(unsuited, MOST_ODD_WORDS) : 0;
    return {
      names: mentions.map(({ phrase }) => phrase),
      fit: (weight && weight * UNSUITED_SHARE ** unsuited) - handicap,
    };
  }
}
