import type { DateTime } from 'luxon';
import { collapseSpace } from '../text/html.ts';
import { NUMBER, parseNumber } from '../text/numbers.ts';
import { clockTime, localTime, plural } from '../text/phrasing.ts';
import { dayAt, takeDays } from './days.ts';
import { Phrase, type Stretch } from './phrase.ts';

export interface SpanOptions {
  now: number;
  zone: string;
  /** Which "Tuesday" or "5 pm" is meant when the words do not say. */
  lean: 'past' | 'future';
  morningHour?: number;
  workHour?: number;
}

export interface Span {
  from: number;
  /** Exclusive. */
  to: number;
  /** Fit to end a sentence: "tomorrow evening", "on Tuesday", "in the last 3 days". */
  label: string;
  grain: Stretch['grain'];
  /** The text without its time words. */
  rest: string;
}

const COUNT = `(${NUMBER}|an?|a few|few|a couple of|couple of|half an?|half)`;
const UNIT = '(min(?:ute)?|h(?:ou)?r|(?<=\\d)h|day|week|fortnight|month|year)s?';
// A bare "3 hour" is no window ("my 3 hour drive"), and a bare "last month" is the calendar's.
const ROLLING = new RegExp(
  `\\b(?:(last|past|previous|next|coming) ${COUNT} ?|(past|(?<=\\bthe )(?:last|next)|last(?= h)|next(?= h)) )${UNIT}\\b(?: and (a half)\\b|(?<=rs?|h)(?: and)? (\\d\\d?) ?min(?:ute)?s?\\b)?`,
  'i',
);
const DISTANT = new RegExp(`\\b(?:${COUNT} ?${UNIT} (ago|from now)|in ${COUNT} ${UNIT})\\b`, 'i');
const AT_WORK =
  /\b(?:(?:while|when|since) (?:i|we)(?: was| were| have been|['’]ve been)? )?(?:at work|at the office|(?:left for|went to) work)\b/i;
const PART =
  /\b(?:(last night|tonight|tonite|overnight|while (?:i|we) (?:slept|(?:was|were) (?:asleep|sleeping)))|(this )?(morning|afternoon|evening|night)(?! ?(?:light|lamp|stand|mode)))s?\b/i;
const CLOCK = new RegExp(
  `\\b(?:(noon|midday|midnight)|(${NUMBER})(?::(\\d\\d))? ?([ap])\\.?m\\b\\.?|(\\d\\d?):(\\d\\d)|(${NUMBER}) o['’]?clock|(?<=\\b(?:at|since|until) )(\\d\\d?)(?= ?(?:$|[?,]|today|tomorrow|tonight|this |on |in the)))(?!\\w)`,
  'i',
);
const TIME = `(noon|midday|midnight|${NUMBER}(?::\\d\\d)?(?: ?[ap]m)?)`;
const BETWEEN = new RegExp(`\\b(?:between|from) ${TIME} (?:and|to|until|till) ${TIME}(?![\\w°%]| (?:deg|per))`, 'i');
const BESIDE = new RegExp(
  `\\b(before|after) (noon|midday|midnight|${NUMBER}(?::\\d\\d)? ?[ap]m|\\d\\d?:\\d\\d)\\b`,
  'i',
);
const LONGEST_COUNT = 10_000;

function lengthOf(count: string, unitWord: string, more = 0) {
  const unit = unitWord.startsWith('mi') ? 'minute' : unitWord.startsWith('h') ? 'hour' : unitWord;
  const vague = /few/.test(count) ? 3 : /couple/.test(count) ? 2 : /half/.test(count) ? 0.5 : undefined;
  const amount = Math.min(LONGEST_COUNT, more + (vague ?? (/^(an?)?$/.test(count) ? 1 : parseNumber(count))));
  return {
    length: unit === 'fortnight' ? { week: 2 * amount } : { [unit]: amount },
    words: amount === 1 ? unit : plural(Number(amount.toFixed(2)), unit),
    isShort: unit === 'minute' || unit === 'hour',
  };
}

function rolling(phrase: Phrase): Stretch | undefined {
  const [all, counted, count = '', bare, unit = '', half, minutes] =
    phrase.take(
      ROLLING,
      /(?:last|past|previous|next|coming) .{0,80}(?:min|hr|hour|\dh|day|week|fortnight|month|year)/i,
    ) ?? [];
  if (!all) return undefined;
  const { now } = phrase;
  const { length, words, isShort } = lengthOf(count, unit, half ? 0.5 : Number(minutes) / 60);
  phrase.bound = undefined;
  if (!/next|coming/.test(`${counted}${bare}`))
    return { from: now.minus(length), to: now, label: `in the last ${words}`, grain: 'range' };
  return { from: now, to: now.plus(length), label: `in the next ${words}`, grain: isShort ? 'part' : 'range' };
}

function distant(phrase: Phrase): Stretch | undefined {
  const [all, count, unit, direction, countAhead, unitAhead] =
    phrase.take(DISTANT, / ago|from now|\bin .{0,80} (?:min|hr|hour|day|week|fortnight|month|year)/i) ?? [];
  if (!all) return undefined;
  const { length, isShort } = lengthOf(count || countAhead || '', unit || unitAhead || '');
  if (!direction && phrase.looksBack)
    return { from: phrase.now.minus(length), to: phrase.now, label: all, grain: 'range' };
  const at = direction === 'ago' ? phrase.now.minus(length) : phrase.now.plus(length);
  return isShort ? { from: at, to: at.plus({ hours: 1 }), label: all, grain: 'hour' } : dayAt(at, all);
}

/** Hours on a day's wall clock, which may run past midnight. Setting them, not adding, keeps clock changes right. */
const hourOn = (day: DateTime, hour: number, minute = 0) =>
  day
    .startOf('day')
    .plus({ days: Math.floor(hour / 24) })
    .set({ hour: hour % 24, minute });

interface Hours {
  from: number;
  to: number;
  minute?: number;
  endMinute?: number;
  grain: 'hour' | 'part';
  /** What it is called after a day's name, and alone on today, yesterday and tomorrow. */
  name: string;
  alone: [today: string, yesterday: string, tomorrow: string];
  /** The night that has just ended, whichever way the question leans. */
  past?: boolean;
}

function takePart(phrase: Phrase, morningHour: number): Hours | undefined {
  const [all, night = '', , part = ''] = phrase.take(PART) ?? [];
  if (!all) return undefined;
  const name = part || 'night';
  const past = /last|while/.test(night);
  const [from, to] = { morning: [morningHour, 12], afternoon: [12, 18], evening: [18, 24] }[name] ?? [
    18,
    24 + morningHour,
  ];
  const alone: Hours['alone'] =
    name === 'night'
      ? ['tonight', 'last night', 'tomorrow night']
      : [`this ${name}`, `yesterday ${name}`, `tomorrow ${name}`];
  return { from: from ?? 0, to: to ?? 0, grain: 'part', name, alone, past };
}

const hourName = (hour: number, minute = 0) => clockTime(Date.UTC(2000, 0, 1, hour, minute), 'UTC');

const aloneOf = (name: string, hour: number): Hours['alone'] => [
  name,
  hour >= 24 ? `${name} last night` : `yesterday ${name}`,
  `tomorrow ${name}`,
];

/** An hour that may be in either half of the day, unlike "13:00" or "08:00". */
const BARE_HOUR = /^(?!0|noon|mid|1[3-9]|2\d)(?!.*[ap]\.?m)/;

/** A bare hour in the past is the latest that has come. On an earlier day, it is one when people are awake. */
function wasAfterNoon(hour: number, minute: number, now: DateTime, day?: Stretch): boolean {
  if (day && day.to <= now) return hour % 12 < 7;
  const hoursAgo = now.hour - (hour % 12) + (now.minute - minute) / 60;
  return hoursAgo >= 12 || (hoursAgo < 0 && !day);
}

function takeClock(phrase: Phrase, part?: Hours, day?: Stretch): Hours | undefined {
  const [all, word, spoken, spokenMinute, half, digits, digitsMinute, oClock, bare] =
    phrase.take(CLOCK, /\d|noon|mid|[ap]\.?m\b|clock/i) ?? [];
  if (!all) return undefined;
  let hour = word ? (word === 'midnight' ? 0 : 12) : Math.floor(parseNumber(spoken || digits || oClock || bare || ''));
  const minute = Number(spokenMinute || digitsMinute || 0);
  if (!(hour <= 24) || minute > 59) return undefined;
  if (half) hour = (hour % 12) + (half === 'p' ? 12 : 0);
  else if (phrase.looksBack && !part && BARE_HOUR.test(all))
    hour = (hour % 12) + (wasAfterNoon(hour, minute, phrase.now, day) ? 12 : 0);
  // "At 2 last night" is after midnight.
  else if (phrase.looksBack && part && part.to > 24 && BARE_HOUR.test(all) && hour % 12 < 6) hour %= 12;
  else if (!word && hour < 12 && (part ? part.from >= 12 : !digits && !phrase.looksBack && hour < 7)) hour += 12;
  hour %= 24;
  const name = `at ${hourName(hour, minute)}`;
  // The small hours of a night belong to the next date.
  if (part && part.to > 24 && hour < 12) hour += 24;
  return {
    from: hour,
    to: hour + 1,
    minute,
    grain: 'hour',
    name,
    alone: aloneOf(name, hour),
    past: part?.past,
  };
}

/** "between 2am and 5am", "from nine to five". An end that would come first is read as later in the day, or the next. */
function takeHourRange(phrase: Phrase, part?: Hours, day?: Stretch): Hours | undefined {
  const [, first = '', second = ''] = phrase.take(BETWEEN, /(?:between|from) .{0,80} (?:and|to|until|till) /i) ?? [];
  const hoursOf = (time: string, within?: Hours) =>
    takeClock(new Phrase(/[:m]|noon/.test(time) ? time : `${parseNumber(time)}:00`, phrase.now, !!within), within);
  const pastPart = phrase.looksBack ? part : undefined;
  const [start, end] = [first && hoursOf(first, pastPart), second && hoursOf(second)];
  if (!start || !end) return undefined;
  const isLater = (hour: number, than: number) => hour + (end.minute ?? 0) / 60 > than + (start.minute ?? 0) / 60;
  // "From 9 to 5" spans noon, and so is not moved.
  const mayBePm = phrase.looksBack && !part && BARE_HOUR.test(second) && end.from < 12 && isLater(end.from, start.from);
  const isPm =
    BARE_HOUR.test(first) &&
    (mayBePm
      ? wasAfterNoon(start.from, start.minute ?? 0, phrase.now, day)
      : /pm/.test(second) && isLater(end.from, start.from + 12));
  const from = start.from + (isPm ? 12 : 0);
  let to = end.from;
  while (!isLater(to, from)) to += BARE_HOUR.test(second) ? 12 : 24;
  // As it was read, since bare hours could have meant the other half of the day.
  const name = `between ${hourName(from, start.minute)} and ${hourName(to, end.minute)}`;
  return {
    from,
    to,
    minute: start.minute,
    endMinute: end.minute,
    grain: 'part',
    name,
    alone: aloneOf(name, from),
    past: pastPart?.past,
  };
}

/** "Before noon", "after 6pm": the rest of the day on that side, or of the part of it that was named. */
function takeBeforeOrAfter(phrase: Phrase, part?: Hours, day?: Stretch): Hours | undefined {
  const [all = '', side, time = ''] = phrase.take(BESIDE, /before|after /i) ?? [];
  const at = takeClock(new Phrase(time, phrase.now, phrase.looksBack), part, day);
  if (!at) return undefined;
  if (side === 'after' && phrase.looksBack && !part && !day) {
    phrase.bound = 'since';
    return at;
  }
  const ends =
    side === 'after'
      ? { to: part && part.to > at.from ? part.to : 24 * Math.ceil((at.from + 1) / 24), endMinute: 0 }
      : { from: part && part.from < at.from ? part.from : 0, minute: 0, to: at.from || 24, endMinute: at.minute };
  return { ...at, ...ends, grain: 'part', name: all, alone: [all, `yesterday ${all}`, `tomorrow ${all}`] };
}

function onDay(day: DateTime, { from, to, minute, endMinute = minute, grain }: Hours, label: string): Stretch {
  return { from: hourOn(day, from, minute), to: hourOn(day, to, endMinute), label, grain };
}

/** With no day named: the one under way, or else the nearest in the direction that the question looks. */
function onNearestDay({ now, looksBack }: Phrase, hours: Hours): Stretch {
  const on = (days: number, label: string) => onDay(now.plus({ days }), hours, label);
  const [today, yesterday, tomorrow] = [on(0, hours.alone[0]), on(-1, hours.alone[1]), on(1, hours.alone[2])];
  if (hours.past) return yesterday;
  if (looksBack) return today.from <= now ? today : yesterday;
  if (yesterday.to > now) return { ...yesterday, label: today.label };
  return today.to > now ? today : tomorrow;
}

function calendar(phrase: Phrase, { morningHour = 6, workHour = 9 }: SpanOptions): Stretch | undefined {
  const days = takeDays(phrase);
  if (phrase.looksBack && phrase.take(AT_WORK)) {
    const work: Hours = { from: workHour, to: 24, grain: 'part', name: '', alone: ['', '', ''] };
    const { from, to } = days ? onDay(days.from, work, '') : { ...onNearestDay(phrase, work), to: phrase.now };
    phrase.bound = undefined;
    return {
      from,
      to,
      label: `since ${clockTime(from.toMillis(), from.zoneName ?? 'UTC')}${days ? ` ${days.label}` : ''}`,
      grain: 'part',
    };
  }
  if (days && days.grain !== 'day') return days;
  const part = takePart(phrase, morningHour);
  const hours =
    takeHourRange(phrase, part, days) ?? takeBeforeOrAfter(phrase, part, days) ?? takeClock(phrase, part, days) ?? part;
  if (!hours) return days;
  if (!days) return onNearestDay(phrase, hours);
  const named = ['today', 'yesterday', 'tomorrow'].indexOf(days.label);
  return onDay(days.from, hours, hours.alone[named] ?? `${days.label} ${hours.name}`);
}

/** The stretch of local time that a question names, if it names one. */
export function findSpan(text: string, options: SpanOptions): Span | undefined {
  const { now, zone, lean } = options;
  const phrase = new Phrase(collapseSpace(text), localTime(now, zone), lean === 'past');
  const stretch = rolling(phrase) ?? distant(phrase) ?? calendar(phrase, options);
  if (!stretch?.from.isValid || !stretch.to.isValid) return undefined;
  const [from, to] = [stretch.from.toMillis(), stretch.to.toMillis()];
  const rest = collapseSpace(phrase.rest).replace(/ (?=[?.,!])/g, '');
  const bounded = `${phrase.bound} ${stretch.label.replace(/^(on|in|at) /, '')}`;
  if (phrase.bound === 'since' && from <= now) return { from, to: now + 1, label: bounded, grain: 'range', rest };
  if (phrase.bound === 'until' && to > now) {
    return { from: now, to: stretch.grain === 'hour' && from > now ? from : to, label: bounded, grain: 'range', rest };
  }
  // What happens in this very millisecond is inside a span that ends now.
  return { from, to: to === now ? now + 1 : to, label: stretch.label, grain: stretch.grain, rest };
}
