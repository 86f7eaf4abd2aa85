import { isOrdinaryWord } from '../words/english.ts';
import type { Names } from './names.ts';
import { isNear, respell } from './spelling.ts';
import { singular, type Token } from './tokens.ts';

const SAID_OF_PEOPLE = /^(?:home|away|at|back|here|phone)$/;

const pairsAt = (tokens: Token[], at: number, word: string, names: Names) =>
  names.hasPair(tokens[at - 1]?.base, word) || names.hasPair(word, tokens[at + 1]?.base);

/** Whether this word of the home's names could stand here. Too many words sound like a short place: "news" is not the NAS. */
export const fitsAt = (tokens: Token[], at: number, word: string, names: Names) =>
  pairsAt(tokens, at, word, names) || names.isPerson(word) || (names.placeWords.has(word) && word.length > 3);

/**
 * The word of the home's names that an unknown one stands for. An ordinary word is taken as meant, unless its neighbour
 * shows the slip: "the font door", "is marry home".
 */
export function nameMeant(tokens: Token[], at: number, names: Names): string | undefined {
  const [before, token, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  const guesses = [
    respell(singular(token.word), names.startingWith(token.word)) ?? [],
    [token.word, token.base]
      .flatMap((word) => names.soundingLike(word))
      .filter((word) => fitsAt(tokens, at, word, names)),
    names.neighbours(before?.base, next?.base).filter((word) => isNear(token.base, word)),
  ].flat();
  const isShown = (word: string) =>
    pairsAt(tokens, at, word, names) ||
    (names.placeWords.has(word) && next?.word === 'room') ||
    (names.isPerson(word) &&
      !/^(?:the|my|our|a|any)$/.test(before?.word ?? '') &&
      (SAID_OF_PEOPLE.test(next?.base ?? '') || tokens[at - 2]?.word === 'where'));
  const [name] = guesses.length > 0 && isOrdinaryWord(token.word) ? guesses.filter(isShown) : guesses;
  return name ?? names.endingWith(token.base);
}
