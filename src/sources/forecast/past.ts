import { findPeriod } from '../../language/past/periods.ts';
import type { Clause, Form } from '../../language/reading.ts';
import { topicOf } from '../../language/talk/weather/clauses.ts';
import { DAY, HOUR } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import type { Conditions, Forecast } from './model.ts';
import { EARLIER, type Part } from './part.ts';
import { ofHours, type Period, startOf } from './periods.ts';

/** Only past hours are facts. For the current hour, only the present conditions are. */
function hoursSeen({ hours, current }: Forecast, now: number): Conditions[] {
  const past = hours.filter(({ at }) => at <= now);
  const last = past.at(-1);
  return [...past, ...(last ? [{ ...(current ?? last), at: last.at + HOUR }] : [])].map((hour) => ({
    ...hour,
    precipitationChance: hour.precipitation === null ? null : hour.precipitation > 0 ? 100 : 0,
  }));
}

function dayLabel(start: number, now: number, zone: string): string {
  const day = localTime(start, zone);
  const ago = Math.round(localTime(now, zone).startOf('day').diff(day, 'days').days);
  return ['today so far', 'yesterday'][ago] ?? `on ${day.toFormat(ago < 7 ? 'cccc' : 'cccc d MMMM')}`;
}

/**
 * The past weather that a clause asks about: one period, or one for each day. Undefined if its time is in the future.
 */
export function pastPart(clause: Clause, form: Form, record: Forecast, now: number): Part | undefined {
  const { zone } = record;
  const hours = hoursSeen(record, now);
  // The oldest days of a reply can be empty.
  const recordFrom = hours.find(({ temperature }) => temperature !== null)?.at ?? now;
  const words = clause.time ?? (form === 'when' ? undefined : /^(?:which|count)$/.test(form) ? 'this week' : 'today');
  const named = words && findPeriod(words.toLowerCase(), { now, zone });
  const isRead = named ? !named.loose && !named.rest.replace(/\b(?:on|in|at|for|the|of)\b|\W/g, '') : !words;
  if (!isRead || clause.except.length > 0)
    return { clause, label: clause.except[0]?.written ?? words ?? '', periods: [], gap: 'unread' };
  const all = { from: recordFrom, to: now, label: `since ${localTime(recordFrom, zone).toFormat('d MMMM')}` };
  const span = named ? (named.instant ?? named) : all;
  if (span.from > now) return undefined;
  const label = span.label === 'today' ? 'today so far' : span.label;
  const [from, to] = [Math.max(span.from, recordFrom), Math.min(span.to, now + 1)];
  const days = record.days
    .map((day) => ({ day, from: Math.max(from, startOf(day, zone)), to: Math.min(to, startOf(day, zone, 1)) }))
    .filter((part) => part.to > part.from);
  const isShort = span.to - span.from <= DAY + HOUR && !(days.length > 1 && /^sun(?:rise|set)$/.test(topicOf(clause)));
  const parts = isShort
    ? days.slice(0, 1).map(({ day }) => ({ day, from, to, label }))
    : days.map((part) => ({ ...part, label: dayLabel(startOf(part.day, zone), now, zone) }));
  const periods = parts.flatMap((part): Period[] => {
    const own = hours.filter(({ at }) => at > part.from - HOUR && at < part.to);
    return own.length > 0 ? [{ ...ofHours(part.label, own, hours, part.day), dayId: null, isPast: true }] : [];
  });
  const gap = periods.length === 0 ? 'past' : span.from < recordFrom ? 'beyond' : undefined;
  const before = clause.act
    ? hours.filter(({ at }) => at >= localTime(from, zone).startOf('day').toMillis() && at <= from - HOUR)
    : [];
  const earlier = before.length > 0 ? { ...ofHours(EARLIER, before, hours), isPast: true } : undefined;
  const known = gap === 'beyond' ? `${label} (known only ${all.label})` : label;
  return { clause, label: known, periods, earlier, gap, isPast: true };
}
