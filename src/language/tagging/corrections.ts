import { STOP_WORDS } from '../../platform/text/words.ts';
import { isOrdinaryWord } from '../words/english.ts';
import { HESITATIONS, MISHEARD, SOUND_ALIKE } from '../words/filler.ts';
import { COMMAND_WORDS, TIME_PARTS, TIME_WORDS } from '../words/grammar.ts';
import { MEASURE_WORDS, MODE_WORDS } from '../words/measures.ts';
import { ALIKE, ALSO_CALLED, HOUSEHOLD_NOUNS, KINDS, SAME } from '../words/nouns.ts';
import { byPhrase, longestAt, phrases, wordSet } from '../words/table.ts';
import { LEXICON, PLAINER } from './lexicon.ts';
import { fitsAt, nameMeant } from './name-slips.ts';
import type { Names } from './names.ts';
import { byInitial, distance, groupedBy, respell, soundOf } from './spelling.ts';
import { joinSynonyms, joinWords, replace, singular, splitWords, type Token, tokenOf } from './tokens.ts';

const PAUSES = wordSet(HESITATIONS);
const SLIPS = byPhrase(MISHEARD);

/** Nouns that homes have, whether or not this one does. */
export const NOUNS = wordSet(
  [HOUSEHOLD_NOUNS, ALIKE.replaceAll(';', ' '), ...Object.keys({ ...KINDS, ...SAME, ...ALSO_CALLED })].join(' '),
);

function wordsIn(all: Iterable<string>): Set<string> {
  const words = new Set<string>();
  for (const phrase of all) for (const word of phrase.split(' ')) words.add(word);
  return words;
}

const ENGLISH = new Set([
  ...STOP_WORDS,
  ...wordsIn(LEXICON.keys()),
  ...PLAINER.words,
  ...wordsIn(Object.values(SAME).flatMap(phrases)),
  ...wordSet(`${TIME_WORDS} ${TIME_PARTS} ${COMMAND_WORDS} ${MODE_WORDS} minus negative zero freezing frost`),
]);

/** The words that a typo may be corrected to. Filler needs a very close match, since the word is then dropped. */
const CORRECTABLE = byInitial([
  ...NOUNS,
  ...wordsIn(Object.values(SAME).flatMap(phrases)),
  ...[...LEXICON].flatMap(([word, { is }]) =>
    word.includes(' ') || (/^(?:filler|hint|preposition)$/.test(is) && word.length < 8) ? [] : word,
  ),
]);

const isKnown = ({ word, base }: Token, names: Names) =>
  names.words.has(base) ||
  names.defined.has(singular(word)) ||
  ENGLISH.has(word) ||
  NOUNS.has(base) ||
  !/^\p{L}+$/u.test(word);

const consonantsOf = (word: string) => word.replace(/[aeiouy]/g, '');

/** Swapping one consonant usually makes a real word: "hearing" is not a typo for "heating". */
function correctedEnglish(word: string, before = ''): string | undefined {
  const meant = respell(word, CORRECTABLE.get(word.charAt(0)) ?? []);
  if (!meant || meant === `${word}s` || word === `${meant}s`) return undefined;
  // In "the party light", "party" stands where a name does, and "partly" could not.
  const isMisplaced =
    /^(?:the|my|our)$/.test(before) && !/^(?:measure|detail|superlative)$/.test(LEXICON.get(meant)?.is ?? '');
  if ((isMisplaced || !LEXICON.has(meant)) && isOrdinaryWord(word)) return undefined;
  // "Ski" is not a typo for "skip".
  if (word.length < 4 && LEXICON.has(meant) && LEXICON.get(meant)?.is !== 'state') return undefined;
  if (/^(?:filler|hint)$/.test(LEXICON.get(meant)?.is ?? '') && distance(word, meant) > 1) return undefined;
  if (Math.abs(meant.length - word.length) > 1 && consonantsOf(meant) !== consonantsOf(word)) return undefined;
  const swapsConsonant =
    meant.length === word.length &&
    consonantsOf(meant) !== consonantsOf(word) &&
    [...meant].sort().join() !== [...word].sort().join();
  return swapsConsonant && word.length < 8 ? undefined : meant;
}

const BY_SOUND = groupedBy([...NOUNS, ...Object.keys(MEASURE_WORDS)], soundOf);

/** Rejoins names that speech recognition has split into other words: "echo bee", "humid a tea". */
function correctSounds(tokens: Token[], names: Names, lengths: number[]): void {
  for (let at = 0; at < tokens.length; at++)
    for (const length of lengths) {
      const run = tokens.slice(at, at + length);
      const isBroken = run.length < length || run.slice(1).some(({ pause }) => pause);
      if (isBroken || run.every((token) => isKnown(token, names)) || run.some(({ word }) => /\d/.test(word))) continue;
      const heard = run.map(({ word }) => word).join('');
      const sound = soundOf(heard);
      const [meant, rival] = new Set([...names.soundingLike(heard), ...(BY_SOUND.get(sound) ?? [])]);
      const fits = meant && !rival && distance(meant, heard) <= Math.min(3, meant.length / 2.5);
      if (!fits || run.some(({ base }) => base === meant)) continue;
      if (length === 1 ? sound.length >= 5 && !isOrdinaryWord(heard) : sound.length >= 3)
        replace(tokens, at, length, [meant]);
    }
}

