import { pacer } from '../../platform/pacing.ts';
import { type Fit, fitOf } from './coverage.ts';
import { type Rarity, rarityInEnglish } from './frequency.ts';
import { areAlike, rootsOf, tokens } from './lexicon.ts';
import type { LoadedArticle } from './model.ts';
import { indexOf, type PageIndex, type Passage } from './page-index.ts';
import { type Query, withoutQualifier } from './query.ts';

/** What a word of the question adds to a passage's score, by where it occurs. */
const CREDIT = { alike: 0.7, title: 0.6, heading: 0.55, before: 0.55, after: 0.48, paragraph: 0.45, page: 0.1 };
const BONUS = { adjacent: 0.15, expected: 0.1, label: 0.35, topic: 0.2, opening: 0.03, dwelling: 1 };
/** How strongly a word of the question shows that a page is on topic, by where it occurs. */
const SUPPORT = { title: 1.5, paragraph: 0.6, recurring: 0.5, absent: -0.5, phrase: 0.4 };
/** The evidence of a passing mention. */
const MENTION = 0.5;

export interface ScoredPage {
  article: LoadedArticle;
  /** Best first. */
  passages: Array<Passage & { score: number }>;
  score: number;
  /** The share of the question that is found in and around the best passage. */
  coverage: number;
  /** Grows with the words that match and falls with those that the page lacks. */
  evidence: number;
  /** Whether the best passage covers the question. */
  fit: Fit;
}

