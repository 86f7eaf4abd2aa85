import * as z from 'zod';
import { DAY } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';

/** What a film, a book, a recipe and every other thing in a collection have in common. */
export interface Item {
  id: string;
  title: string;
  /** What else it goes by: its original title, or its title without the edition. */
  otherTitles?: string[];
  url: string;
  addedAt: number | null;
}

export interface Window {
  offset: number;
  size: number;
}

/** One window of a longer list. */
export interface Slice<T> {
  items: T[];
  more: boolean;
  /** The length of the whole list, if the backend tells. */
  total?: number;
}

export const titlesOf = ({ title, otherTitles = [] }: Item) => [title, ...otherTitles];

export const firstOf = (size: number): Window => ({ offset: 0, size });

export const countedSlice = <T>(items: T[], total: number, { offset, size }: Window): Slice<T> => ({
  items,
  total,
  more: offset + size < total,
});

export const sliceOf = <T>(all: T[], window: Window) =>
  countedSlice(all.slice(window.offset, window.offset + window.size), all.length, window);

/** A window from a backend that has only numbered pages. A window that straddles two takes both. */
export async function fromPages<T>({ offset, size }: Window, load: (page: number) => Promise<Slice<T>>) {
  const page = Math.floor(offset / size) + 1;
  const skipped = offset % size;
  const head = await load(page);
  const tail = skipped > 0 && head.more ? await load(page + 1) : undefined;
  const items = [...head.items, ...(tail?.items ?? [])].slice(skipped);
  return { items: items.slice(0, size), more: items.length > size || (tail ?? head).more, total: head.total };
}

export const uniqueById = <T extends { id: string }>(items: T[]) => [
  ...new Map(items.map((item) => [item.id, item])).values(),
];

/** A backend's timestamp, or null if it is unset or unreadable. One with no zone is in UTC. */
export const instant = z
  .string()
  .nullish()
  .transform((text) => {
    const at = Date.parse(text && /T[\d:.]+$/.test(text) ? `${text}Z` : (text ?? ''));
    return at > 0 ? at : null;
  });

export const listOrEmpty = <T>(list: z.ZodType<T[]>) => list.nullish().transform((items) => items ?? []);

export const textOrEmpty = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? '');

/** A calendar date as 2026-01-31. Dates that backends give without a time stay text, so that no zone shifts them. */
export const dateOf = (at: number, zone: string) => localTime(at, zone).toFormat('yyyy-MM-dd');

export const dateAfter = (date: string, days: number) =>
  localTime(Date.parse(date), 'UTC').plus({ days }).toFormat('yyyy-MM-dd');

export const dateInWords = (date: string, format = 'd MMMM y') => localTime(Date.parse(date), 'UTC').toFormat(format);

/** "today", "on Friday", "on 3 May 2027". */
export function dayInWords(date: string, today: string): string {
  const days = (Date.parse(date) - Date.parse(today)) / DAY;
  return (
    ['yesterday', 'today', 'tomorrow'][days + 1] ?? `on ${dateInWords(date, days > 0 && days < 7 ? 'cccc' : undefined)}`
  );
}
