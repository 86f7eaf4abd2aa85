/** One training case: the keys of its features, and the classes that it belongs to in equal shares. */
export interface Case {
  keys: number[];
  classes: number[];
  weight: number;
  repeats: number;
}

const EPOCHS = 7;
const RATE = 1.7;
/** The share of a case's features hidden at each step, so that no single one carries a class. */
const DROPOUT = 0.45;
const NEGLIGIBLE = 0.004;
/** A byte then spans the weights from about -10 to 10. */
const WEIGHT_STEP = 0.08;

/** The same numbers on every start, so that a question's route never depends on luck. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array): Float64Array {
  let most = Number.NEGATIVE_INFINITY;
  let total = 0;
  for (let index = 0; index < scores.length; index++) most = Math.max(most, scores[index] as number);
  for (let index = 0; index < scores.length; index++) {
    scores[index] = Math.exp((scores[index] as number) - most);
    total += scores[index] as number;
  }
  for (let index = 0; index < scores.length; index++) scores[index] = (scores[index] as number) / total;
  return scores;
}

/** Where a key lies among sorted ones, or -1. */
function placeOf(key: number, keys: Int32Array): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((keys[middle] as number) < key) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : -1;
}

/** Replaces each key with its row number, giving a new key the next row. */
function renumber(keys: number[], rows: Map<number, number>): void {
  for (let at = 0; at < keys.length; at++) {
    const row = rows.get(keys[at] as number) ?? rows.size;
    if (row === rows.size) rows.set(keys[at] as number, row);
    keys[at] = row;
  }
}

/** The weights while they are being fitted: a row for each feature, and in it a column for each class. */
class GradientDescent {
  private readonly weights: Float32Array;
  private readonly errors: Float64Array;
  private readonly shown: number[] = [];
  private readonly random = seededRandom();

  constructor(featureCount: number, classCount: number) {
    this.weights = new Float32Array(featureCount * classCount);
    this.errors = new Float64Array(classCount);
  }

  *run(cases: Case[]): Generator<void> {
    const order = cases.flatMap((each) => Array<Case>(each.repeats).fill(each));
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (let left = order.length; left > 0; left--) {
        const drawn = Math.floor(this.random() * left);
        const next = order[drawn] as Case;
        order[drawn] = order[left - 1] as Case;
        order[left - 1] = next;
        this.learn(next, RATE * (1 - (epoch + 1 - left / order.length) / EPOCHS));
        if (left % 16 === 0) yield;
      }
    }
  }

  /** Copies a row into the packed weights, at one byte each. */
  pack(row: number, bytes: Int8Array, place: number): void {
    const width = this.errors.length;
    for (let each = 0; each < width; each++) {
      const steps = Math.round((this.weights[row * width + each] as number) / WEIGHT_STEP);
      bytes[place * width + each] = Math.max(-127, Math.min(127, steps));
    }
  }

  private learn({ keys: rows, classes, weight }: Case, rate: number): void {
    const { weights, errors, shown } = this;
    let count = 0;
    for (let at = 0; at < rows.length; at++)
      if (this.random() >= DROPOUT) shown[count++] = (rows[at] as number) * errors.length;
    const scale = 1 / Math.sqrt(count || 1);
    for (let each = 0; each < errors.length; each++) {
      let total = 0;
      for (let at = 0; at < count; at++) total += weights[(shown[at] as number) + each] as number;
      errors[each] = total * scale;
    }
    softmax(errors);
    for (const each of classes) errors[each] = (errors[each] as number) - 1 / classes.length;
    for (let each = 0; each < errors.length; each++) {
      if (Math.abs(errors[each] as number) < NEGLIGIBLE) continue;
      const step = rate * weight * scale * (errors[each] as number);
      for (let at = 0; at < count; at++) {
        const cell = (shown[at] as number) + each;
        weights[cell] = (weights[cell] as number) - step;
      }
    }
  }
}

export interface RegressionData {
  /** The features' keys, sorted. */
  keys: Int32Array;
  /** By a key's place, then by class, in steps of WEIGHT_STEP. */
  weights: Int8Array;
  classCount: number;
}

/** Multinomial logistic regression over binary features, fitted by stochastic gradient descent and kept at a byte a weight. */
export class Regression {
  constructor(private readonly data: RegressionData) {}

  /** It mutates the cases: their keys become row numbers. */
  static *fit(cases: Case[], classCount: number): Generator<void, RegressionData> {
    const rows = new Map<number, number>();
    for (const { keys } of cases) yield renumber(keys, rows);
    const descent = new GradientDescent(rows.size, classCount);
    yield* descent.run(cases);
    const keys = new Int32Array(rows.keys()).sort();
    const weights = new Int8Array(rows.size * classCount);
    for (let place = 0; place < keys.length; place++) {
      descent.pack(rows.get(keys[place] as number) as number, weights, place);
      if (place % 256 === 0) yield;
    }
    return { keys, weights, classCount };
  }

  scores(keys: number[]): Float64Array {
    const { keys: known, weights, classCount } = this.data;
    const places = keys.map((key) => placeOf(key, known)).filter((place) => place >= 0);
    const scale = WEIGHT_STEP / Math.sqrt(places.length || 1);
    const scores = new Float64Array(classCount);
    for (const place of places)
      for (let each = 0; each < classCount; each++)
        scores[each] = (scores[each] as number) + scale * (weights[place * classCount + each] as number);
    return scores;
  }
}
