/** One training case: its features by number, and the classes that it belongs to in equal shares. */
export interface Case {
  features: number[];
  classes: number[];
  weight: number;
}

const EPOCHS = 5;
const RATE = 2;
/** The share of a case's features hidden at each step, so that no single one carries a class. */
const DROPOUT = 0.45;
const NEGLIGIBLE = 0.004;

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

/** Multinomial logistic regression over binary features, fitted by stochastic gradient descent. */
export class Regression {
  private readonly weights: Float32Array;

  constructor(
    featureCount: number,
    private readonly classCount: number,
  ) {
    this.weights = new Float32Array(featureCount * classCount);
  }

  scores(features: number[], into: Float64Array = new Float64Array(this.classCount)): Float64Array {
    const { weights, classCount } = this;
    const scale = 1 / Math.sqrt(features.length || 1);
    into.fill(0);
    for (const feature of features)
      for (let each = 0, at = feature * classCount; each < classCount; each++, at++)
        into[each] = (into[each] as number) + scale * (weights[at] as number);
    return into;
  }

  *fit(cases: Case[]): Generator<void> {
    const random = seededRandom();
    const errors = new Float64Array(this.classCount);
    const order = [...cases];
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (let left = order.length; left > 0; left--) {
        const drawn = Math.floor(random() * left);
        const next = order[drawn] as Case;
        order[drawn] = order[left - 1] as Case;
        order[left - 1] = next;
        const features = next.features.filter(() => random() >= DROPOUT);
        this.learn(features, next, RATE * (1 - (epoch + 1 - left / order.length) / EPOCHS), errors);
        if (left % 64 === 0) yield;
      }
    }
  }

  private learn(features: number[], { classes, weight }: Case, rate: number, errors: Float64Array): void {
    const { weights, classCount } = this;
    softmax(this.scores(features, errors));
    for (const each of classes) errors[each] = (errors[each] as number) - 1 / classes.length;
    const step = (rate * weight) / Math.sqrt(features.length || 1);
    for (let each = 0; each < classCount; each++) {
      const error = errors[each] as number;
      if (Math.abs(error) < NEGLIGIBLE) continue;
      for (const feature of features) {
        const at = feature * classCount + each;
        weights[at] = (weights[at] as number) - step * error;
      }
    }
  }
}
