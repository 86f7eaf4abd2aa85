/** How an operation yields the id of a thing. */
export type Way = 'search' | 'list' | 'own' | 'current';

/** A provider's strength is multiplied by this for each id that it needs itself. */
export const PER_ID_NEEDED = 0.45;

export interface Provider {
  at: number;
  way: Way;
  /** From 0 to 1: how clearly the description shows that the operation provides the id. */
  strength: number;
}

export interface Need {
  thing: string;
  /** 1 if it is required. */
  weight: number;
}

/** What filters and ranking know of a callable. Most share theirs, so a pack holds each once. */
export interface Traits {
  kind: string;
  method?: string;
  language?: string;
  auth: string[];
  deprecated: boolean;
  /** It concerns whoever is signed in. */
  own: boolean;
  /** It finds things by free text. */
  searches: boolean;
  needs: Need[];
}

/** One source's search index: built in a worker, and laid out so that the main thread loads it in a moment. */
export interface Pack {
  ids: string[];
  traits: Traits[];
  traitsAt: Uint32Array;
  /** Sorted. The postings of term n run from `starts[n]` to `starts[n + 1]`. */
  terms: string[];
  starts: Uint32Array;
  postings: Uint32Array;
  /** Each posting's BM25 weight, before the term's rarity. */
  weights: Float32Array;
  providers: Map<string, Provider[]>;
}

export const traitsOf = ({ traits, traitsAt }: Pack, at: number) => traits[traitsAt[at] ?? 0] as Traits;

export function postingsOf({ terms, starts }: Pack, term: string): [from: number, to: number] {
  let [low, high] = [0, terms.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((terms[middle] as string) < term) low = middle + 1;
    else high = middle;
  }
  return terms[low] === term ? [starts[low] ?? 0, starts[low + 1] ?? 0] : [0, 0];
}
