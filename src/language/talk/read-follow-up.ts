import { webRequestIn } from '../../platform/text/web-request.ts';
import { NOUNS } from '../tagging/corrections.ts';
import type { Names } from '../tagging/names.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is } from '../tagging/tagging.ts';
import { byPhrase } from '../words/table.ts';
import { BARE_QUESTIONS, type BareQuestion } from '../words/talk.ts';
import { type Besides, besidesIn } from './besides.ts';
import { asksOfNothing, gistOf, unitIn } from './gists.ts';
import { isName, type Outline, outlineOf, plainWords } from './outline.ts';
import { type Pick, pickIn } from './picks.ts';
import { loosePronounIn } from './pronouns.ts';
import { asCorrected, withIt } from './shortened.ts';
import { type StandIn, standInOf } from './stand-ins.ts';

const BARE = byPhrase(BARE_QUESTIONS);
const LONGEST = 200;
const MOST_FRAGMENT_WORDS = 8;
const POINTS_BACK = /^(?:it|that|this|him|her|them)\W*$/i;
const OTHERS = /^(?:all )?the (?:other|rest of the) (\p{L}+s)$/iu;
const SOME_OF_THEM =
  /^((?:are|is) (?:there )?any|any|are they|how many|which)(?: ones?| of (?:them|those|these))?(?: are| is)? (in the (?!house|home)[\p{L}'’ ]+|\w+stairs|outside)$/iu;
const MOST_LOOSE_WORDS = 2;
const INCLUDED = /,? including .+|, [^,]+ included$/i;
export const SAYS_WHERE = /\b(?:in|at|on|under|by|near|behind|beside|next to|around) /i;

/** How a message depends on what was said before it. */
export type FollowUp =
  | { bare: BareQuestion }
  /** A loose one may as well be a question of its own: "the kettle", "photosynthesis". */
  | { fragment: Outline; hasLead: boolean; isLoose: boolean; isEcho?: boolean }
  | { besides: Besides }
  | { pick: Pick }
  /** "How many of those are upstairs". */
  | { among: string; place: string }
  | { figure: string }
  | { others: string }
  | { one: StandIn; text: string }
  | { pronoun: RegExpExecArray; text: string; isShortened: boolean };

export const isUnit = ({ tags }: Outline) => tags.length === 2 && is(tags[0], 'preposition') && is(tags[1], 'unit');

/** "Locked?", but not "great". */
export const isState = ({ tags, test }: Outline) =>
  test !== undefined && tags.every((tag) => is(tag, 'not', 'time') || (is(tag, 'state') && tag.state !== 'fine'));

export const isHousehold = ({ tags }: Outline) => tags.every((tag) => is(tag, 'definite') || NOUNS.has(baseOf(tag)));

/** Undefined for a full question, which starts afresh. */
export function readFollowUp(message: string, names: Names, isOfThings: boolean): FollowUp | undefined {
  if (message.length > LONGEST) return undefined;
  const { rest, hasLead } = asCorrected(message);
  const words = plainWords(rest);
  const whole = withIt(rest);
  const bare =
    BARE.get(words.join(' ')) ?? (isOfThings && whole === rest && words.length > 1 ? gistOf(rest) : undefined);
  if (bare) return { bare };
  if (BARE.get(plainWords(rest.replace(INCLUDED, '')).join(' ')) === 'everywhere') return { bare: 'everywhere' };
  const besides = besidesIn(rest, names);
  if (besides) return { besides };
  const others = OTHERS.exec(rest)?.[1];
  if (others) return { others };
  if (POINTS_BACK.test(webRequestIn(message) ?? '')) return { bare: 'web' };
  const pick = pickIn(rest, names);
  if (pick) return { pick };
  const [, opener, place] = SOME_OF_THEM.exec(rest) ?? [];
  if (opener && place)
    return { among: /^how/i.test(opener) ? 'how many' : /^wh/i.test(opener) ? 'which' : 'any', place };
  const unit = unitIn(rest, names);
  if (unit) return { fragment: outlineOf(unit, names), hasLead: false, isLoose: false };
  const pronoun = loosePronounIn(whole, names);
  const one = standInOf(rest, names);
  if (one) return { one, text: rest };
  // "The back one" and "the one in the hall" mean "the back" and "the hall". "Is Sam?" asks the last question about
  // Sam.
  const echo = /^(?:is|are) ((?:the |my |our )?.+)$/i.exec(rest);
  const echoed = outlineOf(echo?.[1] ?? '', names).tags;
  const isEcho =
    echo !== null &&
    echoed.some((tag) => is(tag, 'name')) &&
    echoed.length >= words.length - 2 &&
    echoed.every((tag) => is(tag, 'definite') || (is(tag, 'name') && names.words.has(baseOf(tag))));
  const fragment = outlineOf(
    (isEcho ? (echo[1] ?? '') : rest).replace(/\bones? in the\b|(?<=\w) ones?\b/gi, ''),
    names,
  );
  const { tags, namings } = fragment;
  // "The one in the garage" is in a place, whether or not this home has it.
  const [where, ...more] = namings.flatMap((naming) => naming.words);
  if (where && more.length === 0 && /\bones? in the\b/i.test(rest))
    Object.assign(where, { isPlace: true, isKind: false });
  const isSentence = (!isEcho && tags.some((tag) => is(tag, 'verb', 'form', 'who'))) || webRequestIn(message);
  if (pronoun && (isSentence || !hasLead || whole !== rest))
    return { pronoun, text: whole, isShortened: whole !== rest };
  const isPlain = !isSentence && tags.every((tag) => is(tag, 'definite', 'measure'));
  if (isOfThings && !isPlain && asksOfNothing(rest, names)) return { figure: rest };
  if (isSentence || tags.length === 0 || words.length > MOST_FRAGMENT_WORDS) return undefined;
  const isPlace = namings.length > 0 && namings.every((naming) => naming.words.every((word) => word.isPlace));
  // Without an opening such as "and", "kitchen temperature" and "photosynthesis" are full questions.
  const isPart =
    tags.every((tag) => is(tag, 'time')) ||
    tags.every((tag) => is(tag, 'definite', 'measure')) ||
    isState(fragment) ||
    (SAYS_WHERE.exec(fragment.text)?.index === 0 &&
      tags.slice(1).every((tag) => is(tag, 'definite') || (is(tag, 'name') && tag.known)) &&
      namings.length > 0) ||
    tags.every((tag) => is(tag, 'name') && names.isPerson(tag.tokens[0]?.base ?? '')) ||
    // In "the left one", a word that could be a state is part of a name.
    (tags.length === 2 && is(tags[0], 'definite') && fragment.text !== rest && names.words.has(baseOf(tags[1]))) ||
    isUnit(fragment) ||
    is(tags[0], 'except') ||
    (tags.every((tag) => isName(tag) || is(tag, 'definite', 'preposition', 'time')) &&
      namings.length > 0 &&
      (isPlace ||
        fragment.text !== rest ||
        (is(tags[0], 'definite', 'preposition') &&
          namings.every((naming) => naming.words.every(({ base }) => names.words.has(base))))));
  if (hasLead || isPart) return { fragment, hasLead, isLoose: false, isEcho };
  const isLoose = tags.every((tag) => is(tag, 'definite') || (is(tag, 'name') && tag.known));
  return isLoose || words.length <= MOST_LOOSE_WORDS ? { fragment, hasLead, isLoose: true } : undefined;
}
