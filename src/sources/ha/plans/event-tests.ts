// Each test is true, false, or undefined if the calendar cannot settle it. One that was not asked is true.
import type { PlanReading } from '../../../language/plans/read.ts';
import { HOUR, MINUTE } from '../../../platform/clock.ts';
import { localTime } from '../../../platform/text/phrasing.ts';
import type { Span } from '../../../platform/time/spans.ts';
import { isDeadline, isOfState } from './claims.ts';
import { has } from './fit.ts';
import { type CalendarEvent, isAway, overlaps } from './model.ts';
import { daysBetween, type WordingContext } from './wording.ts';

export type Truth = boolean | undefined;

/** "At 3" is neither right nor wrong of 3:10. */
const NEAR_MS = 15 * MINUTE;
/** A longer event may fairly be said to take all day. */
const SHORT_MS = 4 * HOUR;

export const anyOf = (truths: Truth[]): Truth =>
  truths.includes(true) || (truths.includes(undefined) ? undefined : false);
export const allOf = (truths: Truth[]): Truth =>
  !truths.includes(false) && (truths.includes(undefined) ? undefined : true);
export const agreed = (truths: Truth[]): Truth => (new Set(truths).size === 1 ? truths[0] : undefined);

/** Supplies the day, and the half of it, that the question left out. */
function beside(span: Span, at: number, { lacksDay, lacksHalf }: PlanReading, { zone }: WordingContext): Span {
  const anchor = isDeadline(span) ? span.to - 1 : span.from;
  const days = lacksDay ? daysBetween(anchor, at, zone) : 0;
  const isPm = (time: number) => Number(localTime(time, zone).hour >= 12);
  const other = localTime(anchor, zone).plus({ days, hours: isPm(anchor) ? -12 : 12 });
  const same = localTime(anchor, zone).plus({ days });
  const isOther = lacksHalf && span.grain === 'hour' && Math.abs(+other - at) < Math.abs(+same - at);
  const shift = +(isOther ? other : same) - anchor;
  return { ...span, from: isDeadline(span) ? 0 : span.from + shift, to: span.to + shift };
}

function isAtTime(event: CalendarEvent, given: Span, reading: PlanReading, context: WordingContext): Truth {
  const { start, end, allDay } = event;
  const edge = has(reading, 'end', 'ended', 'done') ? end : start;
  const span = beside(given, edge, reading, context);
  const isHour = span.grain === 'hour';
  if (isHour ? allDay && overlaps(event, span) : span.grain === 'part' && (allDay || reading.lacksHalf))
    return overlaps(event, span) || reading.lacksHalf ? undefined : false;
  if (isOfState(reading)) return isHour ? edge <= span.from : isDeadline(span) ? edge <= span.to : undefined;
  const isAt = (at: number): Truth => {
    if (isHour) return at === span.from || (Math.abs(at - span.from) <= NEAR_MS && undefined);
    return at === end ? span.from < at && at <= span.to : span.from <= at && at < span.to;
  };
  if (has(reading, 'startOrEnd')) return agreed([isAt(start), isAt(end)]);
  if (has(reading, 'start', 'end')) return isAt(edge);
  if (!isHour) return overlaps(event, span);
  // An event that is under way is on at that hour, but not "at" it.
  const isOn = start < span.from && span.from < end;
  return isOn ? has(reading, 'on') || undefined : isAt(start);
}

function isTimely(event: CalendarEvent, reading: PlanReading, context: WordingContext): Truth {
  const truths = reading.spans.map((span) => isAtTime(event, span, reading, context));
  if (truths.length > 0) return agreed(truths);
  if (isOfState(reading)) return (has(reading, 'begun') ? event.start : event.end) <= context.now;
  return has(reading, 'start', 'end', 'startOrEnd', 'now') ? undefined : true;
}

/** Whether all that the question says of an event's time, length and place is so. */
export function holdsOf(event: CalendarEvent, reading: PlanReading, context: WordingContext): Truth {
  const { start, end, allDay, location } = event;
  const { length, isThroughout, isPast } = reading;
  const isUntested = isThroughout || has(reading, 'vague', 'overdue') || (has(reading, 'start') && has(reading, 'end'));
  const isNotYet = isPast && (has(reading, 'end') ? end : start) > context.now;
  if (isUntested || isNotYet) return undefined;
  return allOf([
    isTimely(event, reading, context),
    !length || (allDay ? undefined : end - start === length),
    !has(reading, 'allDay') || allDay || (end - start > SHORT_MS && undefined),
    !has(reading, 'home') || (location ? !isAway(event) : undefined),
  ]);
}
