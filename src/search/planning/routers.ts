import { paced } from '../../platform/pacing.ts';
import type { Term } from '../../sources/contract.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { Classifier } from './classifier.ts';
import { NameIndex } from './names.ts';
import { Router } from './router.ts';

const NO_TERMS: Term[] = [];

const same = (some: readonly unknown[], others: readonly unknown[]) =>
  some.length === others.length && some.every((each, index) => each === others[index]);

/** Training depends on the examples alone, so servers in one process share its result. */
let trained: { examples: string[][]; classifier: Promise<Classifier> } | undefined;

function classifierFor(examples: string[][]): Promise<Classifier> {
  if (!trained || !same(trained.examples, examples))
    trained = { examples, classifier: paced(Classifier.train(examples)) };
  return trained.classifier;
}

/** Gives the router for the sources and names of this moment. It is built at first use, and again only when they change. */
export class Routers {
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
      const classifier = classifierFor(sources.map(({ examples }) => examples));
      const names = Promise.all(vocabularies.map((terms) => this.indexOf(terms)));
      this.latest = { inputs, router: Promise.all([classifier, names]).then((built) => new Router(sources, ...built)) };
    }
    return this.latest.router;
  }

  private indexOf(terms: Term[]): Promise<NameIndex> {
    const index = this.indexes.get(terms) ?? paced(NameIndex.of(terms));
    this.indexes.set(terms, index);
    return index;
  }
}