function withoutStumbles(tokens: Token[], names: Names): Token[] {
  const kept: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    // The commas around "um" end no clause.
    const follows = PAUSES.has(tokens[at - 1]?.word ?? '');
    const isUnit = token.word === 'mm' && /^\d|^in$/.test(tokens[at - 1]?.word ?? '');
    if (!PAUSES.has(token.word) || isUnit || names.hasPair(token.word, tokens[at + 1]?.base))
      kept.push(follows ? { ...token, pause: false } : token);
    for (const length of [1, 2, 3]) {
      const [earlier, later] = [kept.slice(-2 * length, -length), kept.slice(-length)];
      const repeats = earlier.length === length && earlier.every(({ word }, index) => word === later[index]?.word);
      if (repeats && !later.some(({ word }) => /^(?:not|on|\d.*)$/.test(word))) kept.splice(-length);
    }
  }
  return kept;
}

function correctTypos(tokens: Token[], names: Names): void {
  for (let at = 0; at < tokens.length; at++) {
    const said = tokens.slice(at, at + 3).map(({ word }) => word);
    const [meant, length = 1] = longestAt(said, 0, SLIPS) ?? [];
    const base = tokens[at]?.base ?? '';
    if (meant && !names.words.has(base) && !names.vocabulary.has(base)) replace(tokens, at, length, meant.split(' '));
  }
}

function correctSpelling(tokens: Token[], names: Names): void {
  const isLive = (token?: Token) => names.words.has(token?.base ?? '');
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at] as Token, tokens[at + 1]];
    const joined = next && !next.pause && tokenOf(token.word + next.word, token);
    const isGrammar = next && LEXICON.has(next.word) && LEXICON.get(next.word)?.is !== 'hint';
    const isApart =
      next &&
      (names.hasPair(token.base, next.base) ||
        (isGrammar && !names.placeWords.has(token.word + next.word)) ||
        token.word.length < 2);
    if (joined && !isApart && (isLive(joined) || (NOUNS.has(joined.base) && !isLive(token)))) {
      replace(tokens, at, 2, [joined.word]);
      continue;
    }
    const parts = isLive(token) ? undefined : names.partsOf(token.base);
    if (parts && !LEXICON.has(token.word)) replace(tokens, at, 1, parts);
    else if (token.word.endsWith('in') && !isKnown(token, names) && ENGLISH.has(`${token.word}g`))
      replace(tokens, at, 1, [`${token.word}g`]);
    else if (!isKnown(token, names)) {
      const name = nameMeant(tokens, at, names);
      // Avoid correcting a word into filler, which would then be dropped.
      if (name && /^(?:filler|hint)$/.test(LEXICON.get(name)?.is ?? '') && !fitsAt(tokens, at, name, names)) continue;
      const meant = name
        ? name + (token.plural && !name.endsWith('s') && !names.isPerson(name) ? 's' : '')
        : correctedEnglish(token.word, tokens[at - 1]?.word);
      const noun = !meant && token.plural && !isOrdinaryWord(token.word) && correctedEnglish(singular(token.word));
      if (meant || noun) replace(tokens, at, 1, [meant ?? `${noun}s`]);
    }
  }
}

/** "Bedroom to" is bedroom 2 and "second floor" floor 2, but only where the home numbers them so. */
function correctNumbers(tokens: Token[], names: Names): void {
  for (const [at, { word }] of tokens.entries()) {
    const digit = Object.hasOwn(SOUND_ALIKE, word) && SOUND_ALIKE[word];
    if (!digit || names.words.has(word)) continue;
    const [before, next] = [tokens[at - 1]?.base, tokens[at + 1]];
    const isOrdinal = word === 'first' || word === 'second';
    const goesOn =
      next && !next.pause && !/^(?:state|verb|measure|preposition)$/.test(LEXICON.get(next.word)?.is ?? '');
    const fits = isOrdinal
      ? names.hasPair(digit, next?.base) || names.hasPair(next?.base, digit)
      : names.hasPair(before, digit) && (!goesOn || names.hasPair(digit, next.base));
    if (fits) tokens[at] = { ...tokenOf(digit, tokens[at] as Token), inName: true };
  }
}

/** The "room" of "living room" joins the word before it. */
function withoutRoom(tokens: Token[], names: Names): Token[] {
  return tokens.filter(({ word, end, pause }, at) => {
    const before = tokens[at - 1];
    const namesRoom =
      before && (!ENGLISH.has(before.word) || NOUNS.has(before.base) || names.wholeAt([before.base], 0));
    const next = tokens[at + 1];
    if (word === 'room' && next && /^\d+$/.test(next.word) && names.placeWords.has(next.word)) {
      Object.assign(next, { start: tokens[at]?.start, inName: true });
      if (!namesRoom) return false;
    }
    if (word !== 'room' || pause || !namesRoom) return true;
    Object.assign(before, { end, inName: true });
    return false;
  });
}

/** A text's tokens, without hesitations, and with typos and misheard words corrected. */
export function tokensOf(text: string, names: Names): Token[] {
  const tokens = withoutStumbles(splitWords(text), names);
  correctTypos(tokens, names);
  correctSounds(joinWords(tokens), names, [3, 2]);
  correctSpelling(tokens, names);
  correctSounds(tokens, names, [1]);
  joinSynonyms(tokens);
  correctNumbers(tokens, names);
  return withoutRoom(tokens, names);
}
