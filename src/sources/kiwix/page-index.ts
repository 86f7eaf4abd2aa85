import { pacer } from '../../platform/pacing.ts';
import { cut, sentences } from '../../platform/text/phrasing.ts';
import { factText } from './infobox.ts';
import { rootsOf } from './lexicon.ts';
import type { Fact, LoadedArticle } from './model.ts';

const MOST_PASSAGES = 4000;
const MOST_PARAGRAPH_CHARS = 10_000;
const MOST_SENTENCE_CHARS = 2000;
const MOST_INDEXED_CHARS = 400_000;

/** A sentence, or a row of the infobox. */
export interface Passage {
  text: string;
  /** Its place in the page. */
  position: number;
  paragraph: number;
  roots: string[];
  heading: string[];
  /** The words by which an infobox row can be asked for, in each of the ways. */
  names?: string[][];
}

export interface PageIndex {
  passages: Passage[];
  /** The passages that each root occurs in. */
  places: Map<string, number[]>;
}

export const sentencesOf = (text: string) => sentences(text.replace(/(?<=[。！？])/g, '\n'));

/** A row goes by its label. A group's total, or else its first row, also goes by the group's name alone. */
function namesOf(fact: Fact, facts: Fact[]): string[][] {
  const rows = fact.group ? facts.filter(({ group }) => group === fact.group) : [];
  const leading = rows.find(({ label }) => /^total\b/i.test(label)) ?? rows[0];
  return [fact.label, (fact === leading && fact.group) || '']
    .map((name) => rootsOf(name.replace(/\(.*\)/, '')))
    .filter(({ length }) => length > 0);
}

async function buildIndex({ paragraphs, facts, question }: LoadedArticle): Promise<PageIndex> {
  const index: PageIndex = { passages: [], places: new Map() };
  const pause = pacer();
  let chars = 0;
  const add = (text: string, paragraph: number, heading: string[], names?: string[][]) => {
    chars += text.length;
    const position = index.passages.length;
    const roots = rootsOf(text).filter((root, at) => at > 0 || root !== 'a');
    index.passages.push({ text, position, paragraph, roots, heading, names });
    for (const root of new Set(roots)) index.places.get(root)?.push(position) ?? index.places.set(root, [position]);
    return pause();
  };
  for (const [row, fact] of facts.entries())
    await add(factText({ ...fact, value: cut(fact.value, 400, '…') }), -1 - row, [], namesOf(fact, facts));
  const prose = question ? [{ heading: '', text: question }, ...paragraphs] : paragraphs;
  for (const [paragraph, { heading, text }] of prose.entries()) {
    if (index.passages.length >= MOST_PASSAGES || chars >= MOST_INDEXED_CHARS) break;
    const headingRoots = rootsOf(heading);
    for (const sentence of sentencesOf(text.slice(0, MOST_PARAGRAPH_CHARS)))
      await add(cut(sentence, MOST_SENTENCE_CHARS, '…'), paragraph, headingRoots);
  }
  return index;
}

const indexes = new WeakMap<LoadedArticle, Promise<PageIndex>>();
export function indexOf(article: LoadedArticle): Promise<PageIndex> {
  const index = indexes.get(article) ?? buildIndex(article);
  indexes.set(article, index);
  return index;
}
