const LIST_DEPTH = 50;
const RANK_OFFSET = 60;

export interface Scored<Key> {
  key: Key;
  score: number;
}

/** Reciprocal-rank fusion of the best 50 of each list, each best first. A lone list keeps its own scores and length. */
export function fuseRanks<Key>(lists: Array<Array<Scored<Key>>>): Array<Scored<Key>> {
  const filled = lists.filter((list) => list.length > 0);
  if (filled.length < 2) return filled[0] ?? [];
  const scores = new Map<Key, number>();
  for (const list of filled) {
    for (const [index, { key }] of list.slice(0, LIST_DEPTH).entries()) {
      scores.set(key, (scores.get(key) ?? 0) + 1 / (RANK_OFFSET + index + 1));
    }
  }
  return [...scores].map(([key, score]) => ({ key, score })).sort((a, b) => b.score - a.score);
}

/** The `count` best items, best first, without sorting the rest. Ties keep their order. */
export function best<Item>(items: Iterable<Item>, count: number, scoreOf: (item: Item) => number): Array<Scored<Item>> {
  let kept: Array<Scored<Item>> = [];
  let floor = Number.NEGATIVE_INFINITY;
  const trimmed = () => kept.sort((a, b) => b.score - a.score).slice(0, count);
  for (const key of items) {
    const score = scoreOf(key);
    if (score <= floor || kept.push({ key, score }) < 4 * count) continue;
    kept = trimmed();
    floor = kept.at(-1)?.score ?? floor;
  }
  return trimmed();
}
