import { DateTime } from 'luxon';
import { DAY, HOUR, MINUTE } from '../clock.ts';

/** What separates sections, and the items of a list, in an answer's text. */
export const SEPARATOR = '\n\n---\n\n';

export const plural = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "A, B and C"; beyond `most` names, the rest are counted. */
export function listOf(names: string[], most = Number.POSITIVE_INFINITY): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function duration(ms: number): string {
  if (ms < MINUTE) return 'under a minute';
  if (ms < 90 * MINUTE) return plural(Math.floor(ms / MINUTE), 'minute');
  if (ms < 2 * DAY) return plural(Math.round(ms / HOUR), 'hour');
  return plural(Math.round(ms / DAY), 'day');
}

export const ago = (at: number, now: number) => (now - at < MINUTE ? 'just now' : `${duration(now - at)} ago`);

export const localTime = (at: number, zone: string) => DateTime.fromMillis(at, { zone, locale: 'en-US' });

/** "7:05 am". */
export function clockTime(at: number, zone: string): string {
  const { hour, minute } = localTime(at, zone);
  return `${hour % 12 || 12}:${String(minute).padStart(2, '0')} ${hour < 12 ? 'am' : 'pm'}`;
}

/** A past moment as a person would say it: "7:05 am", "yesterday 7:05 am", "Tuesday 7:05 am", "3 March, 7:05 am". */
export function moment(at: number, now: number, zone: string): string {
  const [then, today] = [localTime(at, zone), localTime(now, zone)];
  const days = (Date.UTC(today.year, today.month - 1, today.day) - Date.UTC(then.year, then.month - 1, then.day)) / DAY;
  const time = clockTime(at, zone);
  if (days === 0) return time;
  if (days === 1) return `yesterday ${time}`;
  if (days > 0 && days < 7) return `${then.toFormat('cccc')} ${time}`;
  return `${then.toFormat(then.year === today.year ? 'd MMMM' : 'd MMMM y')}, ${time}`;
}

function lastBoundary(text: string): number {
  const boundaries = [text.lastIndexOf('\n'), text.lastIndexOf('. ') + 1, text.lastIndexOf(' ')];
  return boundaries.find((index) => index >= text.length / 2) ?? text.length;
}

/** Cuts to at most `max` characters, mark included: at a line end if one lies in the second half, else a sentence or word. */
export function cut(text: string, max: number, mark = '\n…'): string {
  if (text.length <= max) return text;
  const head = text.slice(0, Math.max(0, max - mark.length)).replace(/[\uD800-\uDBFF]$/, '');
  const kept = head.slice(0, lastBoundary(head)).trimEnd();
  return ((kept.endsWith('\n---') ? kept.slice(0, -4).trimEnd() : kept) + mark).slice(-max);
}

/** Splits prose after sentence marks, but not after initials or common abbreviations. */
export const sentences = (text: string): string[] =>
  text
    .split(/(?<=[.!?]["”)]?)(?<!\b(?:[A-Z]|Mr|Mrs|Ms|Dr|St|Jr|Sr|No|vs|etc|e\.g|i\.e)\.) (?=["“(]?[\p{Lu}\p{N}])|\n/u)
    .map((sentence) => sentence.trim())
    .filter(Boolean);

/** Text fit to be read aloud: no links or markup, and units in words. */
export const speakable = (text: string) =>
  text
    .replace(/https?:\/\/\S+/g, '')
    .replace(/[*`|<>[\]]|^#+ |^- /gm, '')
    .replace(/_/g, ' ')
    .replace(/ ?°C\b/g, ' degrees Celsius')
    .replace(/ ?°F\b/g, ' degrees Fahrenheit')
    .replace(/(?<=\d) ?%/g, ' percent')
    .replace(/(?<=\d) km\/h\b/g, ' kilometres per hour')
    .replace(/(?<=\d) mph\b/g, ' miles per hour')
    .replace(/\s+/g, ' ')
    .trim();
