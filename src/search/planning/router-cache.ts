import { paced, pacer } from '../../platform/pacing.ts';
import type { Source, Term } from '../../sources/contract.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { PrivacyClassifier } from '../privacy/classifier.ts';
import { Classifier } from './classifier.ts';
import { NameIndex } from './names.ts';
import { Router } from './router.ts';
import { trainingFor } from './training.ts';

const NO_TERMS: Term[] = [];

const same = (some: readonly unknown[], others: readonly unknown[]) =>
  some.length === others.length && some.every((each, index) => each === others[index]);

/** Training depends on the examples alone, so servers in one process share its result. */
let trained: { examples: string[][]; classifier: Promise<Classifier> } | undefined;

function classifierFor(examples: string[][]): Promise<Classifier> {
  if (!trained || !same(trained.examples, examples))
    trained = {
      examples,
      classifier: trainingFor(examples, Classifier.train).then((training) => new Classifier(training)),
    };
  return trained.classifier;
}

/** Gives the router for the sources and names of this moment. It is built at first use, and again only when they change. */
export class RouterCache {
  private readonly indexes = new WeakMap<Term[], Promise<NameIndex>>();
  private latest?: { inputs: unknown[]; router: Promise<Router> };

  constructor(private readonly sources: SourceSet) {}

  current(): Promise<Router> {
    const sources = this.sources.list();
    const vocabularies = sources.map(({ connection }) => {
      const terms = connection?.vocabulary?.();
      return terms?.length ? terms : NO_TERMS;
    });
    const inputs = [sources, ...vocabularies];
    if (!this.latest || !same(this.latest.inputs, inputs)) {
      this.latest = { inputs, router: this.build(sources, vocabularies) };
    }
    return this.latest.router;
  }

  /** One piece after another: paced side by side, their slices would add up within one turn of the event loop. */
  private async build(sources: readonly Source[], vocabularies: Term[][]): Promise<Router> {
    const pace = pacer();
    const classifier = await classifierFor(sources.map(({ examples }) => examples));
    const names: NameIndex[] = [];
    for (const terms of vocabularies) {
      await pace();
      names.push(await this.indexOf(terms));
    }
    return new Router(sources, classifier, names, await PrivacyClassifier.load());
  }

  private indexOf(terms: Term[]): Promise<NameIndex> {
    const index = this.indexes.get(terms) ?? paced(NameIndex.of(terms));
    this.indexes.set(terms, index);
    return index;
  }
}
