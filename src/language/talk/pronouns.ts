import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { splitWords } from '../tagging/tokens.ts';
import { patternOf } from '../words/table.ts';
import { EMPTY_IT } from '../words/talk.ts';
import { topicIn } from './exchanges.ts';
import { type Completion, type Context, called, isPersonCalled, pairIn } from './last.ts';
import { outlineOf, tidy } from './outline.ts';

const PRONOUN =
  /\b(?:(it|they|he|she)(['’](?:s|re))?|them|him|her|his|its|their|(?:that|this) one|those|these|(?<=\b(?:is|was|did|does|has|about) )that|(?<=\b(?:are|were) )both|(?<!\b(?:is|are|was|were|been|be|hi|hello|hey|out) )(?:in |up |down |over )?there(?!['’]s| (?:is|are|was|were|a|an|any\w*)\b))\b/i;
const STANDS_FOR_NOTHING = patternOf(EMPTY_IT);
const OF_PERSON = /^(?:he|she|him|her|his)\b/;
const OF_SEVERAL = /^(?:they|them|their|those|these|both)/;
const ASKS_FOR_SOMEONE = /^who (?!(?:is|was) (?!the\b))/i;
const MOST_WORDS = 14;
const MOST_NAMED = 4;

/** The pronoun of a question that holds nothing for it to stand for. */
export function loosePronounIn(text: string, names: Names): RegExpExecArray | undefined {
  const found = text.split(' ').length <= MOST_WORDS ? PRONOUN.exec(text) : null;
  if (!found) return undefined;
  const word = found[0].toLowerCase();
  const there = /\bthere$/.test(word) ? found : /\b(?:in |up |down |over )?there$/i.exec(text);
  const isEmpty = /^it\b/.test(word) && text.toLowerCase().search(STANDS_FOR_NOTHING) >= 0;
  const { namings } = outlineOf(text, names);
  if (there && (there === found || /^it\b/.test(word))) return there;
  const isOurs = ({ base }: { base: string }) => names.words.has(base);
  // "The door, is it locked" and "how warm is it in the office" say what they are about.
  const isNamed = namings.some(
    ({ start, end, words }) =>
      (start < found.index && !/^(?:what|which|how many|how much) $/i.test(text.slice(0, start))) ||
      (/^(?:it\b|th[eo]se|that)/.test(word) && start > found.index && words.some(isOurs)) ||
      (/^(?:th[eo]se|that|both)$/.test(word) && start <= found.index + word.length + 1 && end > found.index),
  );
  return isEmpty || isNamed ? undefined : found;
}

