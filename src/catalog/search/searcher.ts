import { type Page, pageSize } from '../../platform/graph/paging.ts';
import { paced } from '../../platform/pacing.ts';
import { refusal } from '../../platform/problem.ts';
import { estimateTokens, withinBudget } from '../../platform/text/search-budget.ts';
import { addMeaning, type Scored } from '../../platform/text/search-fusion.ts';
import { words } from '../../platform/text/words.ts';
import { cardOf } from '../cards.ts';
import type { Indexer } from '../indexer.ts';
import { type Callable, type CatalogSource, OWN_SOURCE } from '../model.ts';
import type { Store } from '../store.ts';
import { type Pack, postingsOf, type Traits } from './pack.ts';
import { type Listed, withPrerequisites } from './prerequisites.ts';
import { idOf, type Place, rankByWords, traitsAt } from './ranking.ts';
import type { SemanticSearch } from './semantic-search.ts';
import { type Concept, readTask } from './task.ts';
import { termsOf } from './terms.ts';
import { intentOf } from './thesaurus.ts';

export const DEFAULT_BUDGET = 800;
/** The same for every page, so that paging neither repeats nor skips a hit. */
const DEPTH = 100;

const API_TALK = 'api endpoint route call request operation function method field graphql mutation query script use';

export type Search = { query: string } & Partial<
  Record<'source' | 'kind' | 'method' | 'language' | 'auth' | 'after', string | null> &
    Record<'first' | 'tokenBudget', number | null>
>;

export interface CatalogHit {
  callable: Callable;
  prerequisiteOf: string | null;
  card: string;
}

export type CatalogHits = Page<CatalogHit> & { notice: string | null };

const agrees = (wanted: string | null | undefined, values: Array<string | undefined>) =>
  !wanted || values.some((value) => value?.toLowerCase() === wanted.toLowerCase());

const filterOf = (search: Search) => (traits: Traits) =>
  agrees(search.kind, [traits.kind]) &&
  agrees(search.method, [traits.method]) &&
  agrees(search.language, [traits.language]) &&
  agrees(search.auth, traits.auth.length > 0 ? traits.auth : ['none']);

const patternOf = ({ name }: CatalogSource) => name.replaceAll('.', '\\.');

/** "In immich" says where to look. "A music track" does not, even if a source is called music. */
function isPlaceIn(text: string, source: CatalogSource): boolean {
  const name = patternOf(source);
  const asPlace = `\\b(?:in|on|from|with|using|via) ${name}\\b|\\b${name}(?:'s| api| endpoints?| package| library| sdk| server| instance)\\b`;
  return new RegExp(asPlace, 'i').test(text);
}

export class CatalogSearcher {
  constructor(
    private readonly store: Store,
    private readonly indexer: Indexer,
    private readonly meaning?: SemanticSearch,
  ) {}

  /** The sources that a text calls by name. */
  namedIn(text: string): CatalogSource[] {
    const said = ` ${words(text).join(' ')} `;
    return this.store.sources.filter(({ name }) => said.includes(` ${words(name).join(' ')} `));
  }

  placesIn(text: string): CatalogSource[] {
    return this.store.sources.filter((source) => isPlaceIn(text, source));
  }

  /** Whether a word occurs in any description. In our own, which mentions the services that we read from, only names count. */
  knows(word: string): boolean {
    const [term = ''] = termsOf(word);
    return this.store.sources.some((source) => {
      const pack = this.store.pack(source);
      if (!pack || postingsOf(pack, term)[1] === 0) return false;
      return source.kind !== 'SELF' || pack.ids.some((id) => termsOf(id.replace(/.*\./, '')).includes(term));
    });
  }

  /** The words of a task that a source has nowhere, not even by a synonym. Verbs are left out: methods stand for them. */
  unknownTo(name: string, text: string): string[] {
    const pack = this.store.pack(this.store.existing(name));
    const isKnown = ({ term, alternatives }: Concept) =>
      intentOf(term) ||
      termsOf(`${name} ${API_TALK}`).includes(term) ||
      alternatives.some(([each]) => pack && postingsOf(pack, each)[1] > 0);
    const concepts = readTask(text).clauses.flatMap((clause) => clause.concepts);
    return [
      ...new Set(concepts.filter((concept) => concept.weight === 1 && !isKnown(concept)).map(({ word }) => word)),
    ];
  }

  async search(search: Search): Promise<CatalogHits> {
    const { query, source, after, first = 10, tokenBudget } = search;
    const start = Number(after ?? 0);
    if (!Number.isInteger(start) || start < 0) throw refusal('That is not a cursor.', 'Start again without `after`.');
    if (!source || source === OWN_SOURCE || !this.store.source(source)) await this.indexer.ready();
    const only = source ? this.store.existing(source) : undefined;
    const { found: nearest = [], notice = null } =
      (query.trim() && (await this.meaning?.nearest(query, only?.name))) || {};
    const listed = await paced(this.list(search, only ? [only] : this.store.sources, nearest));
    const hits = listed.slice(start, start + pageSize(first)).flatMap(({ id, prerequisiteOf }) => {
      const callable = this.store.callable(id);
      return callable ? [{ callable, prerequisiteOf, card: cardOf(callable, prerequisiteOf) }] : [];
    });
    const nodes = withinBudget(hits, tokenBudget ?? DEFAULT_BUDGET, ({ card }) => estimateTokens(card) + 1);
    const end = start + nodes.length;
    return {
      nodes,
      notice,
      pageInfo: { hasNextPage: end < listed.length, endCursor: nodes.length > 0 ? String(end) : null },
    };
  }

  private *list(search: Search, sources: CatalogSource[], nearest: Array<Scored<string>>): Generator<void, Listed[]> {
    const admits = filterOf(search);
    const named = sources.filter((source) => isPlaceIn(search.query, source));
    const packs = (named.length > 0 ? named : sources).flatMap((source) => this.store.pack(source) ?? []);
    const query = named.reduce(
      (text, source) =>
        text.replace(new RegExp(`\\b${patternOf(source)}\\b('s)?( (?:api|server|instance)\\b)?`, 'gi'), ' '),
      search.query,
    );
    const task = readTask(query);
    if (task.clauses.length === 0 || /^\W*(in|on|from|of)?\W*$/.test(query))
      return named.length > 0 || query.trim() === '' ? browse(packs, admits) : [];
    const byWords = yield* rankByWords(packs, task, admits, DEPTH);
    const places = new Map(byWords.map(({ key }) => [idOf(key), key]));
    const byMeaning = nearest.flatMap(({ key: id, score }) => {
      const place =
        places.get(id) ?? packs.map((pack) => ({ pack, at: pack.ids.indexOf(id) })).find(({ at }) => at >= 0);
      return place && admits(traitsAt(place)) ? [{ key: place, score }] : [];
    });
    return withPrerequisites(addMeaning<Place>(byWords, byMeaning), task, admits);
  }
}

const browse = (packs: Pack[], admits: (traits: Traits) => boolean): Listed[] =>
  packs.flatMap((pack) =>
    pack.ids.filter((_, at) => admits(traitsAt({ pack, at }))).map((id) => ({ id, prerequisiteOf: null })),
  );
