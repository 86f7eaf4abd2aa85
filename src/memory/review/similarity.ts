import { analyse, queryTerms } from '../../platform/text/search-terms.ts';
import { LIVE, type Memory, RULES } from '../model.ts';
import type { MemorySearch } from '../recall/recall.ts';
import type { Store } from '../store/store.ts';
import { VISIBLE, type Viewer, visibilityParameters } from '../store/viewer.ts';

const NEAR_DUPLICATE = 0.8;
const MOST_GROUPS = 24;
const LARGEST_GROUP = 8;
const RELATING_WORDS = 12;

const wordSet = (text: string) => new Set(analyse(text).flatMap(({ term, part }) => (part ? [] : term)));

/** Up to three memories of its namespace that share four words in five with it. */
export function nearDuplicates(store: Store, viewer: Viewer, memory: Memory): Memory[] {
  const own = [...wordSet(memory.text)];
  if (own.length === 0 || !RULES[memory.kind].sameByText) return [];
  // A near duplicate lacks fewer words than there are groups, so it holds one group whole.
  const groups = Math.floor(own.length / 5) + 1;
  const match = Array.from({ length: Math.min(groups, MOST_GROUPS) }, (_, group) => {
    const terms = own.filter((_, index) => index % groups === group).slice(0, LARGEST_GROUP);
    return `(${terms.map((term) => `"${term}"`).join(' AND ')})`;
  }).join(' OR ');
  const overlap = ({ text }: Memory) => {
    const other = wordSet(text);
    return own.filter((term) => other.has(term)).length / Math.max(own.length, other.size);
  };
  return store
    .sql<Memory>(`select m.* from words join memories m on m.seq = words.rowid where words match @match
      and m.namespace = @namespace and m.seq != @seq and m.digest is not null and m.size between @size / 2 and @size * 2
      and ${VISIBLE} and ${LIVE} order by words.rowid desc limit 50`)
    .all({
      ...visibilityParameters(viewer, store.clock.now()),
      match,
      namespace: memory.namespace,
      seq: memory.seq,
      size: memory.size,
    })
    .map((other) => ({ other, share: overlap(other) }))
    .filter(({ share }) => share >= NEAR_DUPLICATE)
    .sort((a, b) => b.share - a.share)
    .slice(0, 3)
    .map(({ other }) => other);
}

/** The memories found by searching for its most distinctive words, outside its own thread. */
export async function related(memorySearch: MemorySearch, viewer: Viewer, memory: Memory): Promise<Memory[]> {
  const words = queryTerms(`${memory.title ?? ''} ${memory.text}`).flatMap(({ word, part, stop }) =>
    part || stop ? [] : word,
  );
  if (words.length === 0) return [];
  const query = words
    .sort((a, b) => b.length - a.length)
    .slice(0, RELATING_WORDS)
    .join(' ');
  const { nodes } = await memorySearch.recall(viewer, { query, first: 12 }, { wordsOnly: true });
  // A search also returns memories that only match a day named in the text, such as "Thursday". Drop those.
  const terms = new Set(queryTerms(query).map(({ term }) => term));
  const sharesWord = ({ title, text }: Memory) => analyse(`${title ?? ''} ${text}`).some(({ term }) => terms.has(term));
  return nodes
    .map((card) => card.memory)
    .filter(sharesWord)
    .filter(({ id, thread }) => id !== memory.id && (thread === null || thread !== memory.thread))
    .slice(0, 3);
}
