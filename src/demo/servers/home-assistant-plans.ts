import { DateTime } from 'luxon';

export interface SampleEvent {
  summary: string;
  /** A date for an all-day event, whose end is the day after its last, or else a local date and time. */
  start: string;
  end: string;
  location?: string;
  description?: string;
  status?: string;
  /** It recurs at the same local time, this many days apart. */
  everyDays?: number;
}

export interface SampleItem {
  summary: string;
  status?: 'needs_action' | 'completed';
  due?: string;
  description?: string;
}

function occurrences({ everyDays, ...event }: SampleEvent, from: number, to: number, zone: string) {
  const found = [];
  const written = (time: DateTime) =>
    event.start.length === 10 ? time.toISODate() : time.toISO({ suppressMilliseconds: true });
  for (let days = 0; days === 0 || everyDays; days += everyDays ?? 1) {
    const at = (time: string) => DateTime.fromISO(time, { zone }).plus({ days });
    const [start, end] = [at(event.start), at(event.end)];
    if (start.toMillis() >= to) break;
    if (end.toMillis() > from) found.push({ ...event, start: written(start), end: written(end) });
  }
  return found;
}

/** The reply to the action `calendar.get_events`. */
export function eventsOf(
  calendars: Array<{ id: string; events?: SampleEvent[] }>,
  command: Record<string, unknown>,
  zone: string,
) {
  const { target, service_data: span } = command as Record<string, Record<string, string> | undefined>;
  const [from, to] = [Date.parse(span?.start_date_time ?? ''), Date.parse(span?.end_date_time ?? '')];
  const asked = calendars.filter(({ id }) => id === target?.entity_id && from < to);
  const responses = asked.map(({ id, events = [] }) => [
    id,
    { events: events.flatMap((each) => occurrences(each, from, to, zone)) },
  ]);
  return { context: {}, response: Object.fromEntries(responses) };
}
