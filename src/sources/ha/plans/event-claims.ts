import { respelt } from '../../../language/plans/matching.ts';
import type { PlanReading } from '../../../language/plans/read.ts';
import { DAY } from '../../../platform/clock.ts';
import { clockTime } from '../../../platform/text/phrasing.ts';
import { claimsOfEvent, isOfState, wholeDays } from './claims.ts';
import { agreed, allOf, anyOf, holdsOf } from './event-tests.ts';
import { inFull, MOST_ALSO } from './events.ts';
import { has } from './fit.ts';
import { type CalendarEvent, overlaps } from './model.ts';
import { about, titled } from './scope.ts';
import { daysBetween, listed, type Said, type WordingContext } from './wording.ts';

const kindOf = (reading: PlanReading) => (['meeting', 'appointment'] as const).find((cue) => has(reading, cue));

/** The events that the question's subject could be, on any day. */
function subjectsOf(reading: PlanReading, all: CalendarEvent[]): CalendarEvent[] {
  const { topic, joint } = reading;
  const titles = all.map(({ title }) => title);
  if (topic.length > 0) return about(all, respelt(topic, titles), joint);
  const kind = kindOf(reading);
  return kind && reading.isDefinite ? titled(all, [kind]).filter(({ allDay }) => !allDay) : [];
}

/** With no day given: today's, or else the nearest, with any of that week that differ from it in name or hour. */
function nearest(events: CalendarEvent[], reading: PlanReading, { now, zone }: WordingContext): CalendarEvent[] {
  const today = events.filter(
    ({ start, end }) => daysBetween(start, now, zone) >= 0 && daysBetween(now, end - 1, zone) >= 0,
  );
  if (today.length > 0) return today;
  const [past, ahead] = [events.filter(({ end }) => end <= now).slice(-1), events.filter(({ end }) => end > now)];
  if (isOfState(reading)) return [...past, ...ahead.slice(0, 1)];
  if (reading.isPast) return past;
  const week = ahead.filter(({ start }) => start < (ahead[0]?.start ?? 0) + 7 * DAY);
  const keys = week.map(({ title, start }) => title + clockTime(start, zone));
  return week.filter((_, at) => keys.indexOf(keys[at] as string) === at);
}

/** The events that keep one from being the first or last of its day, or the next. */
function rivalsOf(event: CalendarEvent, all: CalendarEvent[], reading: PlanReading, context: WordingContext) {
  const { now, zone } = context;
  const range = reading.spans.find(({ grain }) => grain !== 'hour');
  const isPeer = (each: CalendarEvent) =>
    has(reading, 'next')
      ? each.start > now
      : range
        ? overlaps(each, range)
        : daysBetween(each.start, event.start, zone) === 0;
  const isBeyond = ({ start }: CalendarEvent) => (has(reading, 'last') ? start > event.start : start < event.start);
  return all.filter((each) => !each.allDay && isBeyond(each) && isPeer(each));
}

function meantOf(reading: PlanReading, all: CalendarEvent[], context: WordingContext) {
  const subjects = subjectsOf(reading, all);
  const days = reading.lacksDay && reading.topic.length > 0 ? [] : wholeDays(reading.spans, context);
  const isOnDays = (event: CalendarEvent) => days.some((day) => overlaps(event, day));
  if (has(reading, 'first', 'last', 'next') && !reading.asksOrder) {
    const pick = (events: CalendarEvent[]) =>
      has(reading, 'next')
        ? events.find(({ start }) => start > context.now)
        : events.filter(isOnDays).at(has(reading, 'first') ? 0 : -1);
    // "The last lesson" may be the last of all, and not of its day.
    if (reading.topic.length > 0) return { events: has(reading, 'next') ? [pick(subjects) ?? []].flat() : [] };
    // Any event may be a meeting, whatever its title.
    const timed = reading.isDefinite ? all.filter(({ allDay }) => !allDay) : [];
    return { events: [...new Set([subjects, timed].flatMap((events) => pick(events) ?? []))] };
  }
  const onDays = subjects.filter(isOnDays);
  if (onDays.length > 0) return { events: onDays, isAny: !isOfState(reading) };
  return { events: days.length > 0 && reading.topic.length === 0 ? [] : nearest(subjects, reading, context) };
}

/** Answers "does the party end at 9" or "is it at home", unless no one event is meant. */
export function sayClaim(reading: PlanReading, all: CalendarEvent[], context: WordingContext): Said | undefined {
  if (!claimsOfEvent(reading) || reading.side || has(reading, 'every', 'amount', 'away')) return undefined;
  // "Is Sam at home" is not settled by one of Sam's events.
  if (has(reading, 'home') && !reading.isDefinite) return undefined;
  const { events, isAny } = meantOf(reading, all, context);
  const rivals = (event: CalendarEvent) => (reading.asksOrder ? rivalsOf(event, all, reading, context) : []);
  // A title seldom says whether it is a meeting, so a rival may not be one.
  const isOfKind = Boolean(kindOf(reading)) && !has(reading, 'event');
  const isInOrder = (event: CalendarEvent) =>
    reading.asksOrder && (event.allDay || (has(reading, 'next') && event.start <= context.now))
      ? undefined
      : rivals(event).length === 0 || (isOfKind && undefined);
  const truths = events.map((event) => allOf([holdsOf(event, reading, context), isInOrder(event)]));
  const truth = isAny ? anyOf(truths) : agreed(truths);
  const event = events[truth ? truths.indexOf(true) : 0];
  if (!event) return undefined;
  const others = [...new Set([...rivals(event), ...(truth ? [] : events.slice(1))])].slice(0, MOST_ALSO);
  return {
    verdict: truth === undefined ? undefined : truth ? 'YES' : 'NO',
    sentences: [
      ...inFull(
        event,
        { ...reading, form: has(reading, 'home') ? 'where' : reading.length ? 'length' : 'when' },
        context,
      ),
      ...(others.length > 0 ? [`There is also ${listed(others, context)}.`] : []),
    ],
    entries: [event, ...others],
    found: true,
    needsAll: !truth || has(reading, 'first', 'last', 'next'),
  };
}
