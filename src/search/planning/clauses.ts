import { Problem } from '../../platform/problem.ts';
import { MAX_PARTS } from '../model.ts';
import { isStatement } from './grammar.ts';
import { type Token, wordsOf } from './tokens.ts';

export const tooManyParts = () =>
  new Problem(
    'BAD_INPUT',
    `The question has more than ${MAX_PARTS} parts.`,
    `Ask at most ${MAX_PARTS} things at once.`,
  );

/** Cuts at a conjunction only between whole statements, so "the front and back doors are locked" stays one. */
function cutAt(tokens: Token[], joints: string[]): Token[][] {
  const pieces: Token[][] = [[]];
  for (const token of tokens) {
    if (joints.includes(token.word)) pieces.push([]);
    pieces.at(-1)?.push(token);
  }
  const parts: Token[][] = [];
  let complete = false;
  for (const [index, piece] of pieces.entries()) {
    const rest = piece.slice(index === 0 ? 0 : piece[1]?.word === 'if' ? 2 : 1);
    const standsAlone = isStatement(wordsOf(rest));
    if (index === 0 || (complete && standsAlone)) parts.push(rest);
    else parts.at(-1)?.push(...piece);
    complete ||= standsAlone;
  }
  return parts;
}

/** A condition as alternatives, each a list of statements that must all hold: "and" binds tighter than "or". */
export function alternativesOf(condition: Token[]): Token[][][] {
  const alternatives = cutAt(condition, ['or']).map((each) => cutAt(each, ['and', 'but']));
  if (alternatives.flat().length > MAX_PARTS) throw tooManyParts();
  return alternatives;
}

/** With any of these, a "not" after the verb would deny something other than the whole. */
const HAS_LOGIC =
  /\b(?:and|or|but|not|never|no\w*|neither|any\w*|some\w*|all|both|each|every\w*|an?|than|least|most)\b|n['’]?t\b|,/i;
const COPULA = /\b(?:is|are|am|will|(?:it|there)['’]s|^its|^theres)(?= )/i;

/** The opposite of a condition, in words: "unless Plex is up" is "if Plex is not up". */
export function denialOf(condition: string): string {
  if (!HAS_LOGIC.test(condition)) {
    if (COPULA.test(condition)) return condition.replace(COPULA, '$& not');
    if (/^it [a-z]+s\b/i.test(condition) && !/^it (?:has|was|\w+[^z]es)\b/i.test(condition))
      return condition.replace(/ ([a-z]+)s\b/i, ' does not $1');
  }
  return `it is untrue that ${condition}`;
}
