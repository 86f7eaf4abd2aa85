import type { PlanReading } from '../../../language/plans/read.ts';
import { clockTime, localTime, plural } from '../../../platform/text/phrasing.ts';
import { isDeadline } from './claims.ts';
import { has } from './fit.ts';
import { type CalendarEvent, type Interval, isAway, overlaps } from './model.ts';
import { dayOf, listed, placeOf, type Said, some, timeOf, type WordingContext } from './wording.ts';

/** The hours in which free time is looked for, when a whole day is asked about. */
const [DAY_STARTS, DAY_ENDS] = [8, 22];
const MOST_DAYS = 31;
/** With less than this share of it booked, a day is not full. */
const LEAST_FULL = 1 / 3;

export interface Scope {
  reading: PlanReading;
  events: CalendarEvent[];
  spans: Interval[];
  /** The spans in words. */
  when: string;
  context: WordingContext;
}

function daysIn(spans: Interval[], { zone }: WordingContext): Interval[] {
  const days: Interval[] = [];
  for (const { from, to } of spans)
    for (let day = localTime(from, zone).startOf('day'); day.toMillis() < to; day = day.plus({ days: 1 }))
      days.push({
        from: Math.max(from, day.set({ hour: DAY_STARTS }).toMillis()),
        to: Math.min(to, day.set({ hour: DAY_ENDS }).toMillis()),
      });
  return days.filter(({ from, to }) => from < to);
}

function gapsIn(day: Interval, events: CalendarEvent[]): Interval[] {
  const gaps: Interval[] = [];
  let { from } = day;
  for (const { start, end } of [...events.filter((each) => overlaps(each, day)), { start: day.to, end: day.to }]) {
    if (start > from) gaps.push({ from, to: start });
    from = Math.max(from, end);
  }
  return gaps;
}

/** "When am I free": the gaps of one day, or the days with nothing booked. */
function freeTimes({ events, spans, when, context }: Scope): string {
  const timed = events.filter(({ allDay }) => !allDay);
  const days = daysIn(spans, context)
    .filter(({ to }) => to > context.now)
    .slice(0, MOST_DAYS);
  const [first] = days;
  const gaps = (first ? gapsIn({ ...first, from: Math.max(first.from, context.now) }, timed) : []).map(
    ({ from, to }) => `from ${clockTime(from, context.zone)} to ${clockTime(to, context.zone)}`,
  );
  if (days.length <= 1)
    return gaps.length > 0 ? `The free times ${when} are ${some(gaps)}.` : `There is no free time ${when}.`;
  const clear = days.filter((day) => !timed.some((each) => overlaps(each, day)));
  const names = clear.map(({ from }) => dayOf(from, context).replace(/^on /, ''));
  const whole =
    clear.length > 0
      ? `Nothing is booked at a set time on ${plural(clear.length, 'day')} ${when}: ${some(names)}.`
      : `Every day ${when} has something booked.`;
  return first && gaps.length > 0 && !clear.includes(first)
    ? `${whole} The first free time is ${dayOf(first.from, context)} ${gaps[0]}.`
    : whole;
}

/** "Am I busy all afternoon". Undefined if much of it is booked, but not all. */
function isFull({ events, spans, context }: Scope): boolean | undefined {
  if (events.some(({ allDay }) => allDay)) return undefined;
  const total = (some: Interval[]) => some.reduce((sum, { from, to }) => sum + to - from, 0);
  const days = daysIn(spans, context).slice(0, MOST_DAYS);
  const booked = 1 - total(days.flatMap((day) => gapsIn(day, events))) / total(days);
  return booked < LEAST_FULL ? false : booked === 1 || undefined;
}

/** An all-day event may be a birthday or a week abroad, so it makes the answer neither Yes nor No. */
export function sayFree(scope: Scope): Said {
  const { reading, events, when, context } = scope;
  const [span] = reading.spans;
  const isPoint = span?.grain === 'hour' && reading.spans.length === 1;
  const timed = events.filter(({ allDay, start }) => !allDay && (!isPoint || start <= span.from));
  const allDay = events.filter((each) => each.allDay);
  const soon = events.filter((each) => !each.allDay && !timed.includes(each));
  const asksTimes =
    has(reading, 'gap') || reading.length
      ? !isPoint
      : reading.form !== 'whether' && reading.form !== 'bare' && has(reading, 'free');
  const asksFull = has(reading, 'busy') && (reading.isThroughout || has(reading, 'full', 'allDay', 'every'));
  // "Free by 4" is not "free until 4".
  const isBy = reading.spans.some(isDeadline) && !reading.isThroughout;
  const isUntested =
    isBy || reading.form !== 'whether' || has(reading, 'amount', 'vague') || (asksFull && reading.topic.length > 0);
  const answer = (isBusy: boolean | undefined) =>
    isUntested || isBusy === undefined ? undefined : isBusy === has(reading, 'busy') ? 'YES' : 'NO';
  const rest = [
    ...(soon.length > 0 ? [`Soon after comes ${listed(soon, context)}.`] : []),
    ...(allDay.length > 0
      ? [`The calendar ${timed.length > 0 ? 'also has' : 'does have'} ${listed(allDay, context)}.`]
      : []),
  ];
  const said = { entries: events, found: true };
  if (asksTimes) return { ...said, sentences: [freeTimes(scope), ...rest], needsAll: true };
  if (timed.length > 0)
    return {
      ...said,
      verdict: answer(!asksFull || isFull(scope)),
      sentences: [`The calendar has ${listed(timed, context)}.`, ...rest],
      needsAll: asksFull,
    };
  const lead = allDay.length > 0 ? `Nothing is booked at a set time ${when}.` : `Nothing is on the calendar ${when}.`;
  return {
    ...said,
    verdict: allDay.length > 0 ? undefined : answer(false),
    sentences: [lead, ...rest],
    needsAll: true,
  };
}

export function sayClashes({ reading, events, when, context }: Scope): Said {
  const timed = events.filter(({ allDay }) => !allDay);
  const clashing = timed.filter((one) =>
    timed.some((other) => other !== one && one.start < other.end && other.start < one.end),
  );
  const any = clashing.length > 0;
  return {
    verdict: reading.form === 'whether' ? (any ? 'YES' : 'NO') : undefined,
    sentences: [any ? `These overlap: ${listed(clashing, context)}.` : `No events overlap ${when}.`],
    entries: clashing,
    found: true,
    needsAll: !any,
  };
}

/** Only an event's place tells whether it is away from home. */
export function sayAway({ reading, events, when, context }: Scope): Said {
  const away = events.filter(isAway);
  const unplaced = events.filter(({ location }) => !location);
  const sentences = [
    away.length > 0
      ? `The calendar has ${some(away.map((each) => `${each.title} ${timeOf(each, context)}${placeOf(each)}`))}.`
      : `Nothing on the calendar ${when} has a place away from home.`,
    ...(unplaced.length > 0 ? [`No place is given for ${listed(unplaced, context)}.`] : []),
  ];
  const verdict = away.length > 0 ? 'YES' : unplaced.some(({ allDay }) => !allDay) ? 'UNKNOWN' : 'NO';
  return {
    verdict: reading.form === 'whether' ? verdict : undefined,
    sentences,
    entries: events,
    found: true,
    needsAll: away.length === 0,
  };
}
