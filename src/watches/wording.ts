import { DAY, HOUR, MINUTE, SECOND } from '../platform/clock.ts';
import { Problem } from '../platform/problem.ts';
import { collapseSpace } from '../platform/text/html.ts';
import { NUMBER, parseNumber } from '../platform/text/numbers.ts';
import { plural } from '../platform/text/phrasing.ts';

const MOST_CHARS = 500;
const LONGEST_HOLD_MS = 30 * DAY;
const UNITS = { week: 7 * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };

const LENGTH = `((?:half |(?:a )?quarter of )?an?\\b|${NUMBER})( and a half)? ?(w(?:ee)?ks?|d(?:ays?)?|h(?:ou)?rs?|h|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z/])( and a half)?`;
const MORE_THAN = '(?:more than |longer than |over |at least |about |> ?)?';
/** "Down 5 minutes", "still open after an hour", "not closed within a minute". "Rain within an hour" is no hold. */
const AFTER_A_STATE = `(?<=\\b(?:down|offline|open|unlocked|on|off|running)) (?:after |${MORE_THAN})|(?<=(?:not|n't) (?:closed|shut|locked|back|up)) (?:within|after) `;
const HOLD = new RegExp(
  `(?:,? ?\\b(?:for ${MORE_THAN}|longer than )|${AFTER_A_STATE})(?<lengths>${LENGTH}(?:,? ?(?:and )?${LENGTH})?)(?: or (?:more|longer)| straight| in a row)?`,
  'i',
);
const VAGUE_HOLD =
  /\bfor (?:a while|too long|ages|long|a long time|a bit|some time|(?:a few|several|a couple of|-[\d.]+) \w+)\b/i;
const FRAMING =
  /^(?:please )?(?:(?:(?:tell|alert|notify|warn|ping|text) (?:me|us)|let (?:me|us) know|send (?:me |us )?an? \w+|remind (?:me|us)|alert|notify|watch) )?(?:when(?:ever)?|if|once|as soon as) /i;

const CLOSING =
  /(?:,? (?:then )?(?:please )?(?:(?:tell|alert|notify|warn|ping|text) (?:me|us)|let (?:me|us) know))?(?:,? please)?$/i;

const HOURS_OR_DAYS =
  /\b(?:at night|overnight|tonight|(?:after|before) (?:dark|sunset|sunrise)|on [a-z]+days|(?:in|during) the (?:morning|afternoon|evening|night|day)|week(?:end|day)s?|(?:after|before|between|at|past) (?:noon|midnight|\d\d?(?::\d\d| ?[ap]m)))\b(?! (?:light|lamp|mode))/i;

/** The words that tie a condition to certain hours or days, if it has any. */
export const timetableIn = (statement: string) => HOURS_OR_DAYS.exec(statement)?.[0];

function lengthOf(lengths: string): number {
  let ms = 0;
  for (const [, count = '', half, unit = '', halfAfter] of lengths.toLowerCase().matchAll(new RegExp(LENGTH, 'g'))) {
    const amount = /^half/.test(count)
      ? 0.5
      : /quarter/.test(count)
        ? 0.25
        : /^an?$/.test(count)
          ? 1
          : parseNumber(count);
    const size = Object.entries(UNITS).find(([name]) => name[0] === unit[0])?.[1] ?? 0;
    ms += (amount + (half || halfAfter ? 0.5 : 0)) * size;
  }
  return Math.round(ms);
}

/** Exact, unlike an age: "90 minutes". */
export function holdInWords(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms % each === 0) ?? ['second', SECOND];
  return plural(ms / size, unit);
}

export const refusal = (message: string, fix: string) => new Problem('BAD_INPUT', message, fix);

/** Splits "tell me when the door has been open for 10 minutes" into what sources can judge, and how long it must hold. */
export function readCondition(text: string): { condition: string; statement: string; holdMs: number } {
  const condition = collapseSpace(text.normalize('NFC').replace(/\p{Cc}/gu, ' ')).toWellFormed();
  if (condition.length > MOST_CHARS)
    throw refusal('That condition is too long.', `Keep it to ${MOST_CHARS} characters.`);
  const hold = HOLD.exec(condition);
  const holdMs = lengthOf(hold?.groups?.lengths ?? '');
  const bare = condition
    .replace(HOLD, '')
    .trim()
    .replace(FRAMING, '')
    .replace(/[.!?]+$/, '')
    .replace(CLOSING, '');
  if (VAGUE_HOLD.test(bare) || HOLD.test(bare) || !(holdMs >= 0 && holdMs <= LONGEST_HOLD_MS))
    throw refusal('That length of time is not clear.', 'Give one, of up to 30 days: "for 10 minutes".');
  if (hold && /^,? or /i.test(condition.slice(hold.index + hold[0].length)))
    throw refusal('A length of time covers the whole condition.', 'Add a watch for each side of the "or".');
  if (holdMs > 0 && /\b(?:will|going to)\b/i.test(bare))
    throw refusal(
      'A length of time says how long a condition must stay true, not how long the weather will last.',
      'Leave it out.',
    );
  if (/^(?:please )?remind\b/i.test(bare))
    throw refusal('A watch is not a reminder.', 'Write a condition, such as "the garage door is open".');
  const statement = bare
    .replace(/\bstill /gi, '')
    .replace(/\b(?:(?:has been|is|gets) left|has been|stays|remains)\b/gi, 'is')
    .replace(/\b(?:(?:have been|are|get) left|have been|stay|remain)\b/gi, 'are');
  if (statement === '')
    throw refusal('The condition is empty.', 'Write one such as "the garage door is open for 10 minutes".');
  return { condition, statement, holdMs };
}
