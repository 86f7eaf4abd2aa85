import { DAY, HOUR, MINUTE } from '../../../platform/clock.ts';
import { clockTime, cut, listOf, localTime, plural } from '../../../platform/text/phrasing.ts';
import { secretIn } from '../../../platform/text/secrets.ts';
import type { Span } from '../../../platform/time/spans.ts';
import type { Verdict } from '../../contract.ts';
import type { CalendarEvent, ListItem } from './model.ts';

export interface WordingContext {
  now: number;
  zone: string;
}

/** The part of an answer that comes from the calendars, or from the lists. */
export interface Said {
  verdict?: Verdict;
  sentences: string[];
  entries: Array<CalendarEvent | ListItem>;
  /** It has what was asked for, and is not only the nearest thing. */
  found: boolean;
  /** The answer could be wrong if a calendar or list could not be read. */
  needsAll?: boolean;
  unread?: string[];
}

const MOST_SPOKEN = 10;
const LONGEST_NOTE = 200;

export const some = (parts: string[]) => listOf(parts, MOST_SPOKEN);

/** By the calendar, since a day with a clock change is not 24 hours long. */
export const daysBetween = (from: number, to: number, zone: string) =>
  Math.round((localTime(to, zone).startOf('day').toMillis() - localTime(from, zone).startOf('day').toMillis()) / DAY);

export function dateOf(at: number, { now, zone }: WordingContext): string {
  const day = localTime(at, zone);
  return day.toFormat(Math.abs(at - now) < 300 * DAY ? 'cccc d MMMM' : 'cccc d MMMM y');
}

/** "tomorrow", "on Friday 12 March". */
export const dayOf = (at: number, context: WordingContext) =>
  ['yesterday', 'today', 'tomorrow'][daysBetween(context.now, at, context.zone) + 1] ?? `on ${dateOf(at, context)}`;

const bare = (day: string) => day.replace(/^on /, '');

/** "tomorrow from 3:00 pm to 4:00 pm". `day` is left out when the sentence has said it. */
export function timeOf({ start, end, allDay }: CalendarEvent, context: WordingContext, withDay = true): string {
  const { zone } = context;
  const day = withDay ? `${dayOf(start, context)} ` : '';
  const lastDay = bare(dayOf(end - 1, context));
  const isOneDay = end <= start || daysBetween(start, end - 1, zone) === 0;
  if (allDay) return isOneDay ? `all day ${day}`.trim() : `from ${bare(dayOf(start, context))} to ${lastDay}`;
  if (end <= start) return `${day}at ${clockTime(start, zone)}`;
  if (isOneDay) return `${day}from ${clockTime(start, zone)} to ${clockTime(end, zone)}`;
  return `from ${clockTime(start, zone)} ${dayOf(start, context)} to ${clockTime(end, zone)} ${dayOf(end, context)}`;
}

export const listed = (events: CalendarEvent[], context: WordingContext) =>
  some(events.map((each) => `${each.title} ${timeOf(each, context)}`));

export const placeOf = ({ location }: CalendarEvent) => (location ? `, at ${cut(location, LONGEST_NOTE, '…')}` : '');

/** Invitations often hold a passcode, and an answer may be read aloud. */
export const noteOf = ({ description }: CalendarEvent | ListItem) =>
  description && !secretIn(description) ? cut(description, LONGEST_NOTE, '…') : undefined;

export function dueOf({ due, done }: ListItem, context: WordingContext): string {
  if (!due || done) return '';
  const when = `${dayOf(due.start, context)}${due.allDay ? '' : ` at ${clockTime(due.start, context.zone)}`}`;
  return due.end <= context.now ? `overdue since ${bare(when)}` : `due ${when}`;
}

/** With the dates, since "next Friday" and "this week" are meant in more than one way. */
export function spansInWords(spans: Span[], context: WordingContext): string {
  const labels = spans.map(({ from, to, label, grain }) => {
    if (grain === 'day') return dayOf(from, context);
    const isVague = grain === 'range' && /^(?:this|next|last) week/.test(label);
    return isVague ? `${label} (${dateOf(from, context)} to ${dateOf(to - 1, context)})` : label;
  });
  return listOf([...new Set(labels)]);
}

export function lengthOf({ start, end, allDay }: CalendarEvent, zone: string): string {
  if (allDay) return plural(daysBetween(start, end, zone), 'day');
  const ms = end - start;
  const parts = {
    day: Math.floor(ms / DAY),
    hour: Math.floor((ms % DAY) / HOUR),
    minute: Math.round((ms % HOUR) / MINUTE),
  };
  return listOf(Object.entries(parts).flatMap(([unit, count]) => (count > 0 ? plural(count, unit) : []))) || 'no time';
}
