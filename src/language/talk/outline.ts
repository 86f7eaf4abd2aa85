import { tagsIn } from '../read.ts';
import type { Names } from '../tagging/names.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';
import { splitWords } from '../tagging/tokens.ts';
import { isKind } from '../words/nouns.ts';
import { byPhrase, longestAt } from '../words/table.ts';
import { LEADS, LINKS, NODS, TAILS } from '../words/talk.ts';

const OPENINGS = byPhrase({ nod: NODS, lead: LEADS });
const CLOSINGS = byPhrase({ tail: TAILS, link: LINKS });

export interface Span {
  start: number;
  end: number;
}

export interface NameWord {
  written: string;
  base: string;
  plural: boolean;
  isPlace: boolean;
  isKind: boolean;
}

/** The words that say what a question is about: "any windows in the kitchen". */
export interface Naming extends Span {
  /** From the article or quantifier to the last name. */
  written: string;
  words: NameWord[];
  quantifier?: string;
  isDefinite: boolean;
  /** It is several things, joined by "and" or "or". */
  isList: boolean;
}

/** Where each part of a question lies, so that one can be exchanged and the rest left as it was said. */
export interface Outline {
  text: string;
  tags: Tag[];
  /** Those before any "than" or "except". */
  namings: Naming[];
  time?: Span;
  /** A state or a range, with its denial. */
  test?: Span;
  measure?: Span;
  superlative?: Span;
}

export const spanOf = (first: Tag, last = first): Span => ({
  start: first.tokens[0]?.start ?? 0,
  end: last.tokens.at(-1)?.end ?? 0,
});
export const wordsAt = (text: string, span?: Span) => (span ? text.slice(span.start, span.end) : '');
export const tidy = (text: string) => text.replace(/\s+/g, ' ').replace(/^[\s,.]+|[\s,.!?]+$/g, '');
export const exchanged = (text: string, { start, end }: Span, words: string) =>
  tidy(`${text.slice(0, start)}${words}${text.slice(end)}`);
export const plainWords = (text: string) => splitWords(text).map(({ word }) => word);

/**
 * Strips the opening and ending from "ok, and what about the front, then?", and says whether it opened like a
 * follow-up.
 */
export function withoutLead(text: string): { rest: string; hasLead: boolean } {
  const tokens = splitWords(text);
  const words = tokens.map(({ word }) => word);
  let [from, to, hasLead] = [0, words.length, false];
  for (let found = longestAt(words, 0, OPENINGS); found && from + found[1] < to; ) {
    hasLead ||= found[0] === 'lead';
    // In "plus 5" it is part of a sum.
    if (words[from] === 'plus' && /^\d/.test(words[from + 1] ?? '')) break;
    from += found[1];
    found = longestAt(words, from, OPENINGS);
  }
  for (let at = to - 1; at > from; at--) {
    const closing = CLOSINGS.get(words.slice(at, to).join(' '));
    hasLead ||= closing === 'link';
    if (closing) to = at;
  }
  return { rest: tidy(text.slice(tokens[from]?.start, tokens[to]?.start)), hasLead };
}

export const isName = (tag: Tag | undefined) => is(tag, 'name', 'unknown');

/** The kind of thing that it names, in the plural. */
export function kindsIn(naming: Naming | undefined): string | undefined {
  const kind = naming?.words.findLast((word) => word.isKind)?.base;
  return kind && `${kind}${/(?:ch|s|x)$/.test(kind) ? 'es' : 's'}`;
}

function namingOf(text: string, run: Tag[], names: Names): Naming {
  const span = spanOf(run[0] as Tag, run.at(-1));
  const quantifier = run.find((tag) => is(tag, 'quantifier') && !tag.of);
  const wordOf = (tag: Tag): NameWord => {
    const { base = '', plural = false } = tag.tokens[0] ?? {};
    const isPlace = names.placeWords.has(base) || /^(?:outside|inside|upstair|downstair)$/.test(base);
    return { written: wordsAt(text, spanOf(tag)), base, plural, isPlace, isKind: isKind(base) };
  };
  return {
    ...span,
    written: wordsAt(text, span),
    words: run.filter(isName).map(wordOf),
    quantifier: quantifier && wordsAt(text, spanOf(quantifier)),
    isDefinite: is(run[0], 'definite'),
    isList: run.some((tag) => is(tag, 'and', 'or')),
  };
}

function namingsIn(text: string, tags: Tag[], names: Names): Naming[] {
  const stop = tags.findIndex((tag) => is(tag, 'than', 'except'));
  const own = stop < 0 ? tags : tags.slice(0, stop);
  const isArticle = (tag: Tag | undefined) => is(tag, 'definite', 'indefinite') || (is(tag, 'quantifier') && !tag.of);
  const namings: Naming[] = [];
  for (let at = 0; at < own.length; at++) {
    const tag = own[at];
    if (!isName(tag) && !(is(tag, 'quantifier') && tag.of)) continue;
    let [from, to] = [at, at + 1];
    while (isArticle(own[from - 1])) from--;
    for (let next = to; isName(own[next]) || isArticle(own[next]) || is(own[next], 'and', 'or', 'preposition'); next++)
      if (isName(own[next])) to = next + 1;
    namings.push(namingOf(text, own.slice(from, to), names));
    at = to - 1;
  }
  return namings;
}

export function outlineOf(given: string, names: Names): Outline {
  const text = tidy(given);
  const { tags } = tagsIn(text, names);
  const spanWhere = (wanted: (tag: Tag) => boolean) => {
    const tag = tags.find(wanted);
    return tag && spanOf(tag);
  };
  const tests = tags.filter((tag) => is(tag, 'state', 'range'));
  const test = tests.findLast((tag) => !('weak' in tag && tag.weak)) ?? tests.at(-1);
  const before = test && tags[tags.indexOf(test) - 1];
  return {
    text,
    tags,
    namings: namingsIn(text, tags, names),
    time: spanWhere((tag) => is(tag, 'time')),
    test:
      test &&
      spanOf(
        said(before) === 'not' && /^not/i.test(wordsAt(text, spanOf(before as Tag))) ? (before as Tag) : test,
        test,
      ),
    measure: spanWhere((tag) => is(tag, 'measure', 'detail', 'adjective')),
    superlative: spanWhere((tag) => is(tag, 'superlative', 'most', 'least')),
  };
}
