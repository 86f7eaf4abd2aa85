import type { Scored } from '../../platform/text/search-fusion.ts';
import { PER_ID_NEEDED, type Provider, type Traits, type Way } from './pack.ts';
import { idOf, type Place, traitsAt } from './ranking.ts';
import type { TaskReading } from './task.ts';

/** A second operation that provides an id is shown only if it is nearly as likely as the first. */
const NEARLY = 0.7;
const LEAST_WORTH = 0.3;
/** Only this many hits get second providers, and providers for their optional ids. */
const LEADING_HITS = 3;

export interface Listed {
  id: string;
  /** The hit that needs an id which this one yields. */
  prerequisiteOf: string | null;
}

const likelihood = (way: Way, { names, mine }: TaskReading) =>
  ({ search: names ? 1.2 : 0.7, own: mine ? 1.4 : 0.6, list: names ? 0.7 : 1, current: 1.4 })[way];

/** Puts after each hit the operations that yield the ids that it needs, and those that they need in turn. */
export function withPrerequisites(
  ranked: Array<Scored<Place>>,
  task: TaskReading,
  admits: (traits: Traits) => boolean,
): Listed[] {
  const top = ranked[0]?.score ?? 1;
  const relevance = new Map(ranked.map(({ key, score }) => [idOf(key), score / top]));
  const mentioned = new Set(
    task.clauses.flatMap(({ concepts }) => concepts.flatMap(({ alternatives }) => alternatives.map(([term]) => term))),
  );
  const listed = new Map<string, Listed>();

  function providersOf(thing: string, hit: Place) {
    const { pack } = hit;
    const inHand = traitsAt(hit).needs.flatMap((need) =>
      need.weight === 1 && need.thing !== thing ? [need.thing] : [],
    );
    const worthOf = ({ at, way, strength }: Provider) => {
      // An id that the hit needs anyway costs nothing more: the books on a shelf, to take one off that shelf.
      const shared = traitsAt({ pack, at }).needs.filter((need) => inHand.includes(need.thing)).length;
      return (
        (strength / PER_ID_NEEDED ** shared) * likelihood(way, task) * (1 + (relevance.get(idOf({ pack, at })) ?? 0))
      );
    };
    return (pack.providers.get(thing) ?? [])
      .filter(({ at }) => at !== hit.at && admits(traitsAt({ pack, at })))
      .map((provider) => ({ ...provider, pack, worth: worthOf(provider) }))
      .filter(({ worth }) => worth > LEAST_WORTH)
      .sort((a, b) => b.worth - a.worth);
  }

  function add(place: Place, prerequisiteOf: string | null, depth: number, leads: boolean) {
    const id = idOf(place);
    if (listed.has(id)) return;
    listed.set(id, { id, prerequisiteOf });
    for (const { thing, weight } of depth < 2 ? traitsAt(place).needs.slice(0, 3) : []) {
      const isWanted = ({ way }: Provider) =>
        weight >= 0.9 || (leads && (mentioned.has(thing) || (task.names && way === 'search')));
      const [first, second] = providersOf(thing, place).filter(isWanted);
      if (first) add(first, id, depth + 1, false);
      if (first && second && leads && second.way !== first.way && second.worth >= NEARLY * first.worth)
        add(second, id, depth + 1, false);
    }
  }

  for (const [rank, { key }] of ranked.entries()) add(key, null, 0, rank < LEADING_HITS);
  return [...listed.values()];
}
