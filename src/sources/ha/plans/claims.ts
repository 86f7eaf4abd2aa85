// A question may claim more than that an entry exists. Yes or No is then said only by code that has tested the claim.
import type { PlanReading } from '../../../language/plans/read.ts';
import type { Cue } from '../../../language/plans/words.ts';
import { localTime } from '../../../platform/text/phrasing.ts';
import type { Span } from '../../../platform/time/spans.ts';
import { has } from './fit.ts';
import { dayOf, type WordingContext } from './wording.ts';

const OF_TIME: Cue[] = ['start', 'end', 'startOrEnd', 'begun', 'ended', 'done', 'overdue', 'first', 'last', 'next'];

export const isOfState = (reading: PlanReading) => has(reading, 'begun', 'ended', 'done');
export const isDeadline = ({ label }: Span) => label.startsWith('until');
const isOfClock = ({ grain }: Span) => grain === 'hour' || grain === 'part';

/** Whether it asks more of an event than whether there is one. */
export function claimsOfEvent(reading: PlanReading): boolean {
  const { form, topic, spans, side, lacksDay, isThroughout, length } = reading;
  if (form !== 'whether' || has(reading, 'free', 'busy', 'clash')) return false;
  if (length || has(reading, ...OF_TIME, 'home', 'allDay', 'every', 'amount', 'vague')) return true;
  return topic.length > 0 && !side && (lacksDay || isThroughout || spans.some(({ grain }) => grain === 'hour'));
}

/** The whole days of spans that are shorter. */
export const wholeDays = (spans: Span[], context: WordingContext): Span[] =>
  spans.map((span) => {
    if (!isOfClock(span)) return span;
    const day = localTime(span.from, context.zone).startOf('day');
    const to = day.plus({ days: 1 }).toMillis();
    return { ...span, from: day.toMillis(), to, grain: 'day', label: dayOf(span.from, context) };
  });

/** The question for the events that bear on a claim which cannot be tested. */
export function forEventFacts(reading: PlanReading, context: WordingContext): PlanReading {
  if (!claimsOfEvent(reading)) return reading;
  const form = has(reading, 'amount') ? 'count' : has(reading, 'home') ? 'where' : 'bare';
  const spans = has(reading, ...OF_TIME, 'every') ? wholeDays(reading.spans, context) : reading.spans;
  return {
    ...reading,
    form,
    spans: has(reading, 'next') || (reading.lacksDay && reading.topic.length > 0) ? [] : spans,
  };
}

/** The same for a list. Words such as "finish" and "home" claim nothing here, as they are common in its items. */
export function forItemFacts(reading: PlanReading): PlanReading {
  const { form, topic, joint, asksOrder } = reading;
  const isOfSome = topic.length > 0 && has(reading, 'every') && !joint;
  const isUntested = asksOrder || isOfSome || has(reading, 'amount', 'vague', 'begun');
  return form === 'whether' && isUntested ? { ...reading, form: 'bare' } : reading;
}
