import type { Term } from '../contract.ts';

/** A source's `vocabulary`, from a value that is replaced whenever anything about its things changes. */
export function termsOf<Known>(known: () => Known, termsIn: (known: Known) => Term[]): () => Term[] {
  let last: Known | undefined;
  let terms: Term[] = [];
  return () => {
    if (known() === last) return terms;
    last = known();
    const current = termsIn(last);
    if (JSON.stringify(current) !== JSON.stringify(terms)) terms = current;
    return terms;
  };
}
