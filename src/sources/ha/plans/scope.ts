import { mentions, mentionsAll, stemsOf } from '../../../language/plans/matching.ts';
import type { PlanReading } from '../../../language/plans/read.ts';
import { DAY } from '../../../platform/clock.ts';
import { localTime } from '../../../platform/text/phrasing.ts';
import { claimsOfEvent, isOfState, wholeDays } from './claims.ts';
import { has } from './fit.ts';
import type { CalendarEvent, Interval } from './model.ts';
import { YEAR_MS } from './model.ts';
import { spansInWords, type WordingContext } from './wording.ts';

export const looksBack = (reading: PlanReading) =>
  reading.isPast || (has(reading, 'last') && reading.spans.length === 0 && reading.topic.length > 0 && !reading.isOurs);

/** The time that is asked about: the one named, or else what such a question usually means. */
export function scopeOf(reading: PlanReading, context: WordingContext): { spans: Interval[]; when: string } {
  const { now, zone } = context;
  const { spans, topic, form } = reading;
  const isAhead = !reading.isPast && has(reading, 'open', 'next');
  if (spans.length > 0)
    return {
      spans: spans.map(({ from, to }) => ({ from: isAhead && to > now ? Math.max(from, now) : from, to })),
      when: spansInWords(spans, context),
    };
  const today = localTime(now, zone).startOf('day');
  const isOfDay = topic.length === 0 && (has(reading, 'first', 'away') || (has(reading, 'last') && !reading.isPast));
  if (topic.length === 0 && has(reading, 'allDay'))
    return { spans: [{ from: today.toMillis(), to: today.plus({ days: 1 }).toMillis() }], when: 'today' };
  if (
    has(reading, 'now') ||
    (form === 'whether' && topic.length === 0 && has(reading, 'free', 'busy') && !has(reading, 'open', 'gap'))
  )
    return { spans: [{ from: now, to: now + 1 }], when: 'now' };
  if (looksBack(reading)) return { spans: [{ from: now - YEAR_MS, to: now }], when: 'in the last year' };
  if (isOfDay || (topic.length === 0 && has(reading, 'open', 'free')))
    return {
      spans: [{ from: isOfDay ? today.toMillis() : now, to: today.plus({ days: 1 }).toMillis() }],
      when: isOfDay ? 'today' : 'for the rest of today',
    };
  if (topic.length > 0 || has(reading, 'next') || form === 'when' || form === 'wait')
    return { spans: [{ from: now, to: now + YEAR_MS }], when: 'in the next year' };
  return { spans: [{ from: now, to: today.plus({ days: 7 }).toMillis() }], when: 'in the next 7 days' };
}

/** What must be fetched. A topic that is not in the span is looked for ahead, to say when it is instead. */
export function windowOf(reading: PlanReading, context: WordingContext): Interval {
  const { spans } = scopeOf(reading, context);
  const isClaim = claimsOfEvent(reading);
  const back = isClaim && (reading.isPast || isOfState(reading)) ? YEAR_MS : DAY;
  const around = [...wholeDays(reading.spans, context), { from: context.now - back, to: context.now + YEAR_MS }];
  const all = reading.topic.length > 0 || isClaim ? [...spans, ...around] : spans;
  const [from, to] = [Math.min(...all.map((each) => each.from)), Math.max(...all.map((each) => each.to))];
  return { from: Math.max(from, to - 5 * YEAR_MS), to };
}

/** Recurring events share their words, so each is looked at once. */
function matching(
  events: CalendarEvent[],
  textsOf: (event: CalendarEvent) => Array<string | null>,
  test: (stems: Set<string>) => boolean,
) {
  const seen = new Map<string, boolean>();
  return events.filter((event) => {
    const texts = textsOf(event);
    const key = texts.join('\n');
    if (!seen.has(key)) seen.set(key, test(stemsOf(...texts)));
    return seen.get(key);
  });
}

export const titled = (events: CalendarEvent[], words: string[]) =>
  matching(
    events,
    ({ title }) => [title],
    (stems) => words.some((word) => mentions(stems, word)),
  );

/** The title counts first, so that "dentist" does not find a lunch that is "after the dentist". */
export function about(events: CalendarEvent[], topic: string[], joint?: string): CalendarEvent[] {
  const test = (stems: Set<string>) => mentionsAll(stems, topic);
  const ways: Array<() => CalendarEvent[]> = [
    () => matching(events, ({ title, holder }) => [title, holder.name], test),
    () =>
      matching(events, ({ title, holder, location, description }) => [title, holder.name, location, description], test),
    () =>
      joint === 'or'
        ? matching(
            events,
            ({ title }) => [title],
            (stems) => topic.some((word) => mentions(stems, word)),
          )
        : [],
  ];
  return ways.reduce<CalendarEvent[]>((found, way) => (found.length > 0 ? found : way()), []);
}
