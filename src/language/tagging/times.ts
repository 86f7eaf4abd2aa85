import { MONTHS } from '../../platform/time/days.ts';
import { TIME_PARTS } from '../words/grammar.ts';
import { wordSet } from '../words/table.ts';
import { is, said, type Tag, tagOf } from './tagging.ts';

const PARTS = wordSet(TIME_PARTS);
const LOOKS_BACK = /\b(?:last|past|previous)$/;
/** These open a time only before certain words: "on Monday", but not "the light was on yesterday". */
const WEAK_LEADS: Record<string, RegExp> = {
  on: /^(?:\w+days?|week\w+|the|\d)/,
  in: /^(?:the|\d|an?\b|(?!today|tonight|tomorrow|yesterday|overnight|earlier|later|this|last))/,
  ...Object.fromEntries(['and', 'or', 'to', 'of', 'am', 'about', 'around'].map((word) => [word, /^\d/])),
};

const isDayOfMonth = (tag: Tag | undefined) => !is(tag, 'name') && /^\d\d?(?:st|nd|rd|th)?$/.test(said(tag));

const isPart = (tag: Tag | undefined) =>
  is(tag, 'time', 'number') ||
  isDayOfMonth(tag) ||
  (tag !== undefined && !is(tag, 'name') && tag.tokens.every(({ word }) => PARTS.has(word)));

const isMonth = (tag: Tag | undefined) => is(tag, 'time') && MONTHS.includes(said(tag));

function isAnchor(tags: Tag[], at: number): boolean {
  const [tag, before] = [tags[at], tags[at - 1]];
  if (is(tag, 'time')) return true;
  if (said(tag) === 'am') return is(before, 'number');
  if (!is(tag, 'unit') || (!isPart(tag) && !/^(?:day|week)$/.test(said(tag)))) return false;
  const lead = is(before, 'number') ? tags[at - 2] : before;
  return LOOKS_BACK.test(said(lead)) || /^(?:all|this|next|every|whole|entire|few)$/.test(said(before));
}

/** Joins the words for a time into one tag: "in the last 10 minutes", "after 10 pm on Friday", "while I was out". */
export function joinTimes(tags: Tag[]): void {
  for (let at = 0; at < tags.length; at++) {
    const opensClause =
      /^(?:while|whilst|since|after|when)$/.test(said(tags[at])) && is(tags[at + 1], 'speaker') && at > 0;
    // "Open between 10 and 6" has hours, and "the office is between 18 and 22" has none.
    const hasHours =
      /^(?:between|from|after|before)$/.test(said(tags[at])) &&
      is(tags[at - 1], 'state') &&
      is(tags[at + 1], 'number') &&
      !tags.slice(at, at + 5).some((tag) => is(tag, 'unit'));
    if (!isAnchor(tags, at) && !opensClause && !hasHours) continue;
    let [from, to] = [at, opensClause ? tags.length : at + 1];
    while (isPart(tags[from - 1]) && !opensClause && !hasHours) from--;
    // The amount of "above 25 tonight" is no part of the time.
    const clock = /^(?:am|pm|oclock|\d+:.*)$/.test(said(tags[at])) || is(tags[at], 'unit') || said(tags[at]) === 'ago';
    if (!clock && !isMonth(tags[at]))
      from += tags.slice(from, at).findLastIndex((tag) => is(tag, 'number', 'unit')) + 1;
    while (from < at && WEAK_LEADS[said(tags[from])]?.test(said(tags[from + 1])) === false) from++;
    for (let end = to; isPart(tags[end]) || is(tags[end], 'unit'); end++)
      if (
        isAnchor(tags, end) ||
        (isMonth(tags[end - 1]) && isDayOfMonth(tags[end])) ||
        (is(tags[end], 'number') && (hasHours || /^(?:at|past|to)$/.test(said(tags[end - 1]))))
      )
        to = end + 1;
    tags.splice(from, to - from, tagOf({ is: 'time' }, ...tags.slice(from, to)));
    at = from;
  }
}

const HOURS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MINUTES: Record<string, number> = { half: 30, quarter: 15, five: 5, ten: 10, twenty: 20 };
const HOUR = `(1[0-2]|[1-9]|${HOURS.join('|')})`;
/** Words that can follow an hour, but not an amount. */
const HOUR_END = `(?: ?([ap])\\.?m\\b\\.?| ?ish\\b| o['’]?clock)?(?![\\w:°%/]|[.,]\\d| ?(?:[°%]|deg|per|mph|km|kph|mm|inch|min|hour|day|[cf]\\b))`;
const SPOKEN_CLOCK = new RegExp(
  `\\b(?:(?:(?:at )?(?:around|about) |at )?(?:(?:a )?(half|quarter|five|ten|twenty|\\d\\d?)(?: minutes)? (past|after) |(?:a )?(quarter) to |(half) )|(at(?: around| about)?|before|after|until|till) )${HOUR}(?::([0-5]\\d)| (thirty|fifteen))?${HOUR_END}`,
  'gi',
);
const HOURS_OF_DAY: Record<string, string> = {
  breakfast: '8:00 am',
  lunch: '12:00 pm',
  tea: '5:00 pm',
  dinner: '7:00 pm',
  supper: '7:00 pm',
  bed: '10:00 pm',
};
const MEALTIME = new RegExp(
  `\\b(?:(before|after|until|by)|at|around|over|during) (${Object.keys(HOURS_OF_DAY).join('|')})(?: ?time)?\\b`,
  'gi',
);
/** An hour below this, with no am or pm, is taken as pm. */
export const WAKING_HOUR = 7;

/** Rewrites times of day such as "half past 3" and "at lunchtime" into the form that the date parser reads. */
export function withClockTimes(text: string): string {
  const isPartNamed = /morning|afternoon|evening|night/i.test(text);
  return text
    .replace(SPOKEN_CLOCK, (all, count, _past, quarterTo, half, lead, hourWord, digits, spoken, side) => {
      if (side && lead && !spoken && !lead.includes(' ')) return all;
      const named = Number(hourWord) || HOURS.indexOf(hourWord.toLowerCase()) + 1;
      const added = (count ?? half ?? digits ?? '0').toLowerCase();
      const minutes = spoken ? (/^t/i.test(spoken) ? 30 : 15) : quarterTo ? -15 : (MINUTES[added] ?? Number(added));
      const isLate = side ? /p/i.test(side) : named === 12 || (named < WAKING_HOUR && !isPartNamed);
      const at = (60 * ((named % 12) + (isLate ? 12 : 0)) + minutes + 1440) % 1440;
      const [hour, suffix] = [Math.floor(at / 60), side || isLate ? (at < 720 ? ' am' : ' pm') : ''];
      return `${lead?.split(' ')[0] ?? 'at'} ${suffix ? hour % 12 || 12 : hour}:${String(at % 60).padStart(2, '0')}${suffix}`;
    })
    .replace(MEALTIME, (_, lead, meal) => `${lead ?? 'at'} ${HOURS_OF_DAY[meal.toLowerCase()]}`);
}
