import { DateTime } from 'luxon';
import { memoize } from '../../platform/text/memoize.ts';
import { type CalendarQuestion, readCalendar } from './dates.ts';
import { readShare, readSum, type Sum } from './sums.ts';
import { type Conversion, readConversion } from './units.ts';

/** A question that the clock or a calculation answers. */
export type Builtin =
  | CalendarQuestion
  | { asks: 'sum'; sum: Sum }
  | { asks: 'share'; part: number; whole: number }
  | ({ asks: 'conversion' } & Conversion);

const LONGEST = 200;
const MOST_CLAUSES = 16;
const CALENDAR_CUE = /\b(?:time|date|\w*days?|weeks?|month|year|tomorrow|long|sleeps)\b/;
const AMOUNT_CUE =
  /\d|\b(?:how m|convert|a[n ]|half|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twen|thir|for|fif|hundred|thousand)/;
const HESITATION = /,? \b(?:u[hm]+|erm?|hmm+)\b,?/g;
const COURTESY =
  /^(?:(?:hey|hi|hello|ok|okay|so|well|and|also|oh|please|sorry|excuse me|hearthgraph|quick question|just|(?:can|could|would|will) you|do you know|(?:tell|give|show|remind) me|let me know|i(?: would|'d)? (?:want|need|like) to know|i wonder)[,:]? )+/;
const AFTERTHOUGHT = /(?:[,?.]? (?:please|thanks|thank you|again|exactly|for me))+$/;
const ASKS_FOR_RESULT =
  /^(?:what (?:is|are|does|do you get (?:if|when) you)(?: the (?:result|answer|value) (?:of|to))?|how much (?:is|are)|calculate|compute|work out|solve|convert|change) /;

function plain(text: string): string {
  return ` ${text.toLowerCase()}`
    .replace(/’/g, "'")
    .replace(/\s+/g, ' ')
    .replace(HESITATION, '')
    .replace(/\bwhat'?s\b/g, 'what is')
    .replace(/^ |(?:[ ?.]|(?<!\d)!)+$/g, '')
    .replace(COURTESY, '')
    .replace(AFTERTHOUGHT, '')
    .replace(/^if it(?:'s| is) (.+?),? what is (?:that|it) in /, '$1 in ')
    .replace(/^what (the (?:time|date)|today's date|.*\d.*) is(?=$| in | today| now)/, 'what is $1');
}

function readCalculation(text: string): Builtin | undefined {
  const bare = text.replace(ASKS_FOR_RESULT, '').replace(/ ?(?:=|\bequals?(?: to| what)?|\bis what)$/, '');
  const share = readShare(text);
  if (share) return { asks: 'share', ...share };
  const sum = readSum(bare, bare !== text);
  if (sum) return { asks: 'sum', sum };
  const conversion = readConversion(bare);
  return conversion && { asks: 'conversion', ...conversion };
}

/** Undefined unless every word is understood. */
export function readBuiltin(question: string, now: DateTime): Builtin | undefined {
  if (question.length > LONGEST) return undefined;
  const text = plain(question);
  // Cheap cues are checked first, because the full patterns take milliseconds to compile.
  return (
    (CALENDAR_CUE.test(text) ? readCalendar(text, now) : undefined) ??
    (AMOUNT_CUE.test(text) ? readCalculation(text) : undefined)
  );
}

let anyTime: DateTime | undefined;

/** Whether it can be read does not depend on the day. */
export function isBuiltin(question: string): boolean {
  anyTime ??= DateTime.fromMillis(0, { zone: 'utc', locale: 'en-US' });
  return readBuiltin(question, anyTime) !== undefined;
}

const JOINT = /((?:[,;?.]? (?:and also|and then|and|also|plus(?= (?:what|how|is|are|the)\b)),?|[,;?.]) )/i;
const OPENS_QUESTION =
  /^(?:what|how|who|where|when|which|why|is|are|was|were|do|does|did|has|have|will|can|could|should|any|tell|show|give|check|convert|calculate|if|unless|the (?:weather|forecast|news|headlines|time|date))/i;
/** In "when is the match and what time is it", "it" is the match. After "if", a question is the consequence. */
const GOVERNS_THE_REST = /\b(?:if|unless|when|where)\b/i;

export interface Piece {
  text: string;
  isBuiltin: boolean;
}

/** Cuts the built-in questions out of a text, and leaves what lies between them whole. */
export const builtinPieces = memoize((text): readonly Piece[] => {
  if (isBuiltin(text)) return [{ text, isBuiltin: true }];
  // Clauses are at the even indexes, and the words that join them at the odd ones.
  const parts = text.split(JOINT);
  if (parts.length === 1 || parts.length > 2 * MOST_CLAUSES) return [{ text, isBuiltin: false }];
  const between = (from: number, to: number) => parts.slice(from, Math.max(from, to)).join('');
  const starts = parts.flatMap((part, at) =>
    at === 0 || (at % 2 === 0 && OPENS_QUESTION.test(plain(part))) ? at : [],
  );
  const pieces: Piece[] = [];
  let taken = 0;
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? parts.length + 1;
    const [before, own] = [between(taken, start - 1), between(start, end - 1)];
    const isGoverned = GOVERNS_THE_REST.test(before) && (/\bit\b/i.test(own) || /\b(?:if|unless)\b/i.test(before));
    if (isGoverned || !isBuiltin(own)) continue;
    if (before) pieces.push({ text: before, isBuiltin: false });
    pieces.push({ text: own, isBuiltin: true });
    taken = end;
  }
  const rest = between(taken, parts.length);
  return rest ? [...pieces, { text: rest, isBuiltin: false }] : pieces;
});
