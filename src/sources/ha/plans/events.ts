import { respelt } from '../../../language/plans/matching.ts';
import type { PlanReading } from '../../../language/plans/read.ts';
import { isOccasion, isSort } from '../../../language/plans/words.ts';
import { DAY, HOUR } from '../../../platform/clock.ts';
import { duration, localTime, plural } from '../../../platform/text/phrasing.ts';
import { has } from './fit.ts';
import { type Scope, sayAway, sayClashes, sayFree } from './free-time.ts';
import { type CalendarEvent, overlaps } from './model.ts';
import { about, looksBack, scopeOf, titled } from './scope.ts';
import {
  dayOf,
  daysBetween,
  lengthOf,
  noteOf,
  placeOf,
  type Said,
  some,
  timeOf,
  type WordingContext,
} from './wording.ts';

export const MOST_ALSO = 3;
/** An event this soon after a night may need preparing that night, as putting out the bins does. */
const MORNING_MS = 6 * HOUR;

function lines(
  events: CalendarEvent[],
  { reading: { spans, form }, context }: Scope,
  withDay = spans.length !== 1 || spans[0]?.grain !== 'day',
) {
  return some(
    events.map((each) => `${each.title} ${timeOf(each, context, withDay)}${form === 'where' ? placeOf(each) : ''}`),
  );
}

export function inFull(event: CalendarEvent, reading: PlanReading, context: WordingContext): string[] {
  const { form } = reading;
  const { title, start, end, allDay, location } = event;
  const { now, zone } = context;
  const note = noteOf(event);
  const isToEnd = has(reading, 'end', 'ended');
  const awaited = isToEnd ? end - Number(allDay) : start;
  const days = daysBetween(now, awaited, zone);
  const wait = days > 1 || allDay ? plural(days, 'day') : duration(awaited - now);
  const verb = end <= now && start < now ? 'was' : 'is';
  const lead =
    form === 'length'
      ? `${title} lasts ${lengthOf(event, zone)},`
      : form === 'wait' && awaited > now
        ? `${title} ${isToEnd ? 'ends' : 'is'} in ${wait},`
        : `${title} ${verb}${start <= now && now < end && !allDay ? ' on now,' : ''}`;
  return [
    `${lead} ${timeOf(event, context)}${placeOf(event)}.`,
    ...(form === 'where' && !location ? ['The calendar has no place for it.'] : []),
    ...(note ? [`Its note says "${note}"${/[.!?]$/.test(note) ? '' : '.'}`] : []),
  ];
}

/** `elsewhere` are the matching events outside the span, and `others` are all the events inside it. */
function sayNone(scope: Scope, noun: string, elsewhere: CalendarEvent[], others: CalendarEvent[]): Said {
  const { reading, when, context, spans } = scope;
  const { form, topic, written } = reading;
  const next = elsewhere.find(({ end }) => end > context.now);
  const similar = next ? [] : titled(others, topic).slice(0, MOST_ALSO);
  const offered = similar.length > 0 ? similar : reading.spans.length > 0 && !next ? others : [];
  // A word that no event has may be one that we failed to understand.
  const isUnread =
    topic.length > 0 &&
    offered.length > 0 &&
    (similar.length > 0 || !(topic.some(isOccasion) || has(reading, 'meeting', 'appointment')));
  const isEve =
    next &&
    reading.spans[0]?.grain === 'part' &&
    has(reading, 'need') &&
    spans.some(({ to }) => next.start < to + MORNING_MS);
  const isSure =
    !isUnread &&
    !isEve &&
    !(offered.length > 0 && topic.every(isSort) && topic.length > 0) &&
    !reading.side &&
    !has(reading, 'free', 'busy');
  const what = topic.length > 0 ? `nothing called "${written}"` : others.length > 0 ? `no ${noun}s` : 'nothing';
  const isCount = isSure && (form === 'count' || form === 'countDays');
  return {
    verdict:
      form !== 'whether'
        ? undefined
        : isUnread
          ? 'UNKNOWN'
          : isSure
            ? has(reading, 'empty')
              ? 'YES'
              : 'NO'
            : undefined,
    sentences: [
      isCount
        ? `There are 0 ${noun}s ${topic.length > 0 ? `called "${written}" ` : ''}${when}.`
        : `The calendar has ${what} ${when}.`,
      ...(next ? [`The next is ${lines([next], scope, true)}.`] : []),
      ...(offered.length > 0 ? [`It does have ${lines(offered, scope)}.`] : []),
    ],
    entries: next ? [next] : offered,
    found: false,
    needsAll: true,
    unread: isUnread ? topic.filter((word) => titled(similar, [word]).length === 0) : [],
  };
}

