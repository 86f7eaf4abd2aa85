import { analyse, queryTerms, type SearchTerm } from '../../platform/text/search-terms.ts';
import { type Intent, intentOf, relatedTo } from './thesaurus.ts';

const LONGEST_TASK = 1000;
const MOST_CONCEPTS = 40;
const MOST_CLAUSES = 6;
const SYNONYM = 0.7;
/** The weight of words in a title, which can be anything and say little about the operation. */
const IN_A_NAME = 0.35;

const QUOTED = /(?<![\p{L}\p{N}])['"“‘]([^'"“”‘’]{1,80})['"”’](?![\p{L}\p{N}])/gu;
const CAPITALISED = /(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}[\p{L}'’]*(?![\p{L}\p{N}])/gu;
const JOINT = /[,;?!]|\.\s|\b(?:and|then|after that|also)\b/i;
const FRAMING =
  /\b(?:(?:which|what) (?:api )?(?:endpoint|operation|route|api|call|function|method)s?|(?:through|via|with|using|in) (?:the|its) api|(?:an?|the|any) (?:api|endpoint)(?= (?:for|to|that)\b)|i (?:want|need|would like)(?: to)?)\b/gi;

/** One word of a task, with the terms that may stand for it. */
export interface Concept {
  term: string;
  word: string;
  weight: number;
  alternatives: Array<[term: string, weight: number]>;
}

export interface Clause {
  concepts: Concept[];
  intent?: Intent;
}

export interface TaskReading {
  clauses: Clause[];
  /** It names something, which will have to be looked up. */
  names: boolean;
  /** It speaks of the asker's own things. */
  mine: boolean;
}

export function readTask(given: string): TaskReading {
  const text = given.slice(0, LONGEST_TASK).replace(FRAMING, ' ').trim() || given.slice(0, LONGEST_TASK);
  const names = [...text.matchAll(QUOTED), ...text.matchAll(CAPITALISED)].map(([name]) => name);
  const plain = new Set(analyse(text.replace(QUOTED, ' ').replace(CAPITALISED, ' ')).map(({ term }) => term));
  const telling = new Set(
    queryTerms(text)
      .slice(0, MOST_CONCEPTS)
      .map(({ term }) => term),
  );
  const conceptOf = ({ term, word, part }: SearchTerm): Concept => ({
    term,
    word,
    weight: (plain.has(term) ? 1 : IN_A_NAME) * (part ? 0.7 : 1),
    alternatives: [
      [term, 1],
      ...(plain.has(term) ? relatedTo(term) : []).map((other): [string, number] => [other, SYNONYM]),
    ],
  });

  const clauses: Clause[] = [];
  for (const piece of text.split(JOINT)) {
    const terms = analyse(piece);
    const concepts = [
      ...new Map(terms.filter(({ term }) => telling.has(term)).map((each) => [each.term, conceptOf(each)])).values(),
    ];
    // "The songs that I saved" does not ask to save anything.
    const verbs = terms
      .filter(({ term, word }) => plain.has(term) && !/..(ed|ing)$/.test(word))
      .flatMap(({ term }) => intentOf(term) ?? []);
    const asks = /^\s*(?:what|who|which|when|where|is|are|how (?:many|much|long))\b/i.test(piece);
    const intent = asks ? 'read' : (verbs.find((verb) => verb !== 'read') ?? verbs[0]);
    const last = clauses.at(-1);
    if (last && (!intent || clauses.length >= MOST_CLAUSES))
      last.concepts.push(...concepts.filter(({ term }) => !last.concepts.some((each) => each.term === term)));
    else if (concepts.length > 0) clauses.push({ concepts, intent });
  }
  return {
    clauses,
    names: names.length > 0,
    mine: /\b(?:my|mine|our|i(?:'ve| have| am|'m)|(?<!(?:do|can) )i \w+ed)\b/i.test(text),
  };
}
