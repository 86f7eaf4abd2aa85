import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { splitWords } from '../tagging/tokens.ts';
import { patternOf } from '../words/table.ts';
import { EMPTY_IT } from '../words/talk.ts';
import { topicIn } from './exchanges.ts';
import { type Completion, type Context, called, isPersonCalled, listed, unnamedFigure } from './last.ts';
import { outlineOf, tidy } from './outline.ts';
import { placesIn } from './places.ts';
import { townIn } from './weather/continued.ts';

const PRONOUN =
  /\b(?:(it|they|he|she)(['’](?:s|re))?|them|him|her|his|its|their|(?:that|this) one|those|these|(?<=\b(?:is|was|did|does|has|about|longs?|['’]s) )that|(?<=\b(?:turn|switch|put|leave|left|set|open|shut|close|(?:un)?lock|start)(?:e?d)? |\b(?:on|of|for) )that(?= (?:on|off|open|up|down|running|to)\b|$)|(?<=\b(?:are|were) )both|(?<!\b(?:is|are|was|were|been|be|hi|hello|hey|out) )(?:in |up |down |over )?there(?!['’]s| (?:is|are|was|were|a|an|any\w*)\b))\b/i;
const STANDS_FOR_NOTHING = patternOf(EMPTY_IT);
const OF_PERSON = /^(?:he|she|him|her|his)\b/;
const OF_SEVERAL = /^(?:they|them|their|those|these|both)/;
const ASKS_FOR_SOMEONE = /^who (?!(?:is|was) (?!the\b))/i;
const MOST_WORDS = 14;
const MOST_NAMED = 4;

/** A pronoun that has nothing to refer to within its own question. */
export function loosePronounIn(text: string, names: Names): RegExpExecArray | undefined {
  const found = text.split(' ').length <= MOST_WORDS ? PRONOUN.exec(text) : null;
  if (!found) return undefined;
  const word = found[0].toLowerCase();
  const there = /\bthere$/.test(word) ? found : /\b(?:in |up |down |over )?there$/i.exec(text);
  const isEmpty = /^it\b/.test(word) && text.toLowerCase().search(STANDS_FOR_NOTHING) >= 0;
  const { namings } = outlineOf(text, names);
  if (there && (there === found || /^it\b/.test(word))) return there;
  // Whoever did it is not what it was done to.
  const isOfThing = /^(?:it|that|them)$/.test(word);
  const isOurs = ({ base }: { base: string }) => names.words.has(base);
  // "The door, is it locked" and "how warm is it in the office" say what they are about.
  const isNamed = namings.some(
    ({ start, end, words }) =>
      (start < found.index &&
        !(isOfThing && words.every(({ base }) => names.isPerson(base) || /^(?:switch|inside)$/.test(base))) &&
        !/^(?:what|which|how many|how much) $/i.test(text.slice(0, start))) ||
      (/^(?:it\b|th[eo]se|that)/.test(word) && start > found.index && words.some(isOurs)) ||
      (/^(?:th[eo]se|that|both)$/.test(word) && start <= found.index + word.length + 1 && end > found.index),
  );
  return isEmpty || isNamed ? undefined : found;
}

/** Replaces the pronoun with the subject of the last question or answer. */
export function fromPronoun(text: string, found: RegExpExecArray, context: Context): Completion | undefined {
  const { last, outline, names } = context;
  const word = found[0].toLowerCase();
  let [before, after] = [text.slice(0, found.index), text.slice(found.index + word.length)];
  if (found[2]) before += 'is ';
  if (word === 'both') after = ` both${after}`;
  if (/^(?:his|its|their)$/.test(word) || (word === 'her' && /^ \w/.test(after))) after = `'s${after}`;
  const filled = (subjects: Array<string | false | undefined>) => ({
    questions: subjects.flatMap((each) => (each ? tidy(before + each + after) : [])),
  });
  const people = last.focus.filter(({ name }) => isPersonCalled(name, names));
  const [only, second] = last.focus;
  // A vacuum with a name of its own is "he" or "she" as well.
  if (OF_PERSON.test(word) && only && !second && /^(?:vacuum|mower)$/.test(only.kinds?.[0] ?? ''))
    return filled([called(only.name, names)]);
  if (OF_PERSON.test(word) && last.member && people.length < 2) return filled([last.member]);
  if (!last.question) return { questions: [] };
  const { namings } = outline;
  const topic = last.topic ?? topicIn(outline.text)?.[0];
  if (word.endsWith('there')) {
    if (last.about === 'things') return word.startsWith('out') || last.member ? undefined : { questions: [] };
    const place = last.about === 'place' ? townIn(last.question)?.name : topic;
    return place ? filled([`in ${place}`]) : undefined;
  }
  const [figure] = outlineOf(text, names).tags.flatMap((tag) => ('measure' in tag && tag.measure) || []);
  const asksOfAir = /^(?:temperature|humidity)$/.test(figure ?? '');
  if (last.about === 'place') return undefined;
  // After "who wrote it", she is not the book.
  if (last.about === 'topic' && OF_PERSON.test(word) && ASKS_FOR_SOMEONE.test(outline.text))
    return filled([last.person]);
  if (last.about === 'topic') return filled([topic]);

  const [naming] = namings;
  // "Is that more than the NAS" compares the figure that was just given.
  const compared = !figure && /^ \w+ than /i.test(after) && only && !second && unnamedFigure(context);
  if (compared) return filled([`the ${compared} of ${called(only.name, names)}`]);
  // "Is it locked" is not asked of the lock's battery.
  const asksOfDevice = outlineOf(text, names).tags.some((tag) => is(tag, 'state') && tag.state !== 'low');
  // Nor is "how humid is it" asked of a temperature, but of its room.
  const asksOfRoom = asksOfAir && /^(?:temperature|humidity|co2)$/.test(last.measure ?? '') && figure !== last.measure;
  const focus = last.focus.map(({ name, device, room }) =>
    called((asksOfRoom ? (device ?? room) : asksOfDevice && device) || name, names),
  );
  const isSeveral = OF_SEVERAL.test(word);
  const isPicked =
    !naming ||
    naming.words.length === 0 ||
    naming.quantifier ||
    (is(outline.tags[0], 'who') && (people.length > 0 || !naming.isDefinite)) ||
    outline.superlative ||
    (last.runnersUp.length > 0 && !isSeveral) ||
    (!naming.isDefinite && naming.words.some(({ plural, isKind }) => plural || isKind));
  if (OF_PERSON.test(word) && people.length === 0) return { questions: [] };
  const isPlural = naming?.words.some(({ plural }) => plural);
  if (isSeveral && focus.length === 1 && last.group.length > 1 && (!isPlural || /^ (?:all|both)\b/i.test(after)))
    return filled([listed(last.group, names)]);
  const isMany = (words: string) => splitWords(words).some(({ plural }) => plural);
  if (isSeveral && focus.length === 1 && !isMany(`${focus} ${naming?.written}`) && /^ (?:all|both)\b/i.test(after))
    return { questions: [] };
  // A battery is a device's, and not that of the place that was asked about.
  const isOfDevice =
    word === 'its' && figure === 'battery' && namings.every(({ words }) => words.every(({ isPlace }) => isPlace));
  if (isOfDevice && focus.length <= 1) return filled([only && called(only.device ?? only.name, names)]);
  if (!isSeveral && focus.length > 1 && (isPicked || isOfDevice || naming?.isList))
    return { gap: { before, after, choices: last.focus.map(({ name }) => name) } };
  const kind = naming && naming.words.length > 0 && `the ${naming.words.map(({ written }) => written).join(' ')}`;
  // "Which of them" and "are they all" cover the whole kind, not only the things that the answer named.
  const ranges = isSeveral && (/\bof $/i.test(before) || /^ (?:all|both)\b/i.test(after));
  // For a question about opening, use the door and not its lock.
  const opened = (name: string) =>
    /\b(?:open|clos|shut)/i.test(text) ? name.replace(/(?<=door|gate) (?:lock|deadbolt)\b/i, '') : name;
  const singled = focus.length <= MOST_NAMED && focus.map(opened).join(' and ');
  const places = placesIn(outline, names);
  const own = opened(namings.map(({ written }) => written).join(' in '));
  const isOfPlace = namings.every(({ words }) => words.every(({ isPlace }) => isPlace)) && focus.length === 1;
  const meant = filled(
    isPicked
      ? ranges
        ? [kind, singled]
        : [singled, isSeveral && kind]
      : isOfPlace && !asksOfRoom
        ? [singled, own]
        : [own, singled],
  );
  // "How warm is it" after a question about a window is still about the air.
  return asksOfAir
    ? { questions: [...meant.questions, ...filled([places && `the ${places}`]).questions, text] }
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
