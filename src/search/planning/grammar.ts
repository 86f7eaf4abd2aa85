import { wordSet } from '../../language/words/table.ts';
import { isTelling } from './tokens.ts';

export const QUESTION_WORDS = wordSet('what who whom whose when where why which how');
export const AUXILIARIES = wordSet('is are was were am has have had does do did will can could should would shall');
export const DETERMINERS = wordSet('the a an my our any all some today tomorrow tonight');
export const PREPOSITIONS = wordSet(
  'in on at about for of from to near with by between regarding over under than into',
);
export const PRONOUNS = wordSet('it its he him his she her they them their that those ones');

const REQUESTS = wordSet(`tell show give check read find search look google get list explain define describe catch any
  anything anyone anybody whether if compare`);
const VERBS =
  wordSet(`goes go gets get drops falls rises climbs reaches exceeds hits stays comes opens closes unlocks rains
  snows freezes finishes stops starts fails leaves arrives detects reads shows says keeps crashes dies looks seems needs
  went changed left turns runs feels sounds smells thinks reckons wants costs said told asked`);
const PREAMBLE = wordSet('hey hi hello ok okay so oh um uh well please and also plus then but now just btw');

/** The words without any preamble. */
export function opening(words: string[]): string[] {
  const from = words.findIndex((word) => !PREAMBLE.has(word));
  return from < 0 ? [] : words.slice(from);
}

/** Whether the words open the way that a question or a request does. */
export function opensRequest(words: string[]): boolean {
  const [first = '', second = '', third = ''] = opening(words);
  if (QUESTION_WORDS.has(first) || AUXILIARIES.has(first) || REQUESTS.has(first)) return true;
  if (first === 'let' || first === 'remind') return second === 'me';
  return first === 'i' && (/^(?:need|want|wonder)$/.test(second) || /^(?:like|need|want|wondering)$/.test(third));
}

/** Where the verb of a statement lies, or -1. A verb that comes first opens a question. */
export const verbOf = (words: string[]): number =>
  words.findIndex((word, index) => index > 0 && (AUXILIARIES.has(word) || VERBS.has(word)));

export const isStatement = (words: string[]): boolean => verbOf(words) > 0;

/** Whether the words ask anything. "Is it up" does, though none of its words names a thing. */
export const isReal = (words: string[]): boolean =>
  words.some(isTelling) || /\b(?:anything|everything) (?:on|off)\b/.test(words.join(' '));

const COURTESY =
  /^(?:(?:hey|hi|hello|ok|okay|so|um|uh|please|just|(?:can|could|would|will) you|do you know|i (?:want|need|would like|am curious)(?: you)?(?: to (?:know|hear|see))?|i wonder|(?:tell|give|show|get) me|let me (?:know|hear|have)|(?:can|may) i (?:get|have)) )+|(?: (?:please|thanks|thank you|for me|right now|at the moment)){1,4}$/g;

/** "Could you tell me" is said to every source alike, so it is evidence for none. */
export function withoutCourtesy(words: string[]): string[] {
  return words.length === 0 ? words : words.join(' ').replace(COURTESY, '').split(' ');
}
