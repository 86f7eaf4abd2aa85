import { Problem } from '../../platform/problem.ts';
import { words } from '../../platform/text/words.ts';
import { MAX_PARTS } from '../model.ts';

const VERBS = new Set(
  `is are was were am has have had does do did will isn't aren't wasn't hasn't haven't won't doesn't isnt arent goes gets
  drops falls rises reaches exceeds hits stays comes opens closes rains snows freezes finishes stops starts fails leaves
  arrives detects reads shows says its theres nobodys i'm we're they're`.split(/\s+/),
);

/** Whether the words could stand alone as a statement: a subject, then a verb. */
export const isStatement = (text: string): boolean =>
  /\S['’]s \S/.test(text.replace(/\b(?!it|there|\w+(?:body|one|thing))\w+['’]s\b/gi, '')) ||
  words(text).some((word, index) => VERBS.has(word) && (index > 0 || /^(?:its|theres|nobodys)$|'/.test(word)));

/** Cuts at the word only between whole statements, so "the front and back doors are locked" stays one. */
function cutAt(text: string, joint: RegExp): string[] {
  const pieces = text.split(joint);
  const parts = [pieces[0] ?? ''];
  let complete = isStatement(parts[0] ?? '');
  for (let index = 1; index < pieces.length; index += 2) {
    const piece = pieces[index + 1] ?? '';
    const standsAlone = isStatement(piece);
    if (complete && standsAlone) parts.push(piece);
    else parts.push(`${parts.pop()}${pieces[index]}${piece}`);
    complete ||= standsAlone;
  }
  return parts.map((part) => part.replace(/^(?:if|either|both) |,$/gi, ''));
}

export const tooManyParts = (count: number) =>
  new Problem('BAD_INPUT', `The question has ${count} parts.`, `Ask at most ${MAX_PARTS} things at once.`);

/** A condition as alternatives, each a list of statements that must all hold: "and" binds tighter than "or". */
export function alternativesOf(condition: string): string[][] {
  const alternatives = cutAt(condition, /( or )/i).map((each) => cutAt(each, /( (?:and|but|while) )/i));
  const count = alternatives.flat().length;
  if (count > MAX_PARTS) throw tooManyParts(count);
  return alternatives;
}
