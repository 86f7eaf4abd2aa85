import { unframed } from '../../platform/text/framing.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { FUNCTION_WORDS, isEveryday, languageOf, rootOf, tokens } from './lexicon.ts';

const MOST_TERMS = 16;
const MOST_TITLE_WORDS = 8;
const MOST_CHARS = 600;

export interface QueryTerm {
  word: string;
  root: string;
  /** How surely an answering passage holds it. */
  weight: number;
  isName: boolean;
}

export interface Query {
  text: string;
  language: string | undefined;
  terms: QueryTerm[];
  /** The thing to be explained, in "what is X" or a bare "X". */
  subject?: string;
  /** What the article that answers may be called. */
  titles: string[];
  /** The marks of an answering sentence, where the question gives any: a year, a number. */
  expects: RegExp[];
  /** For "what is X" with a short X: a sentence that explains X and does not merely mention it. */
  explanation?: RegExp;
  isHowTo: boolean;
  /** "How do I …", which only instructions answer. */
  asksSteps: boolean;
}

/** Lead-ins that are stripped from a question. Unlike talk of a topic, they play no part in routing. */
const LEAD_IN = new RegExp(
  `\\b(?:${[
    "i(?:'ve| have)? (?:keep|been) (?:hearing|reading|seeing)(?: a lot)?(?: about)?",
    "what(?:'?s| is) (?:the story|up) with",
    '(?:(?:can|could) you |please )?(?:tell me (?:more )?about|look up|search (?:wikipedia|kiwix|the library) for)',
    '(?:according to|on|in) wikipedia',
  ].join('|')})\\b`,
  'gi',
);
const AFTERTHOUGHT =
  /(?:[,.;]? (?:so |but )?(?:what(?: is|'?s) (?:it|that|this)|what are they|who (?:is|are) (?:he|she|that|they))|,? (?:lately|these days|please|anyway|exactly))+$/i;
const DEFINITION = new RegExp(
  `^(?:${[
    '(?:what|who) (?:is|are|was|were) (?:the (?:meaning|definition) of |meant by )?',
    "(?:what|who)'?s |define |explain |describe |(?:meaning|definition) of |what does (?=.+ mean$)",
    "qu'est-ce qu(?:e |')|c'est quoi |qui (?:est|était) |(?:was|wer) (?:ist|sind|war) |(?:qu[eé]|qui[eé]n) (?:es|son|fue) ",
    "(?:che )?cos'è |chi (?:è|era) |o que é |quem (?:é|foi) |(?:wat|wie) (?:is|was) |(?:что|кто|што|хто) так\\S+ |什么是",
  ].join('|')})(.+?)(?: mean)?$`,
  'i',
);
const ARTICLE = /^(?:(?:an?|the|le|la|les|une?|der|die|das|eine?|el|il|o|een) |l')(?=\S)/i;
const ASKS = /^(?:what|who|whom|whose|which|when|where|why|how|is|are|was|were|do|does|did|can|should)\b/i;
const HOW_TO =
  /\bhow (?:do|can|to|should|would)\b|\b(?:error|install|configure|fix|fails?|won't|not working|command)\b/i;

const NUMBER =
  /\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|hundreds?|thousands?|millions?|billions?|half|dozen|twice)\b/i;
const EXPECTATIONS: Array<[asked: RegExp, answer: RegExp]> = [
  [/\b(?:what|which) percent/i, /%|per ?cent/],
  [
    /^when\b|\bwhen (?:did|was|were|is)\b|\b(?:what|which) (?:year|date|decade|century|month)/i,
    /\b\d{3,4}s?\b|century|\d ?(?:BC|AD)/,
  ],
  [/\bhow (?:many|much|old|long|far|tall|high|big|large|fast|deep|often)\b/i, NUMBER],
  [/^why\b/i, /\b(?:because|due to|since|so that|in order to|as a result|reason)\b/i],
];

/** The question without the chatter about it: "everyone keeps talking about kombucha" asks about kombucha. */
function bareQuestion(text: string): string {
  const plain = collapseSpace(text.replace(/’/g, "'")).slice(0, MOST_CHARS);
  const trimmed = (part: string) => collapseSpace(part).replace(/^[¿¡,: ]+|[?？!.。, ]+$/g, '');
  return trimmed(trimmed((unframed(plain) ?? plain).replace(LEAD_IN, ' ')).replace(AFTERTHOUGHT, ''));
}

function termsOf(text: string, isFiller: (word: string) => boolean): QueryTerm[] {
  // Capitals mark names only where some words lack them.
  const written = text.split(' ');
  const cased = written.some((word) => /^\p{Ll}/u.test(word));
  const names = new Set(written.filter((word, at) => cased && at > 0 && /^\W*\p{Lu}/u.test(word)).flatMap(tokens));
  const said = tokens(text);
  // "vitamin A" and "World War I" end in a letter that is elsewhere a filler.
  const isLetterName = (word: string, at: number) => word.length === 1 && at > 0 && at === said.length - 1;
  const terms = said
    .filter((word, at) => !isFiller(word) || isLetterName(word, at))
    .map((word) => {
      const isName = names.has(word);
      const weight = isName || /\d/.test(word) ? 1.3 : isEveryday(word) ? 0.45 : /(?:ed|ly)$/.test(word) ? 0.8 : 1;
      return { word, root: rootOf(word), weight, isName };
    });
  return terms.filter(({ root }, at) => terms.findIndex((term) => term.root === root) === at).slice(0, MOST_TERMS);
}

/** "when was ray charles born" and "melting point of tungsten" each hold a title. */
function titlesIn(text: string, isFiller: (word: string) => boolean): string[] {
  const trimmed = (part: string) => {
    const written = part.split(' ');
    const counts = (each: string) => tokens(each).some((word) => !isFiller(word) && !isEveryday(word));
    return written.slice(Math.max(0, written.findIndex(counts)), written.findLastIndex(counts) + 1).join(' ');
  };
  const quoted = /["“]([^"”]+)["”]/.exec(text)?.[1];
  const named = / (\p{Lu}[^\s,]*(?: (?:(?:of|the|and|on|in|de) )*[\p{Lu}\d][^\s,]*)*)/u.exec(text)?.[1];
  const owner = /^(.+?)'s /.exec(trimmed(text))?.[1];
  const object = / (?:of|does|did|du|de|von) (?:the |an? )?(.+)$/.exec(text)?.[1];
  return [quoted, owner, named === 'I' ? undefined : named, object && trimmed(object), trimmed(text)].flatMap(
    (title) => (title ? title.replace(/'s$/, '') : []),
  );
}

function explanationOf(text: string, terms: QueryTerm[]): RegExp | undefined {
  const subject = /^(?:what|who)(?:'?s| is| are| was| were) (?:an? )?([a-z\d-]+(?: [a-z\d-]+)?)$/i.exec(text)?.[1];
  if (!subject || terms.some(({ weight }) => weight < 1)) return undefined;
  const name = `${subject.replace(/s$/, '')}s?\\b`;
  const before = '(?:\\b(?:called|known as|termed|named|or) (?:an? |the )?|[("“])';
  return new RegExp(
    `${before}${name}|${name}["”]?(?: is| are| was| were| refers| means| \\(|, (?:an?|the|which|who)\\b)`,
    'i',
  );
}

function expectationsOf(text: string): RegExp[] {
  const counted = /\bhow many ([a-z]{3,5})/i.exec(text)?.[1];
  const count = counted ? [new RegExp(`(?:${NUMBER.source}) ${counted}`, 'i')] : [];
  return [...count, ...(EXPECTATIONS.find(([question]) => question.test(text))?.slice(1) ?? [])];
}

export function readQuery(asked: string): Query {
  const text = bareQuestion(asked);
  const language = languageOf(tokens(text));
  const isFiller = (word: string) => FUNCTION_WORDS[language ?? 'eng']?.has(word) ?? false;
  const terms = termsOf(text, isFiller);
  const isShort = (title: string) => title.split(' ').length <= MOST_TITLE_WORDS;
  const explained = DEFINITION.exec(text)?.[1] ?? (ASKS.test(text) && text.split(' ').length > 4 ? '' : text);
  // A single stop word is not a subject, but "The Who" is a name.
  const subject =
    explained && isShort(explained) && (terms.length > 0 || explained.includes(' ')) ? explained : undefined;
  const titles = [subject?.replace(terms.length > 0 ? ARTICLE : /^/, '') ?? '', ...titlesIn(text, isFiller)];
  const explanation = explanationOf(text, terms);
  return {
    text,
    explanation,
    language,
    terms,
    subject,
    titles: [...new Set(titles.map((title) => title.toLowerCase()))].filter((title) => title && isShort(title)),
    expects: explanation ? [explanation] : expectationsOf(text),
    isHowTo: HOW_TO.test(text),
    asksSteps: /^how (?:to|(?:do|can|should) (?:i|we|you))\b/i.test(text),
  };
}

export const withoutQualifier = (title: string) => title.replace(/ \([^()]*\)$/, '');

/** From 0 to 1: how exactly a title is the thing that the question wants explained. */
export function exactness({ subject }: Query, title: string): number {
  if (!subject) return 0;
  const spelt = (name: string) => tokens(name).join(' ');
  const bare = (name: string) => spelt(name.replace(ARTICLE, ''));
  // Only plurals are folded, since a stemmer would take "weathering" for "weather".
  const singular = (name: string) => bare(name).replace(/(?<=\w{3})(?:ies|e?s|e|y)$/, '');
  const unordered = (name: string) => bare(name).split(' ').sort().join(' ');
  const isQualified = title !== withoutQualifier(title);
  if (spelt(title) === spelt(subject)) return 1;
  if (bare(title) === bare(subject) || (isQualified && unordered(title) === unordered(subject))) return 0.97;
  if (/s$/.test(subject) !== /s$/.test(title) && singular(title) === singular(subject)) return 0.93;
  return bare(withoutQualifier(title)) === bare(subject) ? 0.9 : 0;
}

/**
 * Shorter and shorter sets of words to search for, since Kiwix finds only pages that hold every one.
 * Any one word may be the one that the page lacks, so each set leaves out different ones.
 */
export function relaxations({ terms }: Query): QueryTerm[][] {
  const surest = terms.toSorted((a, b) => b.weight - a.weight || b.word.length - a.word.length);
  const strong = surest.filter(({ weight }) => weight > 0.5).slice(0, 6);
  const sets = [
    [0, 1],
    [2, 3],
    [0],
    [1, 2],
    [0, 2],
    [0, 1, 2, 3],
    [1],
    [4, 5],
    [2],
    [1, 3],
    [0, 3],
    [3],
    [3, 4],
    [4],
  ].map((places) => places.flatMap((place) => strong[place] ?? []));
  const distinct = new Map(sets.map((set) => [set.map(({ word }) => word).join(), set]));
  return [...distinct.values()].filter((set) => set.length > 0 && set.length < terms.length);
}
