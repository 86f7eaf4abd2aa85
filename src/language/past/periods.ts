import { MINUTE } from '../../platform/clock.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';
import { clockTime, localTime } from '../../platform/text/phrasing.ts';
import { withBothMonths } from '../../platform/time/days.ts';
import { findSpan, type Span, type SpanOptions } from '../../platform/time/spans.ts';
import { TIME_IDIOMS } from '../words/past.ts';
import { patternOf } from '../words/table.ts';

export type Day = Omit<SpanOptions, 'lean'>;

export interface NamedPeriod extends Omit<Span, 'grain'> {
  /** The minute that "at 8 am" names. The period itself is the hour around it. */
  instant?: Omit<Span, 'grain' | 'rest'>;
  /** The minute at which "by 8 am" or "before 8 am" runs out. */
  deadline?: NamedPeriod['instant'];
  /** It covers more than was asked about: "on Monday or Wednesday" takes in Tuesday. */
  loose?: boolean;
}

const LEEWAY_MS = 30 * MINUTE;
const BEDTIME_HOUR = 23;
const MOST_JOINS = 4;
const CLOCK_BOUND =
  /\b(before|after|until|by(?= (?:noon|mid|\d\d?(?::| ?[ap]\.?m|\W*$)))) (noon|midday|midnight|\w+ o'?clock|\d\d?(?::\d\d)?(?: ?[ap]\.?m\b\.?)?|[a-z]+ [ap]m\b|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?!\w| (?:min|hour|day))/;
const DAY_BOUND = /\b(?<!\bday )(before|after|until|by)\b/;
const JOIN = / (and|or|to|until|till|through) /g;
const WEEK = /\b(?:(?:in|for|of|during|over|from) )?(?<!\bthe )(this|last) week(?:'s)?\b/;
const TIMES = Object.entries(TIME_IDIOMS).map(([plainer, list]) => [patternOf(list), plainer] as const);
const BARE_HOUR = new RegExp(
  `\\b(?:at|around|about|at about|at around) (${NUMBER})(?= (?:this|last|yesterday|today|on|in the)\\b|\\W*$)`,
);
/** "Was it shut by 11 last night", but not "was it warmer by 2 yesterday". */
const BARE_DEADLINE =
  /(?<=^w(?:as|ere) .{1,80}(?<!er|down|(?<!back )up) by )(?:1[0-2]|[1-9])(?= (?:last night|this |yesterday|today))/;
const BARE_BOUND =
  /(?<=\b(?:from|since) |\bfrom .{1,40} (?:to|until|till) )(?:1[0-2]|[1-9])(?= (?:last night|this (?:mor|aft|eve)))/g;
/** The "on" of "was the light on yesterday" and the "at" of "at work" are not part of a time. */
const NO_TIME =
  /\bon (?=between |yesterday|today|tonight|overnight|last |this |while |the day before|(?:\w+ ){2,4}ago)|\bin (?=yesterday|today|overnight|last night|this (?:mor|aft|eve))|(?<!\b(?:i|we) (?:was |were |have been )?)\bat (?=work|the office)/g;
const ALL_DAY = /\b(?:all|the whole|the entire) day(?: long)?\b/;
const APART = '¦';
const SPOKEN_CLOCK = new RegExp(`\\b(half|(?:a )?quarter) (past|to) (${NUMBER})\\b`);

const bare = ({ label }: Pick<Span, 'label'>) => label.replace(/^(?:on|in|at) /, '');

function inDigits(_: string, part: string, side: string, hour: string): string {
  if (side === 'to') return `${parseNumber(hour) - 1 || 12}:45`;
  return `${parseNumber(hour)}:${part === 'half' ? 30 : 15}`;
}

const minuteAt = (from: number, label: string) => ({ from, to: from + MINUTE, label });

/** "After 10 pm" runs to the end of the day or night named, or else to now. */
function besideClock(text: string, options: SpanOptions): NamedPeriod | undefined {
  const [phrase = '', side, time = ''] = CLOCK_BOUND.exec(text) ?? [];
  const hour = /^(?!noon|mid)(?:\d+|[a-z]+)$/.test(time) ? `${time} oclock` : time;
  const point = side ? findSpan(text.replace(phrase, `at ${hour}`), options) : undefined;
  if (point?.grain !== 'hour') return undefined;
  const around = findSpan(text.replace(phrase, ''), options);
  const { rest } = point;
  const label = [side, clockTime(point.from, options.zone), around?.label].filter(Boolean).join(' ');
  if (side === 'after') return { from: point.from, to: around?.to ?? options.now + 1, label, rest };
  // "Before midnight yesterday" is the midnight that ended it.
  const to = around && point.from <= around.from ? around.to : point.from;
  const dayStart = localTime(to - 1, options.zone).startOf('day');
  const deadline = side === 'until' ? undefined : minuteAt(to, label.replace(/^\w+/, 'at'));
  return { from: around?.from ?? dayStart.toMillis(), to, label, rest, deadline };
}

/** "Before Tuesday", "after last night". */
function besideDay(text: string, options: SpanOptions): NamedPeriod | undefined {
  const [side] = DAY_BOUND.exec(text) ?? [];
  // The word is tried as "since", which matches only if a time follows it directly.
  const since = side ? findSpan(text.replace(DAY_BOUND, 'since'), options) : undefined;
  const named =
    since?.label.startsWith('since') && !/\bsince\b/.test(since.rest) && findSpan(text.replace(DAY_BOUND, ''), options);
  if (!named) return undefined;
  const said = { label: `${side} ${bare(named)}`, rest: named.rest };
  if (side === 'after') return { ...said, from: named.to, to: options.now + 1 };
  const deadline =
    side === 'by' && named.to <= options.now ? minuteAt(named.to - MINUTE, `at the end of ${bare(named)}`) : undefined;
  return { ...said, from: 0, to: side === 'before' ? named.from : named.to, deadline };
}

/** "From Monday to Wednesday", "yesterday or today". */
function betweenTwo(text: string, options: SpanOptions): NamedPeriod | undefined {
  for (const { 0: join, 1: word, index } of [...text.matchAll(JOIN)].slice(0, MOST_JOINS)) {
    const left = text.slice(0, index);
    const last = findSpan(text.slice(index + join.length), options);
    const isRange = /\bbetween\b/.test(left) || !/and|or/.test(word ?? '');
    const opening = left.replace(/\b(?:between|since)\b/, 'from');
    let first = last && findSpan(opening, options);
    // Asked on a Wednesday, "from Monday to Friday" began on the Monday before that Friday.
    if (first && last && isRange && first.from > last.from) first = findSpan(opening, { ...options, now: last.from });
    if (!first || !last) continue;
    const endOf = (span: Span) => (isRange && span.grain === 'hour' ? span.from : span.to);
    const [early, late] = first.from <= last.from ? [first, last] : [last, first];
    return {
      from: early.from,
      to: Math.max(endOf(early), endOf(late)),
      label: `from ${bare(early)} to ${bare(late)}`,
      rest: `${first.rest} ${last.rest}`,
      loose: !isRange && (word === 'and' || early.to < late.from),
    };
  }
  return undefined;
}

/** "Did it open at 8" means around 8, not that exact minute or the hour after it. */
function aroundPoint({ from, label, rest }: Span): NamedPeriod {
  const about = label.includes('at ') ? label.replace(/\bat /, 'around ') : `about ${label}`;
  return {
    from: from - LEEWAY_MS,
    to: from + LEEWAY_MS,
    label: about,
    rest,
    instant: minuteAt(from, label),
  };
}

/** Uses calendar weeks, as energy totals do, so that "this week" does not overlap "last week". */
function calendarWeek(text: string, { now, zone }: SpanOptions): NamedPeriod | undefined {
  const [phrase, which] = WEEK.exec(text) ?? [];
  if (!phrase) return undefined;
  const monday = localTime(now, zone).startOf('week');
  const from = which === 'this' ? monday : monday.minus({ weeks: 1 });
  const days =
    which === 'this' ? 'since Monday' : `${from.toFormat('d MMMM')} to ${monday.minus(1).toFormat('d MMMM')}`;
  const to = from.plus({ weeks: 1 }).toMillis();
  return { from: from.toMillis(), to, label: `${which} week (${days})`, rest: text.replace(phrase, ' ') };
}

function periodIn(text: string, options: SpanOptions, weeksRoll: boolean): NamedPeriod | undefined {
  const span = findSpan(text, options);
  if (span?.label.includes('between')) return span;
  const bounded = betweenTwo(text, options) ?? besideClock(text, options) ?? besideDay(text, options);
  if (bounded && bounded.from <= bounded.to) return bounded;
  const week = !weeksRoll && span?.label === 'in the last 7 days' && calendarWeek(text, options);
  if (span) return week || (span.grain === 'hour' ? aroundPoint(span) : span);
  return findSpan(text.replace(/(?<=^(?:did|has|have) .{1,80})\bjust\b/, 'in the last 30 minutes'), options);
}

/** The past period that a lower-case question names. With `weeksRoll`, a week is the last seven days. */
export function findPeriod(question: string, day: Day, weeksRoll = false): NamedPeriod | undefined {
  const text = TIMES.reduce((said, [pattern, plainer]) => said.replace(pattern, plainer), withBothMonths(question))
    .replace(SPOKEN_CLOCK, inDigits)
    .replace(BARE_HOUR, 'at $1 oclock')
    .replace(BARE_DEADLINE, '$&:00')
    .replace(BARE_BOUND, '$& oclock')
    .replace(NO_TIME, (words) => words.replace(' ', ` ${APART} `));
  const options = { ...day, lean: 'past' } as const;
  const period =
    periodIn(text.replace(ALL_DAY, ' '), options, weeksRoll) ??
    (ALL_DAY.test(text) ? periodIn(text.replace(ALL_DAY, 'today'), options, weeksRoll) : undefined);
  return period && { ...period, rest: period.rest.replaceAll(APART, ' ') };
}

/** "All night" and "left on last night" leave out the evening, when people still come and go. */
export function afterBedtime(night: NamedPeriod, zone: string): NamedPeriod {
  const from = localTime(night.from, zone).set({ hour: BEDTIME_HOUR }).toMillis();
  if (
    !/^(?!since|from|before|after).*night$/.test(night.label) ||
    night.instant ||
    from <= night.from ||
    from >= night.to
  )
    return night;
  return { ...night, from, label: `${night.label} (${clockTime(from, zone)} to ${clockTime(night.to, zone)})` };
}

/** "The night before" another time: the same hours, a day or a week or a month earlier. */
export function periodBefore({ from, to }: NamedPeriod, unit: string, zone: string): NamedPeriod {
  const step = { [/^(?:week|month|year)$/.test(unit) ? unit : unit === 'weekend' ? 'week' : 'day']: 1 };
  const [start = 0, end = 0] = [from, to].map((at) => localTime(at, zone).minus(step).toMillis());
  return { from: start, to: end, label: `the ${unit} before`, rest: '' };
}
