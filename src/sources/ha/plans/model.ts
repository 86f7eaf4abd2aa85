import type { Named } from '../../../language/plans/read.ts';
import { isShoppingName } from '../../../language/plans/words.ts';
import { DAY } from '../../../platform/clock.ts';
import type { Home } from '../entities/home.ts';

export const YEAR_MS = 366 * DAY;

/** A calendar or a to-do list. */
export interface CalendarOrList extends Named {
  name: string;
  isShopping: boolean;
}

export interface CalendarEvent {
  holder: CalendarOrList;
  title: string;
  description: string | null;
  location: string | null;
  /** Local midnights, for an all-day event. `end` is exclusive. */
  start: number;
  end: number;
  allDay: boolean;
}

export interface ListItem {
  holder: CalendarOrList;
  title: string;
  description: string | null;
  done: boolean;
  /** A whole local day, unless it is due at a time. */
  due: { start: number; end: number; allDay: boolean } | null;
  /** Where it is kept, if not in Home Assistant. */
  url?: string;
}

export interface Interval {
  from: number;
  to: number;
}

/** An event of no length still lies in the span that holds its moment. */
export const overlaps = ({ start, end }: { start: number; end: number }, { from, to }: Interval) =>
  start < to && (end > from || start >= from);

const AT_HOME =
  /^(?:(?:at|our|my|the) )?(?:home|house|place)$|^(?:online|zoom|teams|microsoft teams|google meet|phone|https?:)/i;

export const isAway = ({ location }: CalendarEvent) => location !== null && location !== '' && !AT_HOME.test(location);

/** The calendars and lists that the owner has not hidden. */
export const holdersOf = (home: Home): CalendarOrList[] =>
  [...home.entities.values()]
    .filter(({ domain, background }) => (domain === 'calendar' || domain === 'todo') && !background)
    .map(({ id, domain, name, aliases }) => ({
      id,
      kind: domain === 'todo' ? 'list' : 'calendar',
      name,
      names: [name, ...aliases],
      isShopping: domain === 'todo' && [id, name, ...aliases].some(isShoppingName),
    }));
