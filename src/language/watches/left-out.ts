// The last check on what was taken for a remark: it may hold nothing that the watch itself does not.
import { ALIKE_WORDS } from '../synonyms.ts';
import { LEXICON } from '../tagging/lexicon.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { HOUSEHOLD_NOUNS, isKind } from '../words/nouns.ts';
import { wordSet } from '../words/table.ts';
import { takeHours } from './hours.ts';
import { OCCASIONS, PRESENCE, TIMES, tagged } from './remarks.ts';

/** Pets and guests are why an alert is wanted, unless the home has a thing of that name. */
const NOUNS = wordSet(HOUSEHOLD_NOUNS.replace(/\b(?:cat|dog|kid|guest|plant)\b/g, ''));
const CONDITION = /\b(?:if|when(?:ever)?|while|whilst|unless|until|provided|as long as|as soon as)\b/i;
const ANY_TIME = new RegExp(`${TIMES.source}|${OCCASIONS.source}|\\b(?:midnight|noon|sunset|sunrise)\\b`, 'gi');
/** Beside hours, these only say why those were chosen. */
const EXPLAINS_HOURS = /^(?:dark|asleep|bed)$/i;
const ERRAND = /^(?:so (?:that )?)?(?:(?:i|we) (?:can|could|remember to|know to)|tell me to|time to) (.+)$/i;

/** What the owner means to do on being told: "shut it" in "so I can shut it". */
export const errandIn = (piece: string) => ERRAND.exec(piece)?.[1];

const numbersIn = (text: string) => [
  ...(text.match(/\d+/g) ?? []),
  ...tagged(text).flatMap((tag) => (is(tag, 'number') && tag.value > 1 ? String(tag.value) : [])),
];

/** Whether a piece has a condition, a time or a number that the watch lacks. `watch` is its request and its reading. */
export function addsTerms(piece: string, watch: string): boolean {
  const hasHours = takeHours(watch).hours !== undefined;
  const isNew = (time: string) =>
    !watch.toLowerCase().includes(time.trim().toLowerCase().replace(/s$/, '')) &&
    !(hasHours && EXPLAINS_HOURS.test(time));
  return (
    CONDITION.test(piece) ||
    (PRESENCE.test(piece) && !PRESENCE.test(watch) && !hasHours) ||
    (piece.match(ANY_TIME) ?? []).some(isNew) ||
    numbersIn(piece).some((number) => !numbersIn(watch).includes(number))
  );
}

/** Whether a piece names a thing or a place, of this home or of homes in general, that the watch does not. */
export function addsThing(piece: string, watch: string, names: ReadonlySet<string>): boolean {
  const own = new Set([...names].flatMap(nameWords));
  const covered = nameWords(watch).flatMap((word) => [word, ...(ALIKE_WORDS.get(word) ?? [])]);
  const isName = (word = '') => isKind(word) || NOUNS.has(word) || own.has(word);
  // A word such as "back" names something only before a kind of thing.
  const isThing = (word: string, next?: string) =>
    isKind(word) || (isName(word) && (!LEXICON.has(word) || isKind(next ?? '')));
  return nameWords(piece).some((word, at, all) => isThing(word, all[at + 1]) && !covered.includes(word));
}
