import { fold } from '../../platform/text/words.ts';
import { AUXILIARIES, withoutCourtesy } from './grammar.ts';
import { isTelling } from './tokens.ts';

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));

/** An address within the home's network, or someone's email. */
const ADDRESS =
  /\b(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}\b|\w\.(?:lan|local|internal|home\.arpa)\b|\w@[\w-]{1,63}\.[a-z]{2}/i;

/** "How do I renew my passport" and "why is my laptop slow" ask what anyone might. So does a title with "my" in it. */
const GENERAL = anyOf(
  /\bhow (?:(?:do|can|should|would|could) (?:i|we|you)|to)\b|\b(?:should|can|could) i\b|\bwhat (?:do i do|happens)\b/,
  /^why (?!did)|\b(?:(?:way|possible|order) to|i can|help me|steps|guide|instructions|default)\b|^my .+ (?:not|keeps|needs)\b/,
  /\b(?:who (?:sang|sings|wrote|plays|played|directed|voices)|song|lyrics)\b/,
);

const PERSONAL = anyOf(
  // "My area" and "my commute" are what the web is asked about.
  /\b(?:my|our) (?!(?:\w+ )?(?:local|area|town|city|neighbou?rhood|location|commute|route|way|stock|share|portfolio)s?\b)/,
  /\b(?:did|have|had|am|was) i\b|\bdo i (?:have|owe|own|start|finish|get paid)\b|\b(?:did|do|have|are|were) we\b/,
  /\b(?:m[ou]m|m[ou]mmy|dad|grand(?:ma|pa|d?ad)|granny|nana|hubby|the (?:wife|kid|babysitter|nanny|landlord))s?\b(?! (?:of|in)\b)/,
  /\bthe (?:\w+ ){0,2}(?:password|passcode|pin|login|combination(?! of))\b/,
);

/** Whether a question is about the asker or the household, though it may have no word of the home in it. */
export function isPersonal(text: string, words: string[], isPerson: (name: string) => boolean): boolean {
  // "Hello" and "thanks" are said to us, and hold nothing to search for.
  if (!words.some((word) => word === '0' || isTelling(word)) || ADDRESS.test(text)) return true;
  // The words have lost the apostrophe of "Sam's dentist", and speech input never had it.
  const owns = (word: string) =>
    isPerson(word) ? fold(text).includes(`${word}'s`) : word.endsWith('s') && isPerson(word.slice(0, -1));
  if ([...new Set(words)].some(owns)) return true;
  const asked = withoutCourtesy(words);
  // In "is Sam alone" and "is Sam at the dentist", no surname follows.
  const [verb = '', name = '', next = '', more] = asked;
  if (AUXILIARIES.has(verb) && isPerson(name) && (more === undefined || !isTelling(next))) return true;
  const said = asked.join(' ');
  return PERSONAL.test(said) && !GENERAL.test(said);
}
