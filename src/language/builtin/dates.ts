import type { DateTime } from 'luxon';
import { takeDays } from '../../platform/time/days.ts';
import { Phrase } from '../../platform/time/phrase.ts';
import { type Place, readPlace } from './places.ts';
import { AMOUNT, amountOf } from './sums.ts';

export type CalendarQuestion =
  | { asks: 'time' | 'date' | 'time and date'; places: Place[] }
  | { asks: 'year' | 'month' | 'week' }
  | { asks: 'day'; day: DateTime }
  | { asks: 'weekday'; weekday: string }
  | { asks: 'later'; minutes: number }
  | { asks: 'span'; from: DateTime; to: DateTime; inWeeks: boolean };

const NOW = '(?: (?:right now|now|currently|at the moment|today|here))?';
const IS_IT = '(?:is it|it is|is this|is today|today is|are we (?:in|on)|do you have|have you got)';
const DAY = '(?:day (?:and date|of the (?:week|month))|day|date|weekday)';
const THE = "(?:what is )?(?:the |today's |todays )?(?:current |local |exact )?";
const BOTH = '(?:time and (?:the )?da(?:te|y)|da(?:te|y) and (?:the )?time)';
const asking = (what: string) =>
  new RegExp(
    `^(?:(?:what|which) ${what} ${IS_IT}|${THE}${what}|(?:do you have|have you got) the ${what})${NOW}(?: (?:over )?in (?<where>.+?))?${NOW}$`,
  );
const PRESENT = [
  ['time and date', asking(BOTH)],
  ['time', asking('time')],
  ['date', asking(DAY)],
  ['year', asking('year')],
  ['month', asking('month')],
  ['week', asking('week(?: number| of the year)?')],
] as const;
/** "What is time" and "what is a year" ask for a meaning, as a bare "month" does. */
const ASKS_FOR_MEANING = /^(?:what is (?:time|date|day|year|month|week|weekday)|day|year|month|week|weekday|the week)$/;

const OTHER_DAY = [
  new RegExp(`^(?:what|which) ${DAY} (?:(?:is|was)(?: it)?|will it be|it (?:is|was|will be)) (?:on )?(.+)$`),
  new RegExp(`^(?:on )?(?:what|which) ${DAY} (?:will|does|did) (.+?) (?:be|fall)(?: on)?( this year| in \\d{4})?$`),
  /^(?:what (?:is|was|will be) |what will )?(?:the )?date (?:be )?(?:on |for |of )?(.+)$/,
  /^(?:what (?:is|was) )?(.+?)'?s date$/,
  /^what (?:is|was) (?!on )(today|tomorrow|.+ (?:from|after|before) .+)$/,
];
const HOW_LONG =
  '^(?:how (?:many (?:more )?(?<unit>days|weeks|sleeps)|long)|(?:number of )?days)(?: (?:is it|are there|are left|left|remain|has it been|have passed|to go))*';
const SPANS = [
  new RegExp(`${HOW_LONG} (?:until|till?|to|before) (?<to>.+)$`),
  new RegExp(`${HOW_LONG} since (?<from>.+)$`),
  new RegExp(`${HOW_LONG} (?:between|from) (?<from>.+) (?:and|to|until) (?<to>.+)$`),
];
const WEEKDAY = /^is (?:it|today) (?:a )?((?:mon|tues|wednes|thurs|fri|satur|sun)day)(?: today)?$/;
const LATER = /^what time (?:will it be|is it|was it) (?:in (.+?)|(.+?) (from now|ago))$/;
let stretch: RegExp | undefined;

function lengthOf(text: string): [count: number, unit: string] | undefined {
  stretch ??= new RegExp(`^(${AMOUNT}|an?)(?: an?)? (minute|hour|day|week|fortnight|month|year)s?(?:'? time)?$`);
  const [, said, unit] = stretch.exec(text) ?? [];
  if (!said || !unit) return undefined;
  return unit === 'fortnight' ? [2 * amountOf(said), 'week'] : [amountOf(said), unit];
}

