import { DateTime } from 'luxon';
import { getTimes } from 'suncalc';
import { DAY_NAMES, type Hours, type Mark } from '../../language/watches/hours.ts';
import type { Routine } from '../../language/watches/routine.ts';
import { HOUR } from '../../platform/clock.ts';
import type { Coordinates } from '../../platform/locale.ts';
import { listOf } from '../../platform/text/phrasing.ts';

/** A morning's briefing is of no use in the afternoon. */
const MOST_LATE_MS = 3 * HOUR;

export const followsSun = ({ from, to }: Hours) => typeof from === 'string' || typeof to === 'string';

/** A time that a clock change skips comes an hour later. One that it repeats means the first. */
const onClock = ({ year, month, day, zone }: DateTime, minutes: number) =>
  Math.min(
    ...DateTime.fromObject({ year, month, day, hour: Math.floor(minutes / 60), minute: minutes % 60 }, { zone })
      .getPossibleOffsets()
      .map((each) => each.toMillis()),
  );

function instantOf(mark: Mark, day: DateTime, place?: Coordinates): number {
  if (typeof mark === 'number') return mark < 1440 ? onClock(day, mark) : onClock(day.plus({ days: 1 }), mark - 1440);
  if (!place) return Number.NaN;
  const times = getTimes(new Date(onClock(day, 720)), place.latitude, place.longitude);
  // Near the poles, a day may be all light or all dark.
  const halfDayMs = times.alwaysUp ? 12 * HOUR : 1;
  return times[mark]?.getTime() ?? times.solarNoon.getTime() + (mark === 'sunset' ? halfDayMs : -halfDayMs);
}

const isBeforeNoon = (mark: Mark) => mark === 'sunrise' || (mark !== 'sunset' && mark < 720);

export function isWithinHours(hours: Hours, now: number, zone: string, place?: Coordinates): boolean {
  const { days, from, to, isInverse = false } = hours;
  const today = DateTime.fromMillis(now, { zone });
  // In June, "from sunset to 9pm" is an empty span, not most of a day.
  const endsNextDay =
    typeof from === 'number' && typeof to === 'number' ? to <= from : !isBeforeNoon(from) && isBeforeNoon(to);
  const covers = (day: DateTime) =>
    (days?.includes(day.weekday) ?? true) &&
    instantOf(from, day, place) <= now &&
    now < instantOf(to, endsNextDay ? day.plus({ days: 1 }) : day, place);
  return [today, today.minus({ days: 1 })].some(covers) !== isInverse;
}

/** The scheduled times that are now due, each keyed by local time so that setting the clock does not repeat one. */
export function occasionsDue({ days, dayOfMonth, minutes }: Routine, now: number, zone: string): string[] {
  const today = DateTime.fromMillis(now, { zone });
  return [today.minus({ days: 1 }), today]
    .filter(({ weekday, day }) => (days?.includes(weekday) ?? true) && day === (dayOfMonth ?? day))
    .flatMap((day) =>
      minutes.flatMap((each) => {
        const lateMs = now - onClock(day, each);
        return lateMs >= 0 && lateMs <= MOST_LATE_MS ? `${day.toISODate()} ${markInWords(each)}` : [];
      }),
    );
}

export const markInWords = (mark: Mark) =>
  typeof mark === 'string'
    ? mark
    : [Math.floor(mark / 60), mark % 60].map((each) => String(each).padStart(2, '0')).join(':');

const DAYS_IN_WORDS: Record<string, string> = { '12345': 'weekdays', '67': 'weekends' };
const daysInWords = (days: number[]) =>
  `on ${DAYS_IN_WORDS[days.join('')] ?? listOf(days.map((day) => `${DAY_NAMES[day - 1]}s`))}`;

export function hoursInWords({ days, from, to, isMoment, isInverse }: Hours): string {
  const time = isMoment ? `at ${markInWords(from)}` : `between ${markInWords(from)} and ${markInWords(to)}`;
  const isAllDay = from === 0 && to === 1440 && days;
  return [isInverse && 'except', !isAllDay && time, days && daysInWords(days)].filter(Boolean).join(' ');
}

export function routineInWords({ days, dayOfMonth, minutes }: Routine): string {
  const when = dayOfMonth ? `on day ${dayOfMonth} of each month` : days ? daysInWords(days) : 'every day';
  return `${when} at ${listOf(minutes.map(markInWords))}`;
}
