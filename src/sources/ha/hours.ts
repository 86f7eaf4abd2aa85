import { NUMBER } from '../../platform/text/numbers.ts';
import { PREDICATES_BY_WORD } from './predicates.ts';

const CLOCK = `(?:noon|midday|midnight|\\d\\d?:\\d\\d(?: ?[ap]m)?|(?:${NUMBER}) ?(?:[ap]m|o['’]?clock))`;
const TIME = `(?:${CLOCK}|${NUMBER})`;
const HOURS = new RegExp(
  `(?<=(\\w*) )(?:(?:between|from) ${TIME}(?: (?:and|to|until|till) | ?[-–] ?)|(?:at|after|before|past|over|under|above|below) )${TIME}(?=[\\s.?!]*$|,| (?:and|or|but|at night|in the)\\b)`,
  'gi',
);
const HAS_CLOCK = /noon|mid|:|[ap]m\b|clock/i;

/**
 * Takes out the hours of the day that a question is limited to. Bare numbers count only after a state, so
 * "open between 10 and 6" has hours, and "the office is between 18 and 22" has none.
 */
export function takeHours(text: string): { hours?: string; rest: string } {
  if (!/ (?:between|from|at|after|before|past|over|under|above|below) /i.test(text)) return { rest: text };
  for (const { 0: hours, 1: before = '' } of text.matchAll(HOURS))
    if (HAS_CLOCK.test(hours) || PREDICATES_BY_WORD.has(before.toLowerCase()))
      return { hours, rest: text.replace(hours, '') };
  return { rest: text };
}
