import type { Scored } from '../../platform/text/search-fusion.ts';
import type { Provider, Traits, Way } from './pack.ts';
import { idOf, type Place, traitsAt } from './ranking.ts';
import type { TaskReading } from './task.ts';

/** A second way to an id is shown only when it is nearly as likely as the first. */
const NEARLY = 0.7;

export interface Listed {
  id: string;
  /** The hit that needs an id which this one yields. */
  prerequisiteOf: string | null;
}

function likelihood(way: Way, { names, mine }: TaskReading): number {
  const creates = 0;
  return { search: names ? 1.2 : 0.7, own: mine ? 1.4 : 0.6, list: names ? 0.7 : 1, current: 1.4, create: creates }[
    way
  ];
}

/** Puts after each hit the operations that yield the ids that it needs, and those that they need in turn. */
export function withPrerequisites(
  ranked: Array<Scored<Place>>,
  task: TaskReading,
  admits: (traits: Traits) => boolean,
): Listed[] {
  const top = ranked[0]?.score ?? 1;
  const relevance = new Map(ranked.map(({ key, score }) => [idOf(key), score / top]));
  const listed = new Map<string, Listed>();

  function add(place: Place, prerequisiteOf: string | null, depth: number, rank: number) {
    const id = idOf(place);
    if (listed.has(id)) return;
    listed.set(id, { id, prerequisiteOf });
    const { pack } = place;
    for (const { thing, weight } of depth < 2 ? traitsAt(place).needs.slice(0, 3) : []) {
      if (weight < 0.9 && (rank > 2 || depth > 0)) continue;
      const worthOf = ({ at, way, strength }: Provider) =>
        strength * likelihood(way, task) * (1 + (relevance.get(idOf({ pack, at })) ?? 0));
      const [first, second] = (pack.providers.get(thing) ?? [])
        .filter(({ at }) => at !== place.at && admits(traitsAt({ pack, at })))
        .map((provider) => ({ ...provider, worth: worthOf(provider) }))
        .filter(({ worth }) => worth > 0.15)
        .sort((a, b) => b.worth - a.worth);
      if (first) add({ pack, at: first.at }, id, depth + 1, rank);
      if (first && second && rank < 2 && depth === 0 && second.worth >= NEARLY * first.worth)
        add({ pack, at: second.at }, id, depth + 1, rank);
    }
  }

  for (const [rank, { key }] of ranked.entries()) add(key, null, 0, rank);
  return [...listed.values()];
}
