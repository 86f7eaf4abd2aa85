import { STOP_WORDS } from '../../platform/text/words.ts';
import { KIND_COUNT, kindOf } from './kinds.ts';
import { Speller } from './spelling.ts';
import { stemOf } from './tokens.ts';

/** Stands for any word that no example has, unless it is of a known kind. */
export const UNKNOWN_WORD = 0;
/** Stands for the start or the end of a question. */
export const EDGE = 1;
const FIRST_KIND = 2;
const FIRST_WORD = FIRST_KIND + KIND_COUNT;
/** A word in this few examples is sometimes hidden in training, which teaches how to treat unknown words. */
const RARE = 14;
/** A word or a kind that is used more often than this counts as typical. */
const ESTABLISHED = 3;
/** How many words of ordinary text each class is credited with, so that a small one is not judged by its gaps. */
const SMOOTHING_WORDS = 300;

const kindIdOf = (stem: string) => FIRST_KIND + (kindOf(stem) ?? -FIRST_KIND);

export interface LexiconData {
  /** By stem. */
  ids: Map<string, number>;
  kinds: number[];
  grammar: Set<number>;
  /** How often each word is used: by each class in turn, then by all. */
  uses: number[];
  /** How many words of content each class has, then all. */
  sizes: number[];
  /** The spellings that are common enough to correct a typo to. */
  common: Set<string>;
}

/** The examples' words by number, and how often each class uses them. */
export class Lexicon {
  /** The column, after the classes' own, that holds their sum. */
  private readonly all: number;
  private readonly speller = new Speller();

  constructor(readonly data: LexiconData) {
    this.all = data.sizes.length - 1;
    for (const word of data.common) this.speller.add(word);
  }

  static empty(classCount: number): Lexicon {
    return new Lexicon({
      ids: new Map(),
      kinds: Array.from({ length: FIRST_WORD }, (_, id) => (id < FIRST_KIND ? UNKNOWN_WORD : id)),
      grammar: new Set(),
      uses: Array(FIRST_WORD * (classCount + 1)).fill(0),
      sizes: Array(classCount + 1).fill(0),
      common: new Set(),
    });
  }

  /** Counts one use of the word by the class, and gives its number. */
  add(word: string, index: number): number {
    const { ids, uses, sizes, common } = this.data;
    const id = ids.get(stemOf(word)) ?? this.enrol(word);
    const kind = this.kindAt(id);
    for (const column of [index, this.all]) {
      uses[id * sizes.length + column] = this.uses(id, column) + 1;
      if (kind !== UNKNOWN_WORD) uses[kind * sizes.length + column] = this.uses(kind, column) + 1;
      if (this.isContent(id)) sizes[column] = (sizes[column] ?? 0) + 1;
    }
    if (this.uses(id, this.all) > ESTABLISHED) common.add(word);
    return id;
  }

  idOf(word: string): number {
    const stem = stemOf(word);
    return this.data.ids.get(stem) ?? kindIdOf(stem);
  }

  /** What stands for the word when it is hidden: its kind, or else UNKNOWN_WORD. */
  kindAt(id: number): number {
    return this.data.kinds[id] ?? UNKNOWN_WORD;
  }

  isContent(id: number): boolean {
    return id !== UNKNOWN_WORD && !this.data.grammar.has(id);
  }

  isRare(id: number): boolean {
    return this.isContent(id) && this.uses(id, this.all) <= RARE;
  }

  /** Whether the class's examples use the word more than so many times, or often use its kind. */
  expects(index: number, id: number, times = 0): boolean {
    return this.uses(id, index) > times || this.uses(this.kindAt(id), index) > Math.max(times, ESTABLISHED);
  }

  /** The common word that this one may be a typo for. */
  respell(word: string): string | undefined {
    return this.speller.correct(word);
  }

  /** How many times likelier the word is in the class's examples than in all, as naive Bayes has it. Its kind counts half. */
  affinity(id: number, index: number): number {
    const kind = this.kindAt(id);
    return kind === UNKNOWN_WORD ? this.lift(id, index) : Math.sqrt(this.lift(id, index) * this.lift(kind, index));
  }

  private lift(id: number, index: number): number {
    const { sizes } = this.data;
    const share = this.uses(id, this.all) / (sizes[this.all] ?? 1);
    return share ? (this.uses(id, index) / share + SMOOTHING_WORDS) / ((sizes[index] ?? 0) + SMOOTHING_WORDS) : 1;
  }

  private uses(id: number, column: number): number {
    return this.data.uses[id * (this.all + 1) + column] ?? 0;
  }

  private enrol(word: string): number {
    const { ids, kinds, grammar, uses, sizes } = this.data;
    const id = kinds.push(kindIdOf(stemOf(word))) - 1;
    ids.set(stemOf(word), id);
    if (STOP_WORDS.has(word)) grammar.add(id);
    uses.push(...sizes.map(() => 0));
    return id;
  }
}
