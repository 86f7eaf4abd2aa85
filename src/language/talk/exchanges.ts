import { NOUNS } from '../tagging/corrections.ts';
import type { Names } from '../tagging/names.ts';
import { is, said } from '../tagging/tagging.ts';
import { exchanged, type NameWord, type Naming, type Outline, outlineOf, tidy, wordsAt } from './outline.ts';
import { onDayOf } from './weather/times.ts';

const NOW = /\b(?:right now|now|currently|at the moment|still)\b/gi;
const PAST = /\b(?:yesterday|last|ago|earlier|overnight|past|previous)\b/i;
const FUTURE = /\b(?:tomorrow|next|later)\b/i;

type Tense = 'past' | 'present' | 'future';
const VERBS: Record<Tense, Array<[RegExp, string]>> = {
  past: [
    [/\b(?:is|are) (.+?) going to be\b|\bwill (.+?) be\b/i, 'was $1$2'],
    [/\b(?:is|are) (.+?) going to\b|\bwill (\w+)/i, 'did $1$2'],
    [/\b(what|who|how|where)['’]?s\b/i, '$1 was'],
    [/\bis\b/i, 'was'],
    [/\bare\b/i, 'were'],
    [/\b(?:do|does)\b/i, 'did'],
  ],
  present: [
    [/\b(?:was|did)\b/i, 'is'],
    [/\bwere\b/i, 'are'],
    [/\bwill (.+?) be\b/i, 'is $1'],
  ],
  future: [
    [/\bdid\b/i, 'will'],
    [/\bwas\b/i, 'is'],
    [/\bwere\b/i, 'are'],
  ],
};

function inTense(text: string, tense: Tense | undefined): string {
  const [pattern, words = ''] = (tense && VERBS[tense].find(([each]) => each.test(text))) ?? [];
  return pattern ? text.replace(pattern, words) : text;
}

/** The same question about another time, or about now. "In the afternoon" stays within the day that was asked about. */
export function atTime({ text, time, tags }: Outline, when: string, isOfThings: boolean): string {
  const words = onDayOf(wordsAt(text, time), when);
  const timeless = (time ? exchanged(text, time, '') : text).replace(NOW, '');
  if (!when) return tidy(time ? inTense(timeless, 'present') : text);
  // A device has no forecast, so "this morning" and "on Monday" mean the past.
  const looksBack =
    PAST.test(words) || (isOfThings && (!/^(?:tonight|today)$/i.test(words) || /\bpower\b/i.test(text)));
  const isPast = tags.some((tag) => is(tag, 'verb') && (tag.tense === 'past' || tag.tense === 'perfect'));
  const tense = FUTURE.test(words) ? 'future' : looksBack && !isPast ? 'past' : undefined;
  return tidy(`${inTense(timeless, tense)} ${words}`);
}

const written = (words: NameWord[]) => words.map((word) => word.written).join(' ');
const isPlace = ({ words }: Naming) => words.length > 0 && words.every((word) => word.isPlace);

/** The names that a fragment may stand for, the likeliest first: "front" is the front door, after the back door. */
function fuller(given: NameWord[], last: NameWord[], isOnlyPlace: boolean): NameWord[][] {
  const own = last.filter((word) => !word.isPlace);
  const places = last.filter((word) => word.isPlace);
  if (given.some((word) => word.isKind) || (!isOnlyPlace && own.length === 0))
    return given.length === 1 && places.length > 0 ? [[...places, ...given], given] : [given];
  const kept = isOnlyPlace ? own : [...places, ...own];
  const from = kept.length < last.length || kept[0]?.isKind || (isOnlyPlace && kept.length === 1) ? 0 : 1;
  const longer = kept
    .slice(from)
    .map((_, at) => [
      ...given,
      ...kept.slice(from + at).filter(({ base }) => !given.some((word) => word.base === base)),
    ]);
  // A place alone would answer for everything in it.
  if (isOnlyPlace) return longer.length > 0 ? longer : [given];
  // "The baby's" leaves out its noun, so it is never a whole name.
  if (longer.length > 0 && /['’]s$/.test(given.at(-1)?.written ?? '')) return longer;
  const isThing =
    NOUNS.has(given.at(-1)?.base ?? '') && !/^(?:front|back|side|main|left|right)$/.test(given[0]?.base ?? '');
  return isThing || !own.some((word) => word.isKind) ? [given, ...longer] : [...longer, given];
}

const agreeing = (text: string, isPlural: boolean) =>
  text.replace(/^(is|are|was|were)\b(?! (?:it|there)\b)/i, (verb) =>
    /^w/i.test(verb) ? (isPlural ? 'were' : 'was') : isPlural ? 'are' : 'is',
  );

/** The same question about other things, in each way that they can be meant. */
export function ofThings(last: Outline, given: Naming, names: Names): string[] {
  const { text, namings, tags } = last;
  const isOnlyPlace = isPlace(given);
  const place = `${/^(?:out|in|up|down)/i.test(given.written) ? '' : 'in '}${given.written}`;
  const [naming, another] = namings;
  const [person, otherPerson] = naming?.words.filter(({ base }) => names.isPerson(base)) ?? [];
  if (
    naming &&
    person &&
    !given.isList &&
    given.words.length > 0 &&
    given.words.every(({ base }) => names.isPerson(base))
  ) {
    const name = written(given.words).replace(/['’]s$/i, '');
    if (otherPerson) return [agreeing(exchanged(text, naming, name), false)];
    return [
      exchanged(
        text,
        naming,
        naming.written.replace(person.written.replace(/['’]s$/i, ''), () => name),
      ),
    ];
  }
  const asksWho = is(tags[0], 'who');
  const isOurs =
    naming?.words.every(({ base }) => names.words.has(base) || NOUNS.has(base)) ||
    naming?.isDefinite ||
    last.test ||
    last.measure;
  if (!(naming && isOurs) && !asksWho && isOnlyPlace) return [`${text} ${place}`];
  if (!naming) {
    if (last.test) return [tidy(`is ${given.written} ${text.slice(last.test.start)}`)];
    return [`${text} of ${given.written}`];
  }
  // "Is the light on in the kitchen" names its thing in two places.
  if (another && isPlace(another)) {
    const lead = /\b(?:in|at) $/i.exec(text.slice(0, another.start))?.[0].length ?? 0;
    const span = { ...another, start: another.start - lead };
    if (isOnlyPlace) return [exchanged(text, span, place)];
    const unplaced = ofThings(outlineOf(exchanged(text, span, ''), names), given, names);
    const isKindAlone = given.words.length === 1 && given.words[0]?.isKind;
    return [...(isKindAlone ? unplaced.map((each) => `${each} ${wordsAt(text, span)}`) : []), ...unplaced];
  }
  if (isOnlyPlace && isPlace(naming)) {
    const lead = /\bin $/i.exec(text.slice(0, naming.start))?.[0].length ?? 0;
    const follows =
      lead > 0 ||
      /\bit $/i.test(text.slice(0, naming.start)) ||
      (!naming.isDefinite && naming.end === text.length && !/\b(?:of|is) $/.test(text.slice(0, naming.start)));
    return [exchanged(text, { ...naming, start: naming.start - lead }, follows ? place : given.written)];
  }
  const isOfMany = !naming.isDefinite && (naming.quantifier || naming.words.some((word) => word.plural));
  if (isOnlyPlace && (naming.words.length === 0 || (isOfMany && !naming.words.some((word) => word.isPlace))))
    return [exchanged(text, naming, `${naming.written} ${place}`)];
  const isPicking = is(tags[0], 'form') && /^(?:which|count)$/.test(tags[0].form) && !naming.isDefinite;
  const choices = given.isList
    ? given.words.some((word) => word.isKind)
      ? [given.written]
      : [`${given.written} ${written(naming.words.filter((word) => word.isKind).slice(-1))}`, given.written]
    : [];
  if (choices.length > 0) return choices.map((each) => exchanged(text, naming, each));
  const lastWords = naming.isList ? naming.words.slice(-1) : naming.words;
  return fuller(given.words, lastWords, isOnlyPlace).map((words) => {
    const isPlural = words.some((word) => word.plural);
    const isPerson = words.some(({ base }) => names.isPerson(base));
    const article =
      !isPerson && (given.isDefinite || (naming.isDefinite && words.length > given.words.length)) ? 'the' : '';
    // After "which lights are on", "the TV" becomes "is the TV on", since there is nothing to pick among.
    if (isPicking && !isPlural && !isOnlyPlace && last.test && !last.superlative)
      return tidy(`is ${article} ${written(words)} ${text.slice(last.test.start)}`);
    const before = said(tags.findLast((tag) => (tag.tokens[0]?.start ?? 0) < naming.start));
    const quantifier = given.quantifier ?? (isPlural || isOnlyPlace ? naming.quantifier : undefined);
    const opening = quantifier
      ? `${quantifier}${/(?: of|^all)$/i.test(quantifier) ? ' the' : ''}`
      : /^(?:which|what|how many)$/.test(before)
        ? ''
        : article;
    const start =
      isOnlyPlace || !isPlace(naming) ? text : text.replace(/\bit in (?=\S)/i, (all) => ' '.repeat(all.length));
    return agreeing(exchanged(start, naming, `${opening} ${written(words)}`), isPlural);
  });
}

/** What a general question is about: its proper name, or else the words at its end. */
export const topicIn = (text: string) =>
  /(?<=\S )\p{Lu}[\p{L}.-]+(?: \p{Lu}[\p{L}.-]*)*/u.exec(text) ??
  /(?<=\b(?:of|about|in|for|by|with) )(?!.*\b(?:of|about|in|for|by|with) ).+$/i.exec(text) ??
  /(?<=^(?:who|what|where|how \w+)(?: is| was| are| were|['’]s| wrote| invented| directed| painted) ).+$/i.exec(text) ??
  /(?<=^(?:when|where|how|why) (?:was|did|were) ).+(?= \w+$)/i.exec(text);

/** Replaces the topic of a question for the library or the clock. */
export function ofTopic(
  { text }: Outline,
  given: string,
  topic: string | undefined,
  isOfPlace: boolean,
): string | undefined {
  const [, preposition, bare = given] = /^(?:(in|for|at|of|on|to|about|by) )?(.+)$/i.exec(given) ?? [];
  if (isOfPlace) {
    const place =
      /\b(?:in|for|at) (?!the\b|\d|today|tonight|tomorrow)\p{L}[\p{L} ,.-]*?(?= (?:today|tonight|tomorrow|yesterday|this|next|on|at|in|now|right)\b|$)/iu;
    return place.test(text) ? text.replace(place, () => `in ${bare}`) : `${text} in ${bare}`;
  }
  const words = topic?.replace(/ \(.*/, '').split(' ') ?? [];
  const known = [words.join(' '), words.at(-1) ?? '']
    .map((each) => ({
      start: each.length > 2 ? text.toLowerCase().indexOf(each.toLowerCase()) : -1,
      length: each.length,
    }))
    .find(({ start }) => start >= 0);
  // "The capital of France", and then "the population".
  const attribute = /\bthe [\p{L} ]+?(?= of )/iu.exec(text);
  if (attribute && !preposition && /^(?:the|its) \p{Ll}+$/u.test(bare) && !/ of the /i.test(text))
    return text.replace(attribute[0], () => bare.replace(/^its/, 'the'));
  const found =
    (preposition && new RegExp(`(?<=\\b${preposition} )(?!.*\\b${preposition} ).+$`, 'i').exec(text)) ||
    (!known && topicIn(text));
  const span = found ? { start: found.index, length: found[0].length } : known;
  if (!span) return preposition ? `${text} ${given}` : undefined;
  const article = /\bthe $/i.exec(text.slice(0, span.start))?.[0].length ?? 0;
  const end = span.start + span.length + (/^\p{L}*/u.exec(text.slice(span.start + span.length))?.[0].length ?? 0);
  return exchanged(text, { start: span.start - article, end }, bare);
}
