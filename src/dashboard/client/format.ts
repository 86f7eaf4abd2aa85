export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export type Instant = string | number;

export const epoch = (at: Instant) => new Date(at).getTime();

export const count = (value: number) => value.toLocaleString();

export const plural = (value: number, one: string, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;

/** Rounds down near the top, so that only a perfect record reads 100%. */
export function percent(share: number): string {
  const tenths = share < 1 ? Math.min(999, Math.round(share * 1000)) : 1000;
  return `${tenths / 10}%`;
}

export function duration(ms: number): string {
  if (ms < SECOND) return `${ms < 10 ? Number(ms.toFixed(1)) : Math.round(ms)} ms`;
  if (ms < MINUTE) return `${Number((ms / SECOND).toFixed(1))} s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min`;
  if (ms < 2 * DAY) return `${Math.floor(ms / HOUR)} h`;
  return `${Math.floor(ms / DAY)} days`;
}

export function ago(at: Instant, now: number): string {
  const past = now - epoch(at);
  if (Math.abs(past) < MINUTE) return 'just now';
  return past > 0 ? `${duration(past)} ago` : `in ${duration(-past)}`;
}

/** How long a state has lasted. "Down 5 min ago" would read as if it were over. */
export const lasted = (since: Instant, now: number) =>
  now - epoch(since) < MINUTE ? 'just now' : `for ${duration(now - epoch(since))}`;

export const clockTime = (at: Instant, timeZone?: string) =>
  new Date(at).toLocaleTimeString([], { hour: 'numeric', minute: '2-digit', timeZone });

export const dateAndTime = (at: Instant) =>
  new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

export function dayName(at: Instant, now: number): string {
  const midnight = (instant: Instant) => new Date(instant).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(now) - midnight(at)) / DAY);
  return (
    ['Today', 'Yesterday'][daysAgo] ??
    new Date(at).toLocaleDateString([], { weekday: 'long', day: 'numeric', month: 'long' })
  );
}

/** NOT_CONFIGURED and last_run become "Not configured" and "Last run". */
export const inWords = (name: string) => capitalised(name.toLowerCase().replace(/_/g, ' '));

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The address if it is a web one. Anything else, such as javascript:, must never become a link. */
export function webAddress(url: string | null | undefined): string | undefined {
  try {
    const { protocol, href } = new URL(url ?? '');
    return protocol === 'http:' || protocol === 'https:' ? href : undefined;
  } catch {
    return undefined;
  }
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups];
}

/** Sorted by where each one's status stands among the keys of `looks`. */
export function inOrderOf<Item extends { status: string }>(looks: object, items: readonly Item[]): Item[] {
  const order = Object.keys(looks);
  return [...items].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}
