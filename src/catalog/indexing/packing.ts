import type { Entry, Parsed } from '../model.ts';
import type { Pack, Traits } from '../search/pack.ts';
import { termsOf } from '../search/terms.ts';
import { inferLinks } from './links.ts';

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

const FIELDS: Array<[weight: number, textOf: (entry: Entry) => string]> = [
  [
    3,
    ({ outline: { name, signature, path = '', summary } }) =>
      `${name === signature ? '' : name} ${path.replace(/\{[^{}]*\}|\//g, ' ')} ${summary}`,
  ],
  [1, ({ detail }) => detail.description.slice(0, 600)],
  [0.6, ({ keywords }) => keywords],
  [0.3, ({ outline }) => outline.responseFields.join(' ')],
];

/** BM25F: each field's counts are weighted and evened out for its length, and then saturate together. */
function weigh(entries: Entry[]): Map<string, number[]> {
  const fields = FIELDS.map(([weight, textOf]) => {
    const terms = entries.map((entry) => termsOf(textOf(entry)));
    const filled = terms.filter(({ length }) => length > 0);
    return { weight, terms, usual: filled.reduce((sum, { length }) => sum + length, 0) / filled.length };
  });
  const postings = new Map<string, number[]>();
  for (let at = 0; at < entries.length; at++) {
    const counts = new Map<string, number>();
    for (const { weight, terms, usual } of fields) {
      const own = terms[at] ?? [];
      const each = weight / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * own.length) / usual);
      for (const term of own) counts.set(term, (counts.get(term) ?? 0) + each);
    }
    for (const [term, count] of counts) {
      if (!postings.has(term)) postings.set(term, []);
      postings.get(term)?.push(at, count / (count + SATURATION));
    }
  }
  return postings;
}

export function buildPack({ entries, definitions }: Parsed, ids: string[]): Pack {
  const weighed = weigh(entries);
  const terms = [...weighed.keys()].sort();
  const size = [...weighed.values()].reduce((sum, { length }) => sum + length / 2, 0);
  const [starts, postings, weights] = [
    new Uint32Array(terms.length + 1),
    new Uint32Array(size),
    new Float32Array(size),
  ];
  let filled = 0;
  for (const [index, term] of terms.entries()) {
    const pairs = weighed.get(term) ?? [];
    for (let pair = 0; pair < pairs.length; pair += 2, filled++) {
      postings[filled] = pairs[pair] ?? 0;
      weights[filled] = pairs[pair + 1] ?? 0;
    }
    starts[index + 1] = filled;
  }
  const { links, providers } = inferLinks(entries, (ref) => definitions.get(ref));
  const distinct = new Map<string, number>();
  const traitsAt = Uint32Array.from(entries, ({ outline: { kind, method, language, auth, deprecated } }, at) => {
    const key = JSON.stringify({ kind, method, language, auth, deprecated, ...links[at] });
    if (!distinct.has(key)) distinct.set(key, distinct.size);
    return distinct.get(key) ?? 0;
  });
  const traits = [...distinct.keys()].map((key): Traits => JSON.parse(key));
  return { ids, traits, traitsAt, terms, starts, postings, weights, providers };
}
