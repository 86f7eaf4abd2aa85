import { DateTime } from 'luxon';
import * as z from 'zod';
import { DAY, SECOND } from '../../../platform/clock.ts';
import { badReply } from '../../../platform/network/backend-problems.ts';
import { orNull } from '../../../platform/network/schemas.ts';
import { Problem, tooSlow } from '../../../platform/problem.ts';
import { within } from '../../../platform/waiting.ts';
import { type Command, HOME_ASSISTANT } from '../connection/socket.ts';
import type { Home } from '../entities/home.ts';
import { hasReading } from '../model.ts';
import { type CalendarEvent, type CalendarOrList, type Interval, type ListItem, overlaps } from './model.ts';

/** A calendar may lie on another server, and one that hangs must leave time to tell of the rest. */
const TIMEOUT_MS = 6 * SECOND;

const text = orNull(z.string());
const event = z.object({
  start: z.string(),
  end: z.string(),
  summary: text,
  description: text,
  location: text,
  status: text,
});
const eventsSchema = z.object({ response: z.record(z.string(), z.object({ events: z.array(event) })) });
const itemsSchema = z.object({
  items: z.array(z.object({ summary: text, status: text, due: text, description: text })),
});

const isDate = (time: string) => time.length === 10;
const oneLine = (given: string | null) => given?.replace(/\s+/g, ' ').trim() || null;

const unreadable = ({ kind, name }: CalendarOrList) =>
  new Problem('BACKEND_ERROR', `Home Assistant cannot read the ${kind} "${name}".`, 'Check its integration there.');

interface Client {
  home(signal?: AbortSignal): Promise<Home>;
  read<T>(command: Command, schema: z.ZodType<T>, signal?: AbortSignal): Promise<T | undefined>;
}

/** Reads calendars and lists. Home Assistant expands recurring events itself. */
export class PlanReader {
  constructor(
    private readonly client: Client,
    readonly locale: { zone: string },
  ) {}

  async events(holder: CalendarOrList, span: Interval, signal?: AbortSignal): Promise<CalendarEvent[]> {
    // All-day events belong to dates, and Home Assistant's dates may start at another hour than ours.
    const [start_date_time, end_date_time] = [span.from - DAY, span.to + DAY].map((at) => new Date(at).toISOString());
    const command = {
      ...{ type: 'call_service', domain: 'calendar', service: 'get_events', return_response: true },
      ...{ target: { entity_id: holder.id }, service_data: { start_date_time, end_date_time } },
    };
    const events = (await this.read(holder, command, eventsSchema, signal)).response[holder.id]?.events;
    if (!events) throw unreadable(holder);
    return events
      .filter(({ status }) => status?.toLowerCase() !== 'cancelled')
      .map(({ summary, description, location, start, end }) => ({
        holder,
        title: oneLine(summary) ?? 'An untitled event',
        description: oneLine(description),
        location: oneLine(location),
        start: this.timeOf(start),
        end: this.timeOf(end),
        allDay: isDate(start),
      }))
      .filter((each) => overlaps(each, span))
      .sort((one, other) => one.start - other.start);
  }

  async items(holder: CalendarOrList, signal?: AbortSignal): Promise<ListItem[]> {
    const { items } = await this.read(holder, { type: 'todo/item/list', entity_id: holder.id }, itemsSchema, signal);
    return items.map(({ summary, status, due, description }) => ({
      holder,
      title: oneLine(summary) ?? 'An untitled item',
      description: oneLine(description),
      done: status === 'completed',
      due: due ? { start: this.timeOf(due), end: this.timeOf(due, 1), allDay: isDate(due) } : null,
    }));
  }

  /** `days` moves a date, and leaves a time as it is. */
  private timeOf(time: string, days = 0): number {
    const at = isDate(time)
      ? DateTime.fromISO(time, { zone: this.locale.zone }).plus({ days }).toMillis()
      : Date.parse(time);
    if (Number.isNaN(at)) throw badReply(HOME_ASSISTANT, 'unexpected date');
    return at;
  }

  private async read<T>(
    holder: CalendarOrList,
    command: Command,
    schema: z.ZodType<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const entity = (await this.client.home(signal)).entities.get(holder.id);
    // A list that is out of reach would be given as it last was, or as empty.
    if (!entity || !hasReading(entity)) throw unreadable(holder);
    const slow = () => tooSlow(`The ${holder.kind} "${holder.name}"`);
    const result = await within(TIMEOUT_MS, slow, () => this.client.read(command, schema, signal));
    if (result === undefined) throw unreadable(holder);
    return result;
  }
}