function namedDay(text: string, now: DateTime, looksBack: boolean): DateTime | undefined {
  if (text === 'now') return now.startOf('day');
  const period = /^(?:the )?end of (?:the|this) (month|year)$/.exec(text)?.[1];
  if (period) return now.endOf(period as 'month' | 'year').startOf('day');
  const [, name = text, year] = /^(\D+?|.+?(?= this year)) (?:in )?(\d{4}|this year)$/.exec(text) ?? [];
  const start = year ? now.set({ year: Number(year) || now.year }).startOf('year') : now;
  if (year && /day$/.test(name) && !/^(?:christmas|boxing|new year)/.test(name)) return undefined;
  const phrase = new Phrase(`on ${name.replace(/^(?:the )?new year$/, 'new years')}`, start, looksBack && !year);
  const found = takeDays(phrase);
  return found?.grain === 'day' && /^(?:on)?$/.test(phrase.rest.trim()) ? found.from : undefined;
}

function dayOf(text: string, now: DateTime, looksBack: boolean): DateTime | undefined {
  const [, ahead, said = ahead ?? '', way, base = 'now'] =
    /^(?:in (.+)|(.+?) (ago$|from|after|before)(?: (.+))?)$/.exec(text) ?? [];
  const [count, unit = ''] = lengthOf(said) ?? [];
  if (count === undefined) return namedDay(text, now, looksBack);
  if (!Number.isInteger(count) || /minute|hour/.test(unit)) return undefined;
  const day = namedDay(base, now, looksBack)?.plus({ [unit]: way === 'ago' || way === 'before' ? -count : count });
  return day?.isValid && day.year > 0 && day.year < 10_000 ? day : undefined;
}

function placesIn(text: string): Array<Place | undefined> {
  const place = readPlace(text);
  const [, others, last] = /^(.+?),? and (?:in )?(.+)$/.exec(text) ?? [];
  if (place || !others || !last) return [place];
  const one = readPlace(others);
  return [...(one ? [one] : others.split(', ').map(readPlace)), ...placesIn(last)];
}

function readPresent(text: string): CalendarQuestion | undefined {
  const [asks, wording] = PRESENT.find(([, each]) => each.test(text)) ?? [];
  if (!asks || ASKS_FOR_MEANING.test(text)) return undefined;
  const where = wording?.exec(text)?.groups?.where;
  if (asks === 'year' || asks === 'month' || asks === 'week') return where ? undefined : { asks };
  const places = where ? placesIn(where) : [];
  return places.every((place) => place !== undefined) ? { asks, places } : undefined;
}

function readSpan(text: string, now: DateTime): CalendarQuestion | undefined {
  const said = SPANS.map((wording) => wording.exec(text)?.groups).find(Boolean);
  if (!said) return undefined;
  const from = dayOf(said.from ?? 'now', now, !said.to);
  // In "from 1 December to 5 January", the end is the first such date after the start.
  const isDate = /\d/.test(said.to ?? '') && !/\b(?:in|ago|from)\b/.test(said.to ?? '');
  const to = from && dayOf(said.to ?? 'now', isDate ? from : now, false);
  // "How long until tomorrow" wants hours.
  const wantsHours = text.startsWith('how long') && /^(?:tomorrow|today|yesterday)$/.test(said.to ?? said.from ?? '');
  return from && to && !wantsHours ? { asks: 'span', from, to, inWeeks: said.unit === 'weeks' } : undefined;
}

function readLater(text: string): CalendarQuestion | undefined {
  const [, ahead, said = ahead ?? '', way] = LATER.exec(text) ?? [];
  const [count = Number.NaN, unit = ''] = lengthOf(said) ?? [];
  const minutes = count * ({ minute: 1, hour: 60 }[unit] ?? Number.NaN);
  return minutes < 1e6 ? { asks: 'later', minutes: way === 'ago' ? -minutes : minutes } : undefined;
}

export function readCalendar(text: string, now: DateTime): CalendarQuestion | undefined {
  const weekday = WEEKDAY.exec(text)?.[1];
  if (weekday) return { asks: 'weekday', weekday };
  for (const wording of OTHER_DAY) {
    const said = wording.exec(text)?.slice(1).join('');
    const day = said && dayOf(said, now, /\b(?:was|did)\b/.test(text));
    if (day) return { asks: 'day', day };
  }
  return readPresent(text) ?? readSpan(text, now) ?? readLater(text);
}
