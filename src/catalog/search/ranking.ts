import { best, type Scored } from '../../platform/text/search-fusion.ts';
import { type Pack, postingsOf, type Traits, traitsOf } from './pack.ts';
import type { Clause, Concept, TaskReading } from './task.ts';
import type { Intent } from './thesaurus.ts';

const CANDIDATES = 100;
/** How much the clauses other than a callable's best add to its score. */
const OTHER_CLAUSES = 0.3;
/** The share of a word's weight that a hit uses up, so that later hits cover the rest of the task. */
const USED_UP = 0.2;

const METHOD_FIT: Record<Intent | 'none', Record<string, number>> = {
  none: { GET: 1, POST: 0.8, PUT: 0.75, PATCH: 0.75, DELETE: 0.55 },
  read: { GET: 1, POST: 0.6, PUT: 0.55, PATCH: 0.55, DELETE: 0.4 },
  create: { GET: 0.65, POST: 1.15, PUT: 1, PATCH: 0.8, DELETE: 0.4 },
  update: { GET: 0.65, POST: 0.95, PUT: 1.15, PATCH: 1.15, DELETE: 0.4 },
  delete: { GET: 0.65, POST: 0.7, PUT: 0.6, PATCH: 0.6, DELETE: 1.2 },
  act: { GET: 0.75, POST: 1.1, PUT: 1.1, PATCH: 1, DELETE: 0.5 },
};

/** A callable, by its place in its source's pack. */
export interface Place {
  pack: Pack;
  at: number;
}

export const idOf = ({ pack, at }: Place) => pack.ids[at] as string;

interface Candidate extends Place {
  /** For each clause, how well its method fits and how well it matches each word. */
  clauses: Array<{ fit: number; matches: number[] }>;
}

function fitOf({ method, deprecated, own, searches }: Traits, { intent }: Clause, { mine }: TaskReading): number {
  const fit = method ? (METHOD_FIT[intent ?? 'none'][searches ? 'GET' : method] ?? 0.4) : 0.9;
  return fit * (deprecated ? 0.7 : 1) * (own && mine ? 1.15 : 1);
}

function rarities(packs: Pack[], concepts: Concept[]): Map<string, number> {
  const total = packs.reduce((sum, { ids }) => sum + ids.length, 0);
  const rarity = (term: string) => {
    const count = packs.map((pack) => postingsOf(pack, term)).reduce((sum, [from, to]) => sum + to - from, 0);
    return Math.log(1 + (total - count + 0.5) / (count + 0.5));
  };
  return new Map(concepts.flatMap(({ alternatives }) => alternatives.map(([term]) => [term, rarity(term)] as const)));
}

function matchesOf(pack: Pack, concept: Concept, rarity: Map<string, number>): Float32Array {
  const matches = new Float32Array(pack.ids.length);
  for (const [term, likeness] of concept.alternatives) {
    // A rare synonym is worth no more than the common word that was asked for.
    const worth = concept.weight * likeness * Math.min(rarity.get(term) ?? 0, rarity.get(concept.term) ?? 0);
    const [from, to] = postingsOf(pack, term);
    for (let posting = from; posting < to; posting++) {
      const at = pack.postings[posting] as number;
      matches[at] = Math.max(matches[at] as number, worth * (pack.weights[posting] as number));
    }
  }
  return matches;
}

function candidatesIn(
  pack: Pack,
  task: TaskReading,
  rarity: Map<string, number>,
  admits: (traits: Traits) => boolean,
): Candidate[] {
  const chosen = new Set<number>();
  const clauses = task.clauses.map((clause) => {
    const fits = pack.traits.map((traits) => (admits(traits) ? fitOf(traits, clause, task) : 0));
    const matches = clause.concepts.map((concept) => matchesOf(pack, concept, rarity));
    const scores = new Float32Array(pack.ids.length);
    for (const each of matches)
      for (let at = 0; at < each.length; at++) scores[at] = (scores[at] as number) + (each[at] as number);
    const fitAt = (at: number) => fits[pack.traitsAt[at] as number] as number;
    const found: number[] = [];
    for (let at = 0; at < scores.length; at++) if (scores[at] && fitAt(at)) found.push(at);
    for (const { key } of best(found, CANDIDATES, (at) => (scores[at] as number) * fitAt(at))) chosen.add(key);
    return { fitAt, matches };
  });
  return [...chosen].map((at) => ({
    pack,
    at,
    clauses: clauses.map(({ fitAt, matches }) => ({
      fit: fitAt(at),
      matches: matches.map((each) => each[at] as number),
    })),
  }));
}

/** The best matches by words, up to `count`. Each is chosen for what the ones before it left unanswered. */
export function* rankByWords(
  packs: Pack[],
  task: TaskReading,
  admits: (traits: Traits) => boolean,
  count: number,
): Generator<void, Array<Scored<Place>>> {
  const rarity = rarities(
    packs,
    task.clauses.flatMap(({ concepts }) => concepts),
  );
  const left = task.clauses.map(({ concepts }) => concepts.map(() => 1));
  const scoreOf = ({ clauses }: Candidate) => {
    let [most, sum] = [0, 0];
    for (const [index, { fit, matches }] of clauses.entries()) {
      const score = fit * matches.reduce((total, match, word) => total + match * (left[index]?.[word] ?? 0), 0);
      most = Math.max(most, score);
      sum += score;
    }
    return most + OTHER_CLAUSES * (sum - most);
  };
  const all: Candidate[] = [];
  for (const pack of packs) {
    yield;
    all.push(...candidatesIn(pack, task, rarity, admits));
  }
  const pool = new Set(best(all, CANDIDATES * task.clauses.length, scoreOf).map(({ key }) => key));
  const tops = left.map((words, index) =>
    words.map((_, word) => Math.max(1e-9, ...[...pool].map(({ clauses }) => clauses[index]?.matches[word] ?? 0))),
  );
  const ranked: Array<Scored<Place>> = [];
  while (ranked.length < count) {
    yield;
    const [next] = best(pool, 1, scoreOf);
    if (!next) break;
    ranked.push(next);
    pool.delete(next.key);
    for (const [index, words] of left.entries()) {
      const { fit = 0, matches = [] } = next.key.clauses[index] ?? {};
      for (const [word, match] of matches.entries())
        words[word] = (words[word] ?? 0) * (1 - (USED_UP * Math.min(fit, 1) * match) / (tops[index]?.[word] ?? 1));
    }
  }
  return ranked;
}

export const traitsAt = ({ pack, at }: Place) => traitsOf(pack, at);
