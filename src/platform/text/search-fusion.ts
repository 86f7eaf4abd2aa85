const MEANING_SHARE = 0.3;

export interface Scored<Key> {
  key: Key;
  score: number;
}

/**
 * Boosts word scores by meaning. The boost is a share of the best word score, and falls to zero down the list by
 * meaning. Both lists come best first. Rank fusion would let a small embedder outvote an exact match.
 */
export function addMeaning<Key>(byWords: Array<Scored<Key>>, byMeaning: Array<Scored<Key>>): Array<Scored<Key>> {
  const [nearest, farthest] = [byMeaning[0]?.score ?? 0, byMeaning.at(-1)?.score ?? 0];
  if (byMeaning.length === 0) return byWords;
  const most = MEANING_SHARE * (byWords[0]?.score ?? 1);
  const scores = new Map(byWords.map(({ key, score }) => [key, score]));
  for (const { key, score } of byMeaning) {
    const share = nearest > farthest ? (score - farthest) / (nearest - farthest) : 1;
    scores.set(key, (scores.get(key) ?? 0) + most * share);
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
