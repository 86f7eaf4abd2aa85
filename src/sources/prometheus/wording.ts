import type { Quantity } from '../../language/units.ts';
import { amount } from '../../language/units.ts';
import { duration, listOf, moment, plural } from '../../platform/text/phrasing.ts';
import type { Disk, Host, Part } from './model.ts';

/** Each state in words. The journal stores these, so do not change them. */
export const BRIEFLY: Record<Part['state'], string> = {
  UP: 'up',
  DOWN: 'down',
  OVERHEATING: 'overheating',
  SHORT_OF_MEMORY: 'short of memory',
  FINE: 'fine',
  FILLING: 'filling up',
  NEARLY_FULL: 'nearly full',
  FULL: 'full',
  READ_ONLY: 'read-only',
  HEALTHY: 'healthy',
  DEGRADED: 'degraded',
  FAILED: 'out of service',
  FIRING: 'firing',
  PENDING: 'pending',
  QUIET: 'quiet',
  UNKNOWN: 'out of sight',
};

export function inBytes(bytes: number): Quantity {
  const [size, unit] = bytes >= 1e12 ? [1e12, 'TB'] : [1e9, 'GB'];
  return { value: Number((bytes / size).toPrecision(3)), unit };
}

const bytes = (count: number) => amount(inBytes(count).value, inBytes(count).unit);
/** To a tenth, so that what is said and what is compared are the same figure. */
export const tenths = (figure: number) => Math.round(figure * 10) / 10;

export function memoryInGib({ memory, memoryBytes }: Host): Record<'used' | 'free' | 'size', number> | undefined {
  if (memory === null || !memoryBytes) return undefined;
  const gib = (share: number) => tenths((memoryBytes * share) / 100 / 2 ** 30);
  return { used: gib(memory), free: gib(100 - memory), size: gib(100) };
}

export const memoryInWords = (used: string, { size, free }: Record<'free' | 'size', number>) =>
  `using ${used} of its ${size} GiB of memory, with ${free} GiB free`;

export function fullIn(days: number): string {
  if (days < 1 / 24) return 'full within the hour';
  const [count, unit] = days < 1.5 ? [days * 24, 'hour'] : days < 21 ? [days, 'day'] : [days / 7, 'week'];
  return `full in about ${plural(Math.round(count), unit)}`;
}

function usage({ space, free, size, daysUntilFull }: Disk): string {
  const outlook = daysUntilFull === null || !free ? '' : `, and ${fullIn(daysUntilFull)} at this rate`;
  return `${tenths(space ?? 0)}% full, with ${bytes(free ?? 0)} of ${bytes(size ?? 0)} free${outlook}`;
}

const UNSEEN = {
  Host: 'no longer reporting to Prometheus, so its state is unknown',
  Disk: 'not being measured, so its state is unknown',
  DiskArray: 'not being reported, so its state is unknown',
  AlertRule: 'not being evaluated, so its state is unknown',
};

/** What follows "is", without any time. */
export function stateInWords(part: Part): string {
  const brief = BRIEFLY[part.state];
  if (part.state === 'UNKNOWN') return UNSEEN[part.type];
  if (part.state === 'DOWN') return 'not answering Prometheus';
  if (part.state === 'OVERHEATING') return `${brief}, at ${tenths(part.temperature ?? 0)} °C`;
  if (part.state === 'SHORT_OF_MEMORY') return `${brief}, with ${tenths(part.memory ?? 0)}% in use`;
  if (part.type === 'Disk') return `${part.state === 'READ_ONLY' ? 'read-only, and ' : ''}${usage(part)}`;
  const detail = part.type === 'DiskArray' ? part.detail : part.type === 'AlertRule' && listOf(part.summaries, 3);
  return detail ? `${brief} (${detail})` : brief;
}

export function inWords(part: Part, now: number, zone: string): string {
  const since = (at: number) => `${moment(at, now, zone)} (${duration(now - at)})`;
  if (part.type === 'Host' && part.state === 'UP')
    return part.bootedAt === null ? 'up' : `up, since it booted ${since(part.bootedAt)}`;
  const isDated = part.since !== null && ['DOWN', 'FIRING', 'DEGRADED', 'FAILED'].includes(part.state);
  return `${stateInWords(part)}${isDated ? `, since ${since(part.since ?? now)}` : ''}`;
}

export function diskFault({ state, space, daysUntilFull }: Disk): string {
  if (state === 'FILLING') return fullIn(daysUntilFull ?? 0);
  return state === 'READ_ONLY' ? BRIEFLY[state] : `${tenths(space ?? 0)}% full`;
}

/** A disk's or an array's trouble, worded for an answer about its host. */
export const faultOf = (part: Part) =>
  part.type === 'Disk'
    ? `${part.mount === '/' ? 'its root disk' : part.mount} ${part.state === 'FILLING' ? 'will be' : 'is'} ${diskFault(part)}`
    : `${part.name.replace(/ on .*/, '')} is ${stateInWords(part)}`;

const TITLES = { Host: 'Host ', Disk: 'Disk ', DiskArray: '', ScrapeTarget: 'Scrape target ', AlertRule: 'Alert ' };

/** Its name, where nothing else says what it is. */
export const titleOf = ({ type, name }: Part) => (name.startsWith('Root disk') ? name : TITLES[type] + name);