/** The next, first or last event, in full. */
function sayOne(scope: Scope): Pick<Said, 'sentences' | 'entries'> {
  const { reading, events, context } = scope;
  const { form, topic, spans } = reading;
  const timed =
    topic.length === 0 && events.some(({ allDay }) => !allDay) ? events.filter(({ allDay }) => !allDay) : events;
  const isAhead = ({ start, allDay, end }: CalendarEvent) => start > context.now || (allDay && end - start < 2 * DAY);
  const isAwaited = has(reading, 'next') || (form === 'wait' && !has(reading, 'end', 'ended'));
  const ordered = isAwaited && timed.some(isAhead) ? timed.filter(isAhead) : timed;
  const isLast =
    spans.length > 0 ? has(reading, 'last') : looksBack(reading) || (has(reading, 'last') && topic.length === 0);
  const [one, ...rest] = (isLast ? ordered.toReversed() : ordered) as [CalendarEvent, ...CalendarEvent[]];
  // One of another name may be meant: "Mum's birthday" and "Sam's birthday".
  const unlike = rest.filter(
    ({ title }, at) => title !== one.title && rest.findIndex((each) => each.title === title) === at,
  );
  const skipped = events.filter((each) => !isLast && each.start <= one.start && !ordered.includes(each));
  const also = (topic.length > 0 && !has(reading, 'next', 'first', 'last') ? unlike : skipped).slice(0, MOST_ALSO);
  return {
    entries: [one, ...also],
    sentences: [
      ...inFull(one, reading, context),
      ...(also.length > 0 ? [`There is also ${lines(also, scope, true)}.`] : []),
    ],
  };
}

/** A timed event counts for the day that it starts on, and an all-day one for each of its days. */
function daysWith({ events, spans, context: { zone } }: Scope): number {
  const days = events.flatMap(({ start, end, allDay }) =>
    Array.from({ length: allDay ? Math.min(366, daysBetween(start, end, zone)) : 1 }, (_, days) =>
      localTime(start, zone).startOf('day').plus({ days }),
    )
      .filter(
        (day) =>
          !allDay || spans.some((span) => overlaps({ start: day.toMillis(), end: day.endOf('day').toMillis() }, span)),
      )
      .map((day) => day.toMillis()),
  );
  return new Set(days).size;
}

/** Few meetings have "meeting" in their title, so other timed events are mentioned too. */
function ofKind(scope: Scope, kind: string): { events: CalendarEvent[]; noun: string; after: string[] } {
  const { reading, when } = scope;
  const timed = scope.events.filter(({ allDay }) => !allDay);
  const called = titled(timed, [kind]);
  const [first] = called;
  if (!first && timed.length > 0)
    return { events: timed, noun: 'event', after: [`No ${kind} is named as such ${when}.`] };
  const isNext = has(reading, 'next', 'first') || (reading.spans.length === 0 && /^(?:when|wait)$/.test(reading.form));
  const others = timed.filter(
    (each) => !called.includes(each) && !looksBack(reading) && (!isNext || each.start < (first?.start ?? 0)),
  );
  const after = isNext
    ? `Before that there is ${lines(others.slice(0, MOST_ALSO), scope)}.`
    : `There is also ${lines(others, scope)}.`;
  return { events: called, noun: kind, after: others.length > 0 ? [after] : [] };
}

/** "After the dentist" is the rest of that day. */
function besides(anchor: CalendarEvent, reading: PlanReading, { zone, now }: WordingContext): PlanReading {
  const day = localTime(reading.side === 'after' ? anchor.end : anchor.start, zone).startOf('day');
  const [from, to] =
    reading.side === 'after' ? [anchor.end, day.plus({ days: 1 }).toMillis()] : [day.toMillis(), anchor.start];
  const label = `${dayOf(from, { zone, now })} ${reading.side} ${anchor.title}`;
  return { ...reading, side: undefined, topic: [], spans: [{ from, to, label, grain: 'part', rest: '' }] };
}