/** The passages that hold a word, and how closely. */
function occurrences(root: string, { places }: PageIndex): Map<number, number> {
  const found = new Map<number, number>();
  for (const [other, positions] of places)
    if (areAlike(root, other)) for (const at of positions) found.set(at, CREDIT.alike);
  for (const at of places.get(root) ?? []) found.set(at, 1);
  return found;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const holds = (roots: string[], root: string) => roots.some((other) => other === root || areAlike(root, other));

/** From 0 to 1: the share of the question that a title covers, if all the title's words are in the question. */
export function aboutness({ terms }: Query, title: string): number {
  const roots = rootsOf(withoutQualifier(title));
  const named = terms.filter(({ root }) => roots.includes(root));
  if (named.length === 0 || named.length < new Set(roots).size) return 0;
  return sum(named.map(({ weight }) => weight)) / sum(terms.map(({ weight }) => weight));
}

/** Caps the evidence of a page that only mentions the thing to be explained. */
function ceiling(
  { subject, terms, explanation }: Query,
  article: LoadedArticle,
  best: Passage,
  isScattered: boolean,
): number {
  const has = (text: string) =>
    terms.every(({ word }) => tokens(text).some((each) => each === word || `${each}s` === word || each === `${word}s`));
  if (!subject || has(article.title) || explanation?.test(best.text)) return Number.POSITIVE_INFINITY;
  // A page on "weather" matches the stem of "weathering" without mentioning it.
  if (explanation) return has(`${article.title} ${best.text}`) ? MENTION : 0;
  // The two words of a name, found only apart, are most likely two other things.
  return isScattered && article.question === undefined ? MENTION : Number.POSITIVE_INFINITY;
}

async function scorePage(
  query: Query,
  article: LoadedArticle,
  index: PageIndex,
  found: Map<number, number>[],
  rarity: number[],
  inEnglish: Rarity,
): Promise<ScoredPage> {
  const { passages } = index;
  const title = rootsOf(`${article.title} ${article.alias ?? ''}`);
  const isThread = article.question !== undefined;
  const about = Math.max(aboutness(query, article.title), aboutness(query, article.alias ?? ''));
  const terms = query.terms.map((term, at) => ({
    ...term,
    worth: term.weight * (rarity[at] ?? 1),
    found: found[at] ?? new Map<number, number>(),
    inTitle: holds(title, term.root),
    paragraphs: new Set([...(found[at]?.keys() ?? [])].map((position) => passages[position]?.paragraph)),
  }));
  const whole = sum(terms.map(({ worth }) => worth));
  const asked = terms.map(({ root }) => root);
  const pairs = new Set(asked.slice(1).map((root, at) => `${asked[at]} ${root}`));
  const pairsIn = (roots: string[]) =>
    roots.map((root, at) => `${roots[at - 1]} ${root}`).filter((pair) => pairs.has(pair));

  const credit = (term: (typeof terms)[number], { position, paragraph, heading }: Passage) => {
    const beside = (step: number) =>
      passages[position + step]?.paragraph === paragraph && term.found.has(position + step);
    return Math.max(
      term.found.get(position) ?? 0,
      term.inTitle ? (isThread || about > 0 ? 1 : CREDIT.title) : 0,
      heading.includes(term.root) ? CREDIT.heading : 0,
      beside(-1) ? CREDIT.before : beside(1) ? CREDIT.after : 0,
      term.paragraphs.has(paragraph) ? CREDIT.paragraph : term.found.size > 0 ? CREDIT.page : 0,
    );
  };
  const score = (passage: Passage) => {
    const { roots, names, text, paragraph } = passage;
    const adjacent = new Set(pairsIn(roots)).size;
    const namesRow = names?.some(
      (name) => name.every((root) => asked.includes(root)) && !name.every((root) => title.includes(root)),
    );
    // A caption or a list's item matches easily and says little.
    const substance = names || /[.!?。]\W?$/.test(text) ? 1 : 0.85;
    const fit =
      sum(terms.map((term) => term.worth * credit(term, passage))) / whole +
      (BONUS.adjacent * adjacent) / Math.max(2, pairs.size) +
      BONUS.expected * query.expects.filter((mark) => mark.test(text)).length +
      (namesRow && about > 0 ? BONUS.label : 0) +
      (paragraph === 0 ? BONUS.opening : 0);
    return substance * fit - Math.min(0.1, roots.length / 1000) + BONUS.topic * Math.sqrt(about);
  };

  const pause = pacer();
  const ranked: ScoredPage['passages'] = [];
  for (const passage of passages) {
    ranked.push({ score: score(passage), ...passage });
    if (passage.position % 50 === 49) await pause();
  }
  ranked.sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best) return { article, passages: [], score: 0, coverage: 0, evidence: 0, fit: 'far' };
  const weight = sum(terms.map((term) => term.weight));
  const titleAsked = title.filter((root) => holds(asked, root)).length / title.length;
  const support = (term: (typeof terms)[number]) => {
    if (term.inTitle) return 1 + SUPPORT.title * titleAsked;
    if (term.found.size === 0) return SUPPORT.absent;
    const near = term.paragraphs.has(best.paragraph) || best.heading.includes(term.root);
    const dwelt = term.found.size >= Math.max(3, passages.length / 15) ? SUPPORT.recurring : 0;
    return Math.max(term.found.get(best.position) ?? 0, near ? SUPPORT.paragraph : 0, dwelt);
  };
  const phrases = new Set(ranked.slice(0, 10).flatMap(({ roots }) => pairsIn(roots))).size;
  const supported = sum(terms.map((term) => (term.weight < 0.5 ? term.weight / 2 : term.weight) * support(term)));
  const evidence = (supported + SUPPORT.phrase * Math.min(2, phrases)) / Math.sqrt(weight);
  const isScattered = terms.length === 2 && phrases === 0 && about === 0;
  // "The capital of Kenya" names a page and one more thing. A passage without that thing does not answer.
  const [point, ...more] = terms.filter(({ inTitle }) => !inTitle);
  const isBesideThePoint =
    about > 0 && !isThread && point && more.length === 0 && point.weight >= 1 && support(point) <= 0;
  const most = Math.min(
    ceiling(query, article, best, isScattered),
    isBesideThePoint ? MENTION : Number.POSITIVE_INFINITY,
  );
  // A page that never says "scrub" does not tell how to scrub a pool.
  const lacksTheTask =
    query.asksSteps &&
    !isThread &&
    terms.some(({ weight, inTitle, found }) => weight >= 1 && !inTitle && found.size === 0);
  const fit = fitOf({
    terms: terms.map((term) => ({
      ...term,
      rarity: inEnglish(term.word),
      inPassage: term.inTitle ? 1 : (term.found.get(best.position) ?? 0),
      inParagraph: term.paragraphs.has(best.paragraph),
    })),
    passage: best,
    // A thread's title is a question, so it is seldom all in the one that was asked.
    about: isThread ? titleAsked : about,
    evidence,
    explains: query.explanation?.test(best.text) ?? false,
  });
  // A page that keeps returning to the question's words is likelier than one that has them once.
  const dwelling =
    sum(terms.map((term) => (term.weight * term.found.size) / (term.found.size + 2 + passages.length / 50))) / weight;
  return {
    article,
    passages: ranked,
    score: best.score + BONUS.dwelling * dwelling,
    coverage: sum(terms.map((term) => term.weight * Math.min(1, Math.max(0, support(term))))) / weight,
    evidence: Math.min(evidence, most),
    fit: fit === 'firm' && (most <= MENTION || lacksTheTask) ? 'near' : fit,
  };
}

/** Ranks every passage of these pages. A word counts for more the fewer of their passages hold it. */
export async function scorePages(query: Query, articles: LoadedArticle[]): Promise<ScoredPage[]> {
  const pause = pacer();
  const pages = [];
  for (const article of query.terms.length > 0 ? articles : []) {
    const index = await indexOf(article);
    const found = [];
    for (const { root } of query.terms) {
      found.push(occurrences(root, index));
      await pause();
    }
    pages.push({ article, index, found });
  }
  const total = sum(pages.map(({ index }) => index.passages.length));
  const counts = pages.map(({ found }) => found.map(({ size }) => size));
  const rarity = query.terms.map((_, at) =>
    Math.log(1 + (total + 10) / (1 + sum(counts.map((each) => each[at] ?? 0)))),
  );
  const inEnglish = await rarityInEnglish();
  const scored: ScoredPage[] = [];
  for (const { article, index, found } of pages) {
    scored.push(await scorePage(query, article, index, found, rarity, inEnglish));
    await pause();
  }
  return scored.sort((a, b) => b.score - a.score);
}
