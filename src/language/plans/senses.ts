// Words whose sense depends on their neighbours.
import { NUMBER } from '../../platform/text/numbers.ts';
import type { Token } from '../tagging/tokens.ts';
import { type Cue, FORMS, SPEAKERS } from './words.ts';

/** A phrase of a question. One with no cue is part of the topic. */
export type Piece = { cue?: Cue; tokens: Token[] };

export const wordsOf = (piece?: Piece) => piece?.tokens.map(({ word }) => word).join(' ') ?? '';

const IS_NUMBER = new RegExp(`^${NUMBER}$`);
const isEvent = (piece?: Piece) => /^(?:event|meeting|appointment)$/.test(piece?.cue ?? '');
const isEntry = (piece?: Piece) => isEvent(piece) || piece?.cue === 'task' || /^(?:item|thing)s?$/.test(wordsOf(piece));

function settleCues(pieces: Piece[]): void {
  for (const [at, piece] of pieces.entries()) {
    const [word, before, next] = [wordsOf(piece), pieces[at - 1], pieces[at + 1]];
    const last = wordsOf(before);
    if (word === 'list' && at === 0 && next) piece.cue = 'recite';
    else if (word === 'meeting' && /^(?:i|we|am|are|be)$/.test(last)) piece.cue = 'light';
    else if ((word === 'if' && at === 0) || (word === 'not' && at === 1 && !FORMS.some((form) => form === before?.cue)))
      piece.cue = 'light';
    else if (word === 'or' && before && !before.cue && next && !next.cue) piece.cue = 'light';
    else if (word === 'last' && !next && pieces.some(({ cue }) => cue === 'length')) piece.cue = 'light';
    else if (piece.cue === 'done' && pieces.some(({ cue }) => cue === 'when') && /^(?:i|we|be)$/.test(last))
      piece.cue = 'light';
    // "Full cream milk", "free range eggs" and "top soil" are names.
    else if (/^(?:free|clear|full|packed|top|late)$/.test(word) && next && !next.cue) piece.cue = undefined;
    else if (word === 'clear' && !pieces.some((each) => each.cue === 'calendar' || SPEAKERS.has(wordsOf(each))))
      piece.cue = undefined;
  }
}

/** The cue of a word that may say how many entries are meant. */
function quantityAt(pieces: Piece[], at: number): Cue | undefined {
  const [word, last, next] = [wordsOf(pieces[at]), wordsOf(pieces[at - 1]), pieces[at + 1]];
  const isAfterVerb = /^(?:have|got|there|is|are|it|just|exactly|all)$/.test(last);
  if (isAfterVerb && IS_NUMBER.test(word) && next && (isEntry(next) || next.cue !== 'light')) return 'amount';
  if (isAfterVerb && word === 'just' && next?.cue !== 'light') return 'vague';
  if (/^(?:more|any more|other)$/.test(word) && isEvent(next)) return 'open';
  if (word === 'every' && isEntry(next)) return 'every';
  // "Are the chores overdue" asks of them all.
  if (at === 0 && word === 'are' && /^(?:the|my|our)$/.test(wordsOf(next)) && isEntry(pieces[2])) return 'every';
  if (!/^(?:all|both|each)$/.test(word)) return pieces[at]?.cue;
  // These count people or lists, and no entries.
  if (last === 'we') return next?.cue === 'busy' ? 'vague' : 'light';
  const isOfHolders = pieces.slice(at + 1, at + 4).some((each) => /^(?:calendars|lists)$/.test(wordsOf(each)));
  return isOfHolders ? (at === 1 ? 'vague' : 'light') : pieces[at]?.cue;
}

/** The cue of a word that may be what is asked of an entry: "is the party over", but not "is Sam over". */
function predicateAt(pieces: Piece[], at: number): Cue | undefined {
  const [word, last, next] = [wordsOf(pieces[at]), wordsOf(pieces[at - 1]), pieces[at + 1]];
  const isLeading = next && (!next.cue || /^(?:the|my|our|an?)$/.test(wordsOf(next)));
  const isClosing = !next && /^(?:is|are|am|was|were|will)$/.test(wordsOf(pieces[0]));
  if (/^(?:home|back|return|over)$/.test(word) && isLeading) return 'light';
  if (word === 'over' && !pieces.some((each) => /^(?:the|my|our)$/.test(wordsOf(each)))) return 'light';
  if (pieces[at]?.cue === 'ended' && pieces.some(({ cue }) => cue === 'list' || cue === 'task')) return 'done';
  if (/^(?:i|we|be)$/.test(last) && (!next || next.cue === 'allDay' || next.cue === 'every')) {
    if (word === 'out') return 'away';
    if (word === 'in') return 'home';
  }
  if (isClosing && word === 'off') return 'vague';
  if ((isClosing || isEvent(next)) && /^(?:long|short|big|quick|early)$/.test(word)) return 'vague';
  if (word === 'soon' && pieces.some(({ cue }) => !cue)) return 'vague';
  // No event is "down", so only a title with the word in it can claim "were the services down".
  return isClosing && /^(?:down|up)$/.test(word) && !/^pick/.test(last) ? undefined : pieces[at]?.cue;
}

export function settleSenses(pieces: Piece[]): void {
  settleCues(pieces);
  for (const cueAt of [quantityAt, predicateAt])
    for (const [at, piece] of pieces.entries()) piece.cue = cueAt(pieces, at);
}
