import { STOP_WORDS } from '../../platform/text/words.ts';
import { withoutCourtesy } from './grammar.ts';
import { type Case, Regression, seededRandom } from './regression.ts';
import { Speller } from './spelling.ts';
import { stemOf, tokenise, wordsOf } from './tokens.ts';

/** Stands for any word that no example has. */
const STRANGER = 0;
const EDGE = 1;
/** A word in this few examples is sometimes hidden in training, which teaches what to make of strangers. */
const RARE = 14;
/** A source with few examples has them repeated, up to this many times, so that it is not drowned out. */
const MOST_REPEATS = 6;
export const FAIR_SIZE = 150;
/** The log-odds by which a question that is one of the examples favours the classes that gave it. */
const EXAMPLE_LEAD = 3;
const MOST_WORDS = 48;

const keyOf = (kind: number, a: number, b = 0, c = 0) =>
  (Math.imul(kind + 1, 0x2545f491) ^
    Math.imul(a, 0x9e3779b1) ^
    Math.imul(b + 1, 0x85ebca6b) ^
    Math.imul(c + 2, 0xc2b2ae35)) >>
  2;

/** Words, pairs of neighbours, and how the question opens and closes. */
function keysOf(ids: number[], isGrammar: boolean[]): number[] {
  const [first = EDGE, second = EDGE, third = EDGE] = ids;
  const keys = [
    keyOf(2, first, second),
    keyOf(2, first, second),
    keyOf(3, first, ids.at(-1) ?? EDGE),
    keyOf(4, first, second, third),
  ];
  let previous = EDGE;
  for (const id of ids) {
    keys.push(keyOf(0, id), keyOf(1, previous, id));
    // What a question is about counts for more than its grammar.
    if (id !== STRANGER && !isGrammar[id]) keys.push(keyOf(0, id), keyOf(0, id));
    previous = id;
  }
  keys.push(keyOf(1, previous, EDGE));
  return keys;
}

/** Scores a question for each of several classes, having learnt from each one's examples. */
export class Classifier {
  private readonly ids = new Map<string, number>();
  private readonly counts = [0, 0];
  private readonly isGrammar = [false, false];
  private readonly features = new Map<number, number>();
  private readonly byText = new Map<string, { ids: number[]; classes: number[] }>();
  private readonly speller = new Speller();
  private readonly wordsByClass: Array<Set<number>> = [];
  private regression = new Regression(0, 0);

  static *train(examplesByClass: string[][]): Generator<void, Classifier> {
    const classifier = new Classifier();
    yield* classifier.learn(examplesByClass);
    return classifier;
  }

  knows(word: string): boolean {
    return this.ids.has(stemOf(word));
  }

  /** Whether the class's examples use the word. */
  expects(index: number, word: string): boolean {
    return this.wordsByClass[index]?.has(this.ids.get(stemOf(word)) ?? STRANGER) ?? false;
  }

  /** The common word that this one may be a slip for. */
  respell(word: string): string | undefined {
    return this.knows(word) ? undefined : this.speller.correct(word);
  }

  /** Log-odds by class. A long text is read at its two ends, where the asking is done. */
  scores(words: string[]): Float64Array {
    const read = words.length > MOST_WORDS ? words.toSpliced(MOST_WORDS / 2, words.length - MOST_WORDS) : words;
    const ids = withoutCourtesy(read).map((word) => this.ids.get(stemOf(word)) ?? STRANGER);
    const features = keysOf(ids, this.isGrammar).map((key) => this.features.get(key));
    const scores = this.regression.scores(features.filter((feature) => feature !== undefined));
    const owners = this.byText.get(ids.join())?.classes ?? [];
    const top = Math.max(...scores) + EXAMPLE_LEAD;
    for (const owner of owners) scores[owner] = top;
    return scores;
  }

  private *learn(examplesByClass: string[][]): Generator<void> {
    const { byText } = this;
    for (const [index, examples] of examplesByClass.entries()) {
      const seen = new Set<number>();
      this.wordsByClass.push(seen);
      for (const example of examples) {
        const ids = withoutCourtesy(wordsOf(tokenise(example))).map((word) => this.enrol(word));
        for (const id of ids) seen.add(id);
        const text = ids.join();
        byText.set(text, { ids, classes: [...new Set(byText.get(text)?.classes).add(index)] });
        yield;
      }
    }
    const random = seededRandom();
    const cases: Case[] = [];
    for (const { ids, classes } of byText.values()) {
      const size = Math.min(...classes.map((index) => examplesByClass[index]?.length ?? 1));
      const repeats = Math.min(MOST_REPEATS, Math.ceil(FAIR_SIZE / size) + (ids.length <= 2 ? 1 : 0));
      cases.push(...Array(repeats).fill(this.caseOf(ids, classes, 1)));
      const hidden = ids.map((id) => (this.isRare(id) && random() < 0.6 ? STRANGER : id));
      // A handful of examples makes every word rare, and must not lay claim to all strangers.
      if (hidden.includes(STRANGER)) cases.push(this.caseOf(hidden, classes, Math.min(1, size / FAIR_SIZE)));
      yield;
    }
    this.regression = new Regression(this.features.size, examplesByClass.length);
    yield* this.regression.fit(cases);
  }

  private isRare(id: number): boolean {
    return !this.isGrammar[id] && (this.counts[id] ?? 0) <= RARE;
  }

  private enrol(word: string): number {
    const id = this.ids.get(stemOf(word)) ?? this.counts.length;
    this.ids.set(stemOf(word), id);
    this.counts[id] = (this.counts[id] ?? 0) + 1;
    this.isGrammar[id] ??= STOP_WORDS.has(word);
    if (this.counts[id] > 3) this.speller.add(word);
    return id;
  }

  private caseOf(ids: number[], classes: number[], weight: number): Case {
    const features = keysOf(ids, this.isGrammar).map((key) => {
      const feature = this.features.get(key) ?? this.features.size;
      this.features.set(key, feature);
      return feature;
    });
    return { features, classes, weight };
  }
}
