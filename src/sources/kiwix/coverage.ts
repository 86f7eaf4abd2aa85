import type { Passage } from './page-index.ts';
import type { QueryTerm } from './query.ts';

/** `firm` answers the question, `near` may, and `far` probably shares its words by chance. */
export type Fit = 'firm' | 'near' | 'far';

/** A word of the question, and where it stands in a page. */
export interface Placed extends QueryTerm {
  rarity: number;
  /** 1 if the word is in the title or the passage, and less if only a similar word is. */
  inPassage: number;
  inParagraph: boolean;
  inTitle: boolean;
}

export interface Match {
  terms: Placed[];
  passage: Passage;
  /** How much of the question the page's title takes up. */
  about: number;
  evidence: number;
  /** The passage explains the very word that was asked about. */
  explains: boolean;
}

/** Log-odds that a passage answers. All but `named` were fitted to questions that the books do and do not answer. */
const ODDS = { base: -6.1, rare: 3, evidence: 1.2, nearby: 1, about: 2.6, close: 1, explains: 1.1, named: 2 };
const LEAST = { firm: 1.2, near: -1.8 };

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** How well a passage fits. Common words, and words far apart, count for less, since they meet by chance. */
export function fitOf({ terms, passage, about, evidence, explains }: Match): Fit {
  const places = terms
    .map(({ root }) => passage.roots.indexOf(root))
    .filter((at) => at >= 0)
    .sort((a, b) => a - b);
  const rarestInTitle = Math.max(0, ...terms.map(({ inTitle, rarity }) => (inTitle ? rarity : 0)));
  const signs = {
    rare: sum(terms.map(({ rarity, inPassage }) => rarity * inPassage)),
    evidence,
    nearby: sum(
      terms.map(({ weight, inPassage, inParagraph }) => (inParagraph ? Math.min(1, weight) * (1 - inPassage) : 0)),
    ),
    about: Math.sqrt(about),
    close: sum(places.slice(1).map((at, before) => 1 / (at - (places[before] ?? 0)))),
    explains: Number(explains),
    // The question names the page by an uncommon word, and the passage holds more of it than that name.
    named: about > 0 && terms.some(({ inTitle, inPassage }) => !inTitle && inPassage > 0) ? rarestInTitle ** 2 : 0,
  };
  const odds = ODDS.base + sum(Object.entries(signs).map(([sign, value]) => ODDS[sign as keyof typeof signs] * value));
  return odds >= LEAST.firm ? 'firm' : odds >= LEAST.near ? 'near' : 'far';
}
