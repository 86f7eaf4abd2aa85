import { withoutCourtesy } from './grammar.ts';
import { EDGE, Lexicon, type LexiconData, UNKNOWN_WORD } from './lexicon.ts';
import { type Case, Regression, type RegressionData, seededRandom } from './regression.ts';
import { tokenise, wordsOf } from './tokens.ts';

/** A source with few examples has them repeated, up to this many times, so that it is not drowned out. */
const MOST_REPEATS = 6;
export const FAIR_SIZE = 150;
/** The log-odds by which a question that is one of the examples favours the classes that gave it. */
const EXAMPLE_LEAD = 3;
/** The regression can win a question on its grammar alone. Word counts hold that in check. */
const AFFINITY_WEIGHT = 0.15;
/** Each example is also learnt this many times with a share of its rare words hidden. */
const DISGUISES = 3;
const HIDDEN_SHARE = 0.6;
const MOST_WORDS = 48;

const keyOf = (feature: number, a: number, b = 0, c = 0) =>
  (Math.imul(feature + 1, 0x2545f491) ^
    Math.imul(a, 0x9e3779b1) ^
    Math.imul(b + 1, 0x85ebca6b) ^
    Math.imul(c + 2, 0xc2b2ae35)) >>
  2;

/**
 * The features: words and their kinds, adjacent pairs, how the question opens and closes, and how many words are
 * unknown.
 */
function keysOf(ids: number[], lexicon: Lexicon): number[] {
  const [first = EDGE, second = EDGE, third = EDGE] = ids;
  const last = ids.at(-1) ?? EDGE;
  const keys = [
    keyOf(2, first, second),
    keyOf(2, first, second),
    keyOf(3, first, last),
    keyOf(4, first, second, third),
  ];
  let previous = EDGE;
  let unknownWords = 0;
  for (const id of ids) {
    const kind = lexicon.kindAt(id);
    keys.push(keyOf(0, id), keyOf(1, previous, id));
    // What a question is about counts for more than its grammar.
    if (lexicon.isContent(id))
      keys.push(keyOf(0, id), keyOf(0, id), keyOf(8, first, kind === UNKNOWN_WORD ? id : kind));
    if (kind !== UNKNOWN_WORD) keys.push(keyOf(5, kind), keyOf(5, kind));
    if (id === UNKNOWN_WORD) unknownWords++;
    previous = id;
  }
  keys.push(keyOf(1, last, EDGE), keyOf(7, Math.min(unknownWords, 3)));
  return keys;
}

const hashOf = (ids: number[]) =>
  ids.reduce((hash, id) => Math.imul(hash ^ id, 0x01000193) ^ (hash >>> 15), 0x811c9dc5) >> 1;

interface Example {
  ids: number[];
  classes: number[];
}

function* examplesOf(textsByClass: string[][], lexicon: Lexicon): Generator<void, Map<number, Example>> {
  const examples = new Map<number, Example>();
  for (const [index, texts] of textsByClass.entries()) {
    for (const text of texts) {
      const ids = withoutCourtesy(wordsOf(tokenise(text))).map((word) => lexicon.add(word, index));
      const example = examples.get(hashOf(ids)) ?? { ids, classes: [] };
      if (!example.classes.includes(index)) example.classes.push(index);
      examples.set(hashOf(ids), example);
      yield;
    }
  }
  return examples;
}

/** All that is learnt from the examples, as plain data. */
export interface Training {
  lexicon: LexiconData;
  regression: RegressionData;
  /** The classes that gave each example, by its hash. */
  owners: Map<number, number[]>;
}

/** Scores a question for each of several classes, having learnt from each one's examples. */
export class Classifier {
  readonly lexicon: Lexicon;
  private readonly regression: Regression;
  private readonly owners: Training['owners'];

  constructor({ lexicon, regression, owners }: Training) {
    this.lexicon = new Lexicon(lexicon);
    this.regression = new Regression(regression);
    this.owners = owners;
  }

  static *train(textsByClass: string[][]): Generator<void, Training> {
    const lexicon = Lexicon.empty(textsByClass.length);
    const random = seededRandom();
    const alone = textsByClass.map((_, index) => [index]);
    const owners = new Map<number, number[]>();
    const cases: Case[] = [];
    for (const [hash, { ids, classes }] of yield* examplesOf(textsByClass, lexicon)) {
      owners.set(hash, (classes.length === 1 && alone[classes[0] ?? 0]) || classes);
      const size = Math.min(...classes.map((index) => textsByClass[index]?.length ?? 1));
      const repeats = Math.min(MOST_REPEATS, Math.ceil(FAIR_SIZE / size) + (ids.length <= 2 ? 1 : 0));
      cases.push({ keys: keysOf(ids, lexicon), classes, weight: 1, repeats });
      // With few examples every word is rare, and such a class must not attract all unknown words.
      const weight = Math.min(1, size / FAIR_SIZE) / DISGUISES;
      for (let turn = 0; turn < DISGUISES; turn++) {
        const hidden = ids.map((id) => (lexicon.isRare(id) && random() < HIDDEN_SHARE ? lexicon.kindAt(id) : id));
        if (hidden.some((id, at) => id !== ids[at]))
          cases.push({ keys: keysOf(hidden, lexicon), classes, weight, repeats: 1 });
      }
      yield;
    }
    return { lexicon: lexicon.data, regression: yield* Regression.fit(cases, textsByClass.length), owners };
  }

  /** Whether these very words are one of the class's examples. */
  isExample(index: number, ids: number[]): boolean {
    return this.owners.get(hashOf(ids))?.includes(index) ?? false;
  }

  /** Log-odds by class. Of a long text only the two ends are read, since that is where the question is. */
  scores(words: string[]): Float64Array {
    const { lexicon } = this;
    const read = words.length > MOST_WORDS ? words.toSpliced(MOST_WORDS / 2, words.length - MOST_WORDS) : words;
    const ids = withoutCourtesy(read).map((word) => lexicon.idOf(word));
    const scores = this.regression.scores(keysOf(ids, lexicon));
    const content = ids.filter((id) => lexicon.isContent(id));
    for (let index = 0; index < scores.length; index++) {
      let affinity = 1;
      for (const id of content) affinity *= lexicon.affinity(id, index);
      scores[index] = (scores[index] ?? 0) + AFFINITY_WEIGHT * Math.log(affinity);
    }
    const owners = this.owners.get(hashOf(ids)) ?? [];
    const top = owners.length > 0 ? Math.max(...scores) + EXAMPLE_LEAD : 0;
    for (const owner of owners) scores[owner] = top;
    return scores;
  }
}