/** The question with the last one's subject, or the answer's, in the place of its pronoun. */
export function fromPronoun(
  text: string,
  found: RegExpExecArray,
  { last, outline, names }: Context,
): Completion | undefined {
  const word = found[0].toLowerCase();
  let [before, after] = [text.slice(0, found.index), text.slice(found.index + word.length)];
  if (found[2]) before += 'is ';
  if (word === 'both') after = ` both${after}`;
  if (/^(?:his|its|their)$/.test(word) || (word === 'her' && /^ \w/.test(after))) after = `'s${after}`;
  const filled = (subjects: Array<string | false | undefined>) => ({
    questions: subjects.flatMap((each) => (each ? tidy(before + each + after) : [])),
  });
  const people = last.focus.filter(({ name }) => isPersonCalled(name, names));
  if (OF_PERSON.test(word) && last.member && people.length < 2) return filled([last.member]);
  if (!last.question) return { questions: [] };
  const { namings } = outline;
  const topic = last.topic ?? topicIn(outline.text)?.[0];
  if (word.endsWith('there')) {
    const places = namings.flatMap(({ words }) => words.filter(({ isPlace }) => isPlace).map(({ written }) => written));
    const ofAnswer = last.focus.length === 1 ? outlineOf(last.focus[0]?.name ?? '', names).namings[0]?.words : [];
    const room = (
      places.length > 0 ? places : (ofAnswer ?? []).flatMap((each) => (each.isPlace ? each.written : []))
    ).join(' ');
    const town = /\bin (\p{L}[\p{L} ,]*?)(?= (?:today|tonight|tomorrow|this|next|on|at|now)\b|$)/iu.exec(
      last.question,
    )?.[1];
    const place = last.about === 'things' ? room && `the ${room}` : last.about === 'place' ? town : topic;
    return place ? filled([`in ${place}`]) : undefined;
  }
  const asksOfAir = outlineOf(text, names).tags.some(
    (tag) => 'measure' in tag && /^(?:temperature|humidity)$/.test(tag.measure ?? ''),
  );
  if (last.about === 'place') return undefined;
  // After "who wrote it", she is not the book.
  if (last.about === 'topic' && OF_PERSON.test(word) && ASKS_FOR_SOMEONE.test(outline.text))
    return filled([last.person]);
  if (last.about === 'topic') return filled([topic]);

  const [naming] = namings;
  const focus = last.focus.map(({ name }) => called(name, names));
  const isSeveral = OF_SEVERAL.test(word);
  const isPicked =
    !naming ||
    naming.words.length === 0 ||
    naming.quantifier ||
    (is(outline.tags[0], 'who') && (people.length > 0 || !naming.isDefinite)) ||
    outline.superlative ||
    (!naming.isDefinite && naming.words.some(({ plural, isKind }) => plural || isKind));
  if (OF_PERSON.test(word) && people.length === 0) return { questions: [] };
  const pair = last.rival && isSeveral && focus.length === 1 && !/^ all\b/i.test(after) && pairIn(last, names);
  if (pair) return filled([pair.join(' and ')]);
  const isMany = (words: string) => splitWords(words).some(({ plural }) => plural);
  if (isSeveral && focus.length === 1 && !isMany(`${focus} ${naming?.written}`) && /^ (?:all|both)\b/i.test(after))
    return { questions: [] };
  if (!isSeveral && focus.length > 1 && (isPicked || naming?.isList))
    return { gap: { before, after, choices: last.focus.map(({ name }) => name) } };
  const kind = naming && naming.words.length > 0 && `the ${naming.words.map(({ written }) => written).join(' ')}`;
  // "Which of them" and "are they all" range over the kind, and not over those that the answer named.
  const ranges = isSeveral && (/\bof $/i.test(before) || /^ (?:all|both)\b/i.test(after));
  const listed = focus.length <= MOST_NAMED && focus.join(' and ');
  const places = namings.flatMap(({ words }) => words.filter(({ isPlace }) => isPlace).map(({ written }) => written));
  const named = namings.map(({ written }) => written).join(' in ');
  // A lock is not what opens.
  const own = /\b(?:open|clos|shut)/i.test(text) ? named.replace(/(?<=door|gate) lock\b/i, '') : named;
  const isOfPlace = namings.every(({ words }) => words.every(({ isPlace }) => isPlace)) && focus.length === 1;
  const meant = filled(
    isPicked ? (ranges ? [kind, listed] : [listed, isSeveral && kind]) : isOfPlace ? [listed, own] : [own, listed],
  );
  // "How warm is it" after a question about a window is still about the air.
  return asksOfAir
    ? { questions: [...meant.questions, ...filled([places.length > 0 && `the ${places.join(' ')}`]).questions, text] }
    : meant;
}

/** Whom a passage names in answer to "who wrote it": the first full name that the question does not hold. */
export function personIn(question: string, passage: string): string | undefined {
  if (!ASKS_FOR_SOMEONE.test(question)) return undefined;
  const found = [
    ...passage.matchAll(/(\bby (?:\p{Ll}+ |\p{Lu}\p{Ll}+ (?=\p{Ll}))*)?(\p{Lu}[\p{L}.]+(?: \p{Lu}[\p{L}.]*)+)/gu),
  ];
  const fresh = found.filter(
    ([, , name = '']) => !/^The /.test(name) && !question.toLowerCase().includes(name.toLowerCase()),
  );
  return (fresh.find(([, by]) => by) ?? fresh[0])?.[2]?.replace(/\.$/, '');
}
