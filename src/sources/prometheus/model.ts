import type { Concern } from '../concern.ts';

export const HOST_STATES = {
  UP: 'Its exporter answers.',
  DOWN: 'Its exporter does not answer Prometheus.',
  OVERHEATING: 'It is at 90 °C or more.',
  SHORT_OF_MEMORY: 'It uses 95% of its memory or more.',
  UNKNOWN: 'Prometheus has had no samples of it lately.',
} as const;

export const DISK_STATES = {
  FINE: 'It has room.',
  FILLING: 'At its steady rate, it will be full within two weeks.',
  NEARLY_FULL: '90% or more is used.',
  FULL: '97% or more is used.',
  READ_ONLY: 'It was seen to turn read-only.',
  UNKNOWN: 'Its host gives no figures for it.',
} as const;

export const ARRAY_STATES = {
  HEALTHY: 'All its drives are in use.',
  DEGRADED: 'It works, with a drive missing or failed.',
  FAILED: 'It is not working.',
  UNKNOWN: 'Its host does not answer.',
} as const;

export const TARGET_STATES = { UP: 'Its last scrape worked.', DOWN: 'Its last scrape failed.' } as const;

export const RULE_STATES = {
  FIRING: 'Its condition has held for long enough.',
  PENDING: 'Its condition holds, but not yet for long enough.',
  QUIET: 'Its condition does not hold.',
  UNKNOWN: 'Prometheus could not evaluate it.',
} as const;

interface Common<Type extends string, States> {
  type: Type;
  id: string;
  name: string;
  state: keyof States;
  /** When it entered this state, if that is known. */
  since: number | null;
}

/** What Prometheus scrapes. `instance` can hold a password, and goes nowhere but back to Prometheus. */
export interface Scraped {
  job: string;
  instance: string;
}

export interface Host extends Common<'Host', typeof HOST_STATES>, Scraped {
  /** Its host names and addresses. */
  addresses: string[];
  bootedAt: number | null;
  /** These two are in percent. */
  cpu: number | null;
  memory: number | null;
  memoryBytes: number | null;
  load: number | null;
  temperature: number | null;
}

export interface Disk extends Common<'Disk', typeof DISK_STATES>, Scraped {
  hostId: string;
  volume: string;
  mount: string;
  filesystem: string;
  isWritable: boolean;
  /** In percent. */
  space: number | null;
  /** These two are in bytes. */
  free: number | null;
  size: number | null;
  /** Null without enough of a record to say. */
  trend: 'steady' | 'filling' | 'uneven' | null;
  daysUntilFull: number | null;
}

export interface DiskArray extends Common<'DiskArray', typeof ARRAY_STATES> {
  hostId: string;
  kind: 'RAID' | 'ZFS';
  device: string;
  /** "1 of 2 drives working, rebuilding". */
  detail: string | null;
}

export interface Target extends Common<'ScrapeTarget', typeof TARGET_STATES>, Scraped {
  address: string;
}

export interface AlertRule extends Common<'AlertRule', typeof RULE_STATES> {
  severity: Concern['severity'];
  /** What each firing alert says of itself. */
  summaries: string[];
  /** The hosts that it is firing for. */
  addresses: string[];
}

/** Anything that Prometheus tells of. */
export type Part = Host | Disk | DiskArray | Target | AlertRule;

export const ofType = <Type extends Part['type']>(parts: Part[], type: Type) =>
  parts.filter((part): part is Extract<Part, { type: Type }> => part.type === type);

export const isWell = ({ state }: Part) => ['UP', 'FINE', 'HEALTHY', 'QUIET', 'PENDING'].includes(state);
export const isTroubled = (part: Part) => !isWell(part) && part.state !== 'UNKNOWN';
export const isFaulty = ({ state }: Part) => ['FULL', 'READ_ONLY', 'DEGRADED', 'FAILED'].includes(state);
