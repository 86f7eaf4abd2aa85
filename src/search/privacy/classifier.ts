import { everydayExamples } from '../../sources/kiwix/everyday-examples.ts';
import { examples as webExamples } from '../../sources/web/examples.ts';
import { type Case, Regression, type RegressionData, seededRandom } from '../planning/regression.ts';
import { trainingFor } from '../planning/training.ts';
import { featuresOf } from './features.ts';
import { generalExamples } from './general-examples.ts';
import { householdExamples } from './household-examples.ts';
import { obliqueExamples } from './household-oblique-examples.ts';
import { isContent, type Term, termsOf } from './terms.ts';

/** Each example is also learnt this many times with some words replaced by unknown ones, as new questions will have. */
const DISGUISES = 2;
const HIDDEN_SHARE = 0.15;

function keyOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
  return hash >> 2;
}

const keysOf = (terms: Term[]) => [...new Set(featuresOf(terms))].map(keyOf);

/** Tells a question that anyone might ask from one about a household's own affairs, by its wording alone. */
export class PrivacyClassifier {
  static readonly examples = [
    [...householdExamples, ...obliqueExamples],
    [...generalExamples, ...everydayExamples, ...webExamples],
  ];
  private static loading?: Promise<PrivacyClassifier>;
  private readonly regression: Regression;

  constructor(training: RegressionData) {
    this.regression = new Regression(training);
  }

  static load(): Promise<PrivacyClassifier> {
    PrivacyClassifier.loading ??= trainingFor(PrivacyClassifier.examples, PrivacyClassifier.train).then(
      (training) => new PrivacyClassifier(training),
    );
    return PrivacyClassifier.loading;
  }

  static *train(examples: string[][]): Generator<void, RegressionData> {
    const random = seededRandom();
    const disguised = (term: Term): Term =>
      isContent(term) && random() < HIDDEN_SHARE ? { ...term, word: '', kind: 'WORD' } : term;
    const cases: Case[] = [];
    for (const [index, texts] of examples.entries()) {
      for (const text of texts) {
        // Speech input has no capitals.
        const [written, spoken] = [termsOf(text), termsOf(text.toLowerCase())];
        for (const terms of [written, spoken, ...Array.from({ length: DISGUISES }, () => spoken.map(disguised))])
          cases.push({ keys: keysOf(terms), classes: [index], weight: 1, repeats: 1 });
        yield;
      }
    }
    return yield* Regression.fit(cases, examples.length);
  }

  /** The log-odds that it is general. */
  generality(terms: Term[]): number {
    const [household = 0, general = 0] = this.regression.scores(keysOf(terms));
    return general - household;
  }
}
