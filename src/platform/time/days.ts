import { DateTime } from 'luxon';
import { matchesIn } from '../text/matches.ts';
import type { Phrase, Stretch } from './phrase.ts';

/** With their usual misspellings. Short forms that are also words, such as "sat", need a word before them. */
const SHORT_LEAD = '(?<=\\b(?:on|this|next|last|since|until) )';
const WEEKDAYS = [
  `mon+day|${SHORT_LEAD}mon`,
  't(?:ue|eu|u)sday|tues?',
  `we[dn]{1,2}e?n?e?sday|weds|${SHORT_LEAD}wed`,
  'th(?:ur|ru|u|er|ir)sday|thurs?|thu',
  'f(?:ri|ir)day|fri',
  `sat(?:[ue]r|u|r)day|${SHORT_LEAD}sat`,
  `sun+day|${SHORT_LEAD}sun(?=\\W*$)`,
];
const HOLIDAYS: Record<string, [month: number, day: number]> = {
  'christmas eve': [12, 24],
  christmas: [12, 25],
  'boxing day': [12, 26],
  'new years eve': [12, 31],
  'new years': [1, 1],
  halloween: [10, 31],
};
// Without "on", these are as often a subject or a title: "Christmas films", "the 12th floor".
const HOLIDAY =
  /(?<=\bon )(christmas(?: eve)?|boxing day|new year['’]?s(?: eve)?|halloween)(?: day)?(?=\W*$| (?:at|in|and|or|morning|night)\b)/i;
const DAY_OF_MONTH = /(?<=\b(?:on|since|until|for) the )(\d\d?)(?:st|nd|rd|th)(?=\W*$| (?:at|in|and|or)\b)/i;
export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const SHORT_MONTH = `(?:${MONTHS.map((month) => month.slice(0, 3)).join('|')})[a-z]{0,6}\\.?`;

const NAMED_DAY = /\b(day after tomorrow|day before yesterday|today|tomm?[oa]rr?ow|tmrw?|2morrow|yesterday)s?\b/i;
const WEEKDAY = new RegExp(
  `\\b(?:(this coming|this|next|last) )?(${WEEKDAYS.join('|')})s?\\b(?: (next|last) week\\b)?`,
  'i',
);
const PERIOD =
  /\b(?:(this|next|last|coming) (week ?end|week|month|year)|(week ?end)|(?<=\b(?:the|all) )(week)(?: ahead)?)s?\b/i;
const DATE = new RegExp(
  `\\b(?:\\d{4}-\\d\\d-\\d\\d|(?:\\d\\d?(?:st|nd|rd|th)? (?:of )?${SHORT_MONTH}|${SHORT_MONTH} (?:the )?\\d\\d?(?:st|nd|rd|th)?)(?:,? \\d{4})?)\\b`,
  'i',
);
// "May" and "march" are also ordinary words, so a month needs a preposition or a year.
const MONTH = new RegExp(
  `\\b(?:(?:last |(?<=\\b(?:in|since|during|from|for|of|until) ))(${MONTHS.join('|')})(?:,? (\\d{4}))?|(${MONTHS.join('|')}),? (\\d{4}))\\b`,
  'i',
);
const YEAR = /(?<=\b(?:in|since|during|from) )(?:19|20)\d\d\b/i;

export const dayAt = (day: DateTime, label: string): Stretch => ({
  from: day.startOf('day'),
  to: day.startOf('day').plus({ days: 1 }),
  label,
  grain: 'day',
});

const range = (from: DateTime, to: DateTime, label: string): Stretch => ({ from, to, label, grain: 'range' });

function namedDay(phrase: Phrase): Stretch | undefined {
  const [, name] = phrase.take(NAMED_DAY) ?? [];
  if (!name) return undefined;
  const days = { today: 0, yesterday: -1, 'day before yesterday': -2, 'day after tomorrow': 2 }[name] ?? 1;
  return dayAt(phrase.now.plus({ days }), days === 1 ? 'tomorrow' : Math.abs(days) === 2 ? `the ${name}` : name);
}

function weekday(phrase: Phrase): Stretch | undefined {
  const [, which, name, week] = phrase.take(WEEKDAY) ?? [];
  if (!name) return undefined;
  const offset =
    WEEKDAYS.findIndex((forms) => new RegExp(`\\b(?:${forms})$`).test(`on ${name}`)) + 1 - phrase.now.weekday;
  const [ahead, behind] = [(offset + 7) % 7, (7 - offset) % 7];
  let days = phrase.looksBack ? -behind : ahead;
  if (week) days = offset + (week === 'next' ? 7 : -7);
  else if (which === 'next') days = ahead || 7;
  else if (which === 'last') days = -(behind || 7);
  const day = phrase.now.plus({ days });
  return dayAt(day, `on ${day.toFormat(Math.abs(days) < 7 ? 'cccc' : 'cccc d MMMM')}`);
}

function period(phrase: Phrase): Stretch | undefined {
  const [all, which = '', ...names] = phrase.take(PERIOD) ?? [];
  if (!all) return undefined;
  const { now, looksBack } = phrase;
  const name = names.join('').replace(' ', '');
  const step = which === 'next' ? 1 : which === 'last' ? -1 : 0;
  const label = `${step === 0 ? 'this' : which} ${name}`;
  if (name === 'weekend') {
    const isWeekend = now.weekday >= 6;
    const weeks = step === 0 ? (looksBack && !isWeekend ? -1 : 0) : step;
    const saturday = now.startOf('week').plus({ weeks, days: 5 });
    return range(saturday, saturday.plus({ days: 2 }), weeks < 0 ? 'last weekend' : label);
  }
  // People mean the seven days around them by "this week", wherever the calendar's week begins.
  if (name === 'week' && step < 1) {
    const back = step < 0 || looksBack;
    return back
      ? range(now.minus({ days: 7 }), now, 'in the last 7 days')
      : range(now.startOf('day'), now.startOf('day').plus({ days: 7 }), label);
  }
  const unit = name as 'week' | 'month' | 'year';
  const from = now.startOf(unit).plus({ [unit]: step });
  return range(from, from.plus({ [unit]: 1 }), label);
}

/** With no year given, the nearest one in the direction that the question looks. */
function inLikelyYear({ now, looksBack }: Phrase, start: DateTime, unit: 'day' | 'month'): DateTime {
  if (looksBack) return start > now ? start.minus({ years: 1 }) : start;
  return start < now.startOf(unit) ? start.plus({ years: 1 }) : start;
}

const onDate = ({ now }: Phrase, day: DateTime) =>
  dayAt(day, `on ${day.toFormat(day.year === now.year ? 'd MMMM' : 'd MMMM y')}`);

/** What DATE matched, as numbers. A word that only begins like a month ("decades") has none. */
function partsOfDate(text: string): [day: number, month: number, year?: number] {
  const [first = 0, second, third] = (text.match(/\d+/g) ?? []).map(Number);
  if (third !== undefined) return [third, second ?? 0, first];
  const words = text.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  return [first, 1 + MONTHS.findIndex((name) => words.some((word) => name.startsWith(word))), second];
}

const EVERY_DATE = new RegExp(DATE, 'gi');

/** Where the dates of a text lie: "8 March", "Dec 1". */
export const datesIn = (text: string) =>
  matchesIn(text, EVERY_DATE)
    .filter(([words]) => partsOfDate(words)[1] > 0)
    .map(({ 0: words, index }) => ({ start: index, end: index + words.length }));

const [NTH, TO] = ['\\d\\d?(?:st|nd|rd|th)?', '(and|to|until|till|through) (?:the )?'];
const A_MONTH = `(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join('|')}|sept)`;
const MONTH_LAST = new RegExp(`(?<=\\b(?:between|from) )(?:the )?(${NTH}) ${TO}(${NTH}) (?:of )?(${A_MONTH})\\b`, 'i');
const MONTH_FIRST = new RegExp(`\\b(${A_MONTH}) (${NTH}) ${TO}(${NTH})(?=\\W*$|,)`, 'i');

/** "Between 20 and 25 March" names two dates, of which only one has its month. */
export const withBothMonths = (text: string) =>
  text.replace(MONTH_LAST, '$1 $4 $2 $3 $4').replace(MONTH_FIRST, '$2 $1 $3 $4 $1');

function date(phrase: Phrase): Stretch | undefined {
  const match = DATE.exec(phrase.rest);
  if (!match) return undefined;
  const [day, month, year] = partsOfDate(match[0]);
  const { now, looksBack } = phrase;
  // With no year given, the nearest year that has this date, in the direction that the question looks.
  const years = year === undefined ? [0, 1, 2, 3, 4].map((step) => now.year + (looksBack ? -step : step)) : [year];
  const named = years
    .map((each) => DateTime.fromObject({ year: each, month, day }, { zone: now.zone, locale: now.locale ?? undefined }))
    .find((each) => each.isValid && (year !== undefined || (looksBack ? each <= now : each >= now.startOf('day'))));
  if (named) phrase.remove(match.index, match[0].length);
  return named && onDate(phrase, named);
}

function holiday(phrase: Phrase): Stretch | undefined {
  const [, name = ''] = phrase.take(HOLIDAY) ?? [];
  const [month, day] = HOLIDAYS[name.replace(/['’]/, '')] ?? [];
  return month ? onDate(phrase, inLikelyYear(phrase, phrase.now.startOf('day').set({ month, day }), 'day')) : undefined;
}

/** "On the 12th": in the nearest month that has one, in the direction that the question looks. */
function dayOfMonth(phrase: Phrase): Stretch | undefined {
  const wanted = Number(phrase.take(DAY_OF_MONTH)?.[1]);
  for (let days = 0; days < 62 && wanted; days++) {
    const day = phrase.now.plus({ days: phrase.looksBack ? -days : days });
    if (day.day === wanted) return onDate(phrase, day);
  }
  return undefined;
}

function month(phrase: Phrase): Stretch | undefined {
  const [all, ...groups] = phrase.take(MONTH) ?? [];
  if (!all) return undefined;
  const [name = '', year] = groups.filter(Boolean);
  const named = phrase.now
    .startOf('month')
    .set({ year: Number(year ?? phrase.now.year), month: MONTHS.indexOf(name) + 1 });
  const from = year ? named : inLikelyYear(phrase, named, 'month');
  return range(from, from.plus({ months: 1 }), `in ${from.toFormat('MMMM y')}`);
}

function year(phrase: Phrase): Stretch | undefined {
  const [digits] = phrase.take(YEAR) ?? [];
  if (!digits) return undefined;
  const from = phrase.now.startOf('year').set({ year: Number(digits) });
  return range(from, from.plus({ years: 1 }), `in ${digits}`);
}

/** The day, or the run of days, that a question names. */
export const takeDays = (phrase: Phrase): Stretch | undefined =>
  date(phrase) ??
  dayOfMonth(phrase) ??
  holiday(phrase) ??
  namedDay(phrase) ??
  weekday(phrase) ??
  period(phrase) ??
  month(phrase) ??
  year(phrase);
