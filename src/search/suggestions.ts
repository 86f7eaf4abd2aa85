import { capitalised } from '../platform/text/phrasing.ts';
import type { Source, Term } from '../sources/contract.ts';

export interface Suggestion {
  question: string;
  source: string;
}

const EXAMPLES_A_SOURCE = 3;

/** How one asks about each kind of name. */
const ASKING: Record<string, (name: string) => string> = {
  room: (name) => `what is on in the ${name.toLowerCase()}`,
  monitor: (name) => `is ${name} up`,
  feed: (name) => `what is the latest from ${name}`,
};

function aboutNames(terms: Term[]): string[] {
  return Object.entries(ASKING).flatMap(([kind, ask]) => {
    const term = terms.find((each) => each.kind === kind);
    return term ? [ask(term.phrase)] : [];
  });
}

/** Questions that this home can answer, taken from each configured source in turn, the private ones first. */
export function suggestions(sources: readonly Source[], count: number): Suggestion[] {
  const configured = sources.filter(({ connection }) => connection).sort((a, b) => +b.private - +a.private);
  return configured
    .flatMap(({ name, examples, connection }) =>
      examples
        .slice(0, EXAMPLES_A_SOURCE)
        .toSpliced(1, 0, ...aboutNames(connection?.vocabulary?.() ?? []))
        .map((question, turn) => ({ question: capitalised(question), source: name, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, Math.max(0, count));
}
