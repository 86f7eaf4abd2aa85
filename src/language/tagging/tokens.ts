import { matchesIn } from '../../platform/text/matches.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';
import { fold } from '../../platform/text/words.ts';
import { SAME } from '../words/nouns.ts';
import { byPhrase, longestAt, wordSet } from '../words/table.ts';

/** A word, and where it lies in the text. */
export interface Token {
  /** In lower case, with contractions spelt out and numbers in digits. */
  word: string;
  /** The form in which names are compared: in the singular, and under its commonest synonym. */
  base: string;
  plural: boolean;
  start: number;
  end: number;
  /** Punctuation comes before it. */
  pause: boolean;
  /** It is part of one of the home's names, whatever else it could mean. */
  inName?: boolean;
}

const PIECE =
  /\p{L}[\p{L}\d_-]*(?:\.[\p{L}\d_-]+)+|\d+(?:\.\d+){2,}|\d\d?:\d\d|\d+(?:st|nd|rd|th)\b|\b3[dD]\b|(?:(?<![\p{L}\d])[-−])?(?:\d{1,3}(?:,\d{3})+|\d+)(?:[.,]\d+)?|\p{L}[\p{L}\p{M}\d]*(?:['’]\p{L}+)*|[<>]=?|[%°&=≤≥℃℉]|[,;?!.:()\n—–]| - /gu;
const HIDES_IS = wordSet(
  'what whatever whoever how where who when there it that he she anything everything something nothing anyone everyone someone nobody anybody everybody somebody',
);
/** After these, "its" is meant as "it's". */
const OPENS_CLAUSE = wordSet('if when while unless whether because so but and or that think know sure');
const NEGATED = /^(is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|should|would)n'?t$/;
const IRREGULAR: Record<string, string> = { ca: 'can', wo: 'will', ai: 'is' };
const ENDINGS: Record<string, string> = { m: 'am', re: 'are', ll: 'will', ve: 'have', d: 'would' };
const SHORTHAND = byPhrase({
  'i am': 'im',
  'i have': 'ive',
  'can not': 'cannot',
  'going to': 'gonna',
  'want to': 'wanna',
  'give me': 'gimme',
  'let me': 'lemme',
  'they are': 'theyre',
  oclock: "o'clock",
  gday: "g'day",
});
const SPOKEN_NUMBER = new RegExp(`^${NUMBER}`);
const NUMBER_WORD =
  /^(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w{3,5}ty|hundred|thousand)$/;
const SYNONYMS = byPhrase(SAME);
const LONGEST_WORD = 80;

export function singular(word: string): string {
  if (!word.endsWith('s') || (word.length < 4 && word !== 'tvs' && word !== 'acs') || word.includes('.')) return word;
  return word.replace(/(?<=[^aeiou])ies$/, 'y').replace(/(?<=ch|sh|x|ss)es$|(?<![sui])s$/, '');
}

export const numberOf = ({ word }: Pick<Token, 'word'>) => (/^-?\d+(?:\.\d+)?$/.test(word) ? Number(word) : undefined);

export function tokenOf(word: string, { start, end, pause }: Pick<Token, 'start' | 'end' | 'pause'>): Token {
  const one = singular(word);
  return { word, base: SYNONYMS.get(one) ?? one, plural: one !== word || word === 'people', start, end, pause };
}

function spelledOut(written: string, before?: string): string[] {
  const word = /^[\w']+$/.test(written) ? written.toLowerCase() : fold(written);
  if (/^[-−]?\d+(?:[.,]\d+)?$|^[-−]?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(word))
    return [String(parseNumber(word.replace(/^[-−]/, '')) * (/^[-−]/.test(word) ? -1 : 1))];
  if (word.startsWith('°')) return [...word];
  if (word === 'its' && before && !OPENS_CLAUSE.has(before)) return [word];
  // "How longs it been" lacks its apostrophe.
  if (before === 'how' && /^(?:long|warm|hot|cold|humid|bright|full)s$/.test(word)) return [word.slice(0, -1)];
  const longhand = SHORTHAND.get(word);
  if (longhand) return longhand.split(' ');
  const verb = NEGATED.exec(word)?.[1];
  if (verb) return [IRREGULAR[verb] ?? verb, 'not'];
  const [head = '', tail] = word.split("'");
  if (tail === undefined)
    return word.endsWith('s') && HIDES_IS.has(word.slice(0, -1)) ? [word.slice(0, -1), 'is'] : [word];
  if (tail === 's') return HIDES_IS.has(head) ? [head, 'is'] : [head];
  return Object.hasOwn(ENDINGS, tail) ? [head, ENDINGS[tail] ?? ''] : [head + tail];
}

/** Replaces `length` tokens with these words, each of which spans all the replaced text. */
export function replace(tokens: Token[], at: number, length: number, words: string[]): void {
  const [first, last] = [tokens[at] as Token, tokens[at + length - 1] as Token];
  const stretch = (index: number) => ({ start: first.start, end: last.end, pause: first.pause && index === 0 });
  tokens.splice(at, length, ...words.map((word, index) => tokenOf(word, stretch(index))));
}

function joinNumbers(tokens: Token[]): void {
  for (let at = 0; at < tokens.length; at++) {
    const [word = '', next = ''] = [tokens[at]?.word, tokens[at + 1]?.word];
    if (!NUMBER_WORD.test(word) && !/^(?:hundred|thousand)$/.test(next)) continue;
    const run = tokens.slice(at, at + 9);
    const stop = run.findIndex(({ pause }, index) => pause && index > 0);
    const said = SPOKEN_NUMBER.exec(
      run
        .slice(0, stop < 0 ? 9 : stop)
        .map((each) => each.word)
        .join(' '),
    )?.[0];
    if (said) replace(tokens, at, said.split(' ').length, [String(parseNumber(said))]);
  }
}

/** Joins synonyms of several words: "washing machine" becomes "washer". */
export function joinSynonyms(tokens: Token[]): void {
  let singulars = tokens.map(({ word }) => singular(word));
  for (let at = 0; at < tokens.length - 1; at++) {
    const [same, length = 1] = longestAt(singulars, at, SYNONYMS) ?? [];
    if (!same || length === 1) continue;
    const { plural } = tokens[at + length - 1] as Token;
    replace(tokens, at, length, [same]);
    Object.assign(tokens[at] as Token, { plural });
    singulars = tokens.map(({ word }) => singular(word));
  }
}

/** The words of a text as they were said, with no numbers or synonyms joined yet. */
export function splitWords(text: string): Token[] {
  const tokens: Token[] = [];
  let pause = false;
  for (const { 0: written, index: start } of matchesIn(text, PIECE)) {
    if (/^(?:[,;?!.:()\n—–]| - )$/.test(written)) pause = true;
    else
      for (const word of spelledOut(written.slice(0, LONGEST_WORD), pause ? undefined : tokens.at(-1)?.word)) {
        tokens.push(tokenOf(word, { start, end: start + written.length, pause }));
        pause = false;
      }
  }
  return tokens;
}

export function joinWords(tokens: Token[]): Token[] {
  joinNumbers(tokens);
  joinSynonyms(tokens);
  return tokens;
}

/** Normalises a name such as "Front Door", "front_door" or "FrontDoor" for comparing. The word "room" is dropped. */
export const nameWords = (name: string): string[] =>
  joinWords(splitWords(name.replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ')))
    .map(({ base }) => base)
    .filter((word) => word !== 'room');