/** Answers a question from the events of `windowOf`, in order of their start. */
export function sayEvents(given: PlanReading, all: CalendarEvent[], context: WordingContext): Said {
  const reading = {
    ...given,
    topic: respelt(
      given.topic,
      all.map(({ title }) => title),
    ),
  };
  const { form, topic } = reading;
  const { spans, when } = scopeOf(reading, context);
  // "Tonight" runs past midnight, but takes in none of tomorrow's all-day events.
  const isPart = reading.spans.some(({ grain }) => grain === 'part' || grain === 'hour');
  const isIn = (event: CalendarEvent) =>
    spans.some((span) => overlaps(event, span) && !(isPart && event.allDay && event.start > span.from));
  const inSpan = all.filter(isIn);
  const named = new Set(topic.length > 0 ? about(all, topic, reading.joint) : inSpan);
  let scope: Scope = { reading, events: inSpan.filter((each) => named.has(each)), spans, when, context };
  const [anchor] = scope.events;
  if (reading.side && anchor)
    return sayEvents(
      besides(anchor, reading, context),
      all.filter((each) => each !== anchor && !each.allDay),
      context,
    );
  if (has(reading, 'clash') && !reading.side) return sayClashes({ ...scope, events: inSpan });
  if (has(reading, 'free') || (has(reading, 'busy') && form === 'whether')) {
    // In "am I free for lunch" the topic is the purpose, and in "is Sam free" it is whose events count.
    if (topic.length === 0 || (anchor && !reading.isOurs)) return sayFree(scope);
    if (reading.isOurs && reading.spans.length > 0 && !reading.side)
      return { ...sayFree({ ...scope, events: inSpan }), verdict: undefined };
  }
  if (has(reading, 'away') && (topic.length === 0 || anchor)) return sayAway(scope);

  const kind = topic.length === 0 ? (['meeting', 'appointment'] as const).find((cue) => has(reading, cue)) : undefined;
  const { events, noun, after } = kind
    ? ofKind(scope, kind)
    : has(reading, 'allDayEvent')
      ? { events: scope.events.filter(({ allDay }) => allDay), noun: 'all-day event', after: [] }
      : { events: scope.events, noun: 'event', after: [] };
  scope = { ...scope, events };
  if (events.length === 0)
    return sayNone(
      scope,
      noun,
      [...named].filter((each) => !isIn(each)),
      inSpan,
    );
  // "Is it on Monday or Tuesday" wants the day, and no Yes.
  const isChoice = topic.length > 0 && reading.joint === 'or' && reading.spans.length > 1;
  const times = new Set(reading.spans.map(({ label }) => label));
  const isPartly =
    topic.length > 0 && times.size > 1 && !spans.every((span) => events.some((each) => overlaps(each, span)));
  // "Any more meetings" may not count the one that is under way.
  const isUnderWay =
    has(reading, 'open') && !reading.isPast && events.every(({ start, allDay }) => !allDay && start <= context.now);
  const isSure = noun === (kind ?? noun) && !isChoice && !isPartly && !isUnderWay;
  const verdict = form === 'whether' && isSure ? (has(reading, 'empty') ? 'NO' : 'YES') : undefined;
  const said = { verdict, entries: events, found: true } as const;
  if (form === 'countDays')
    return {
      ...said,
      sentences: [`On ${plural(daysWith(scope), 'day')} ${when}: ${lines(events, scope)}.`],
      needsAll: true,
    };
  const wantsOne =
    has(reading, 'next', 'first', 'last') ||
    (reading.spans.length === 0 &&
      form !== 'often' &&
      form !== 'whichDays' &&
      (topic.length > 0 || form === 'when' || form === 'wait')) ||
    (events.length === 1 && (topic.length > 0 || !/^(?:what|how|bare)$/.test(form)));
  if (wantsOne && form !== 'count') {
    const { sentences, entries } = sayOne(scope);
    return { ...said, entries, sentences: [...sentences, ...after], needsAll: has(reading, 'next', 'first', 'last') };
  }
  const verb = (reading.isPast ? ['was', 'were'] : ['is', 'are'])[Number(events.length > 1)];
  return {
    ...said,
    sentences: [`There ${verb} ${plural(events.length, noun)} ${when}: ${lines(events, scope)}.`, ...after],
    needsAll: form !== 'whether',
  };
}
