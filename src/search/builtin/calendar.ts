import type { DateTime } from 'luxon';
import type { CalendarQuestion } from '../../language/builtin/dates.ts';
import type { Place } from '../../language/builtin/places.ts';
import { clockTime, listOf, plural } from '../../platform/text/phrasing.ts';

const dateOf = (day: DateTime) => day.toFormat('cccc d MMMM y');
const timeOf = (at: DateTime) => clockTime(at.toMillis(), at.zoneName ?? 'UTC');
const timeBeside = (at: DateTime, now: DateTime) =>
  at.toISODate() === now.toISODate() ? timeOf(at) : `${timeOf(at)} on ${at.toFormat('cccc d MMMM')}`;
const daysBetween = (from: DateTime, to: DateTime) =>
  Math.round(to.startOf('day').diff(from.startOf('day'), 'days').days);

function tellPresent(asks: string, now: DateTime, places: Place[]): string {
  const say = (at: DateTime) =>
    asks === 'time' ? timeBeside(at, now) : asks === 'date' ? dateOf(at) : `${timeOf(at)} on ${dateOf(at)}`;
  const inPlace = ({ name, zones }: Place) => {
    const clocks = zones.map((zone) => now.setZone(zone)).sort((a, b) => a.offset - b.offset);
    const [first, ...others] = new Set(clocks.map(say));
    return others.length > 0
      ? `between ${first} and ${others.at(-1)} across the time zones of ${name}`
      : `${first} in ${name}`;
  };
  return `It is ${places.length > 0 ? listOf(places.map(inPlace)) : say(now)}.`;
}

function tellDay(day: DateTime, now: DateTime): string {
  const days = daysBetween(now, day);
  const near = ['Yesterday was', 'Today is', 'Tomorrow is'][days + 1];
  if (near) return `${near} ${dateOf(day)}.`;
  return days > 0 ? `That is ${dateOf(day)}, in ${days} days.` : `That was ${dateOf(day)}, ${-days} days ago.`;
}

function tellSpan(from: DateTime, to: DateTime, inWeeks: boolean, now: DateTime): string {
  const days = Math.abs(daysBetween(from, to));
  const weeks = [plural(Math.floor(days / 7), 'week'), ...(days % 7 > 0 ? [plural(days % 7, 'day')] : [])];
  const length = inWeeks && days >= 7 ? listOf(weeks) : plural(days, 'day');
  const [first, last] = from < to ? [from, to] : [to, from];
  if (days === 0 && first.hasSame(now, 'day')) return tellDay(first, now);
  if (first.hasSame(now, 'day')) return `It is ${length} until ${dateOf(last)}.`;
  if (last.hasSame(now, 'day')) return `It is ${length} since ${dateOf(first)}.`;
  return `It is ${length} from ${dateOf(first)} to ${dateOf(last)}.`;
}

export function tellCalendar(question: CalendarQuestion, now: DateTime): string {
  switch (question.asks) {
    case 'year':
      return `It is ${now.year}.`;
    case 'month':
      return `It is ${now.toFormat('MMMM y')}.`;
    case 'week':
      return `It is ISO week ${now.weekNumber} of ${now.weekYear}.`;
    case 'day':
      return tellDay(question.day, now);
    case 'weekday':
      return `${now.toFormat('cccc').toLowerCase() === question.weekday ? 'Yes' : 'No'}. ${tellDay(now, now)}`;
    case 'later':
      return `It ${question.minutes < 0 ? 'was' : 'will be'} ${timeBeside(now.plus({ minutes: question.minutes }), now)}.`;
    case 'span':
      return tellSpan(question.from, question.to, question.inWeeks, now);
    default:
      return tellPresent(question.asks, now, question.places);
  }
}
