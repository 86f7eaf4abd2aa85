import type { HistorySupplier } from '../../history/series.ts';

export const MONITOR_STATUSES = {
  UP: 'Its last check passed.',
  DOWN: 'Its checks are failing.',
  PENDING: 'A check failed, and it is being retried before it counts as down.',
  MAINTENANCE: 'It is in a maintenance window.',
  PAUSED: 'It is not being checked.',
  NO_DATA: 'It has no recent check, so nothing is known.',
} as const;

export type MonitorStatus = keyof typeof MONITOR_STATUSES;

export const KEPT_CHECKS = 50;

export interface Check {
  at: number;
  status: MonitorStatus;
  message: string;
  responseMs: number | null;
}

export interface Monitor {
  id: string;
  name: string;
  /** The kind of check, such as http or port. */
  kind: string;
  /** The host or the container that it checks. */
  host?: string;
  port?: number;
  /** A group only mirrors its children, so counting it would report an outage twice. */
  isGroup: boolean;
  groupId: string | null;
  tags: string[];
  status: MonitorStatus;
  /** When it entered this status, if that is known. */
  since: number | null;
  /** Why it is not up. */
  reason: string | null;
  /** The share of the last day that it was up, from 0 to 1. */
  uptimeDay: number | null;
  certificateDaysLeft: number | null;
  url: string | null;
  /** Its latest checks, oldest first. */
  checks: Check[];
}

/** Where monitors come from. */
export interface MonitorFeed {
  /** Their state now. Throws rather than return an old one. */
  monitors(signal?: AbortSignal): Promise<Monitor[]>;
  /** The monitors as last seen, for their names. */
  known(): Monitor[];
  /** History for those of the requested monitors that belong to this feed. */
  history: HistorySupplier;
  /** Whether changes are arriving by themselves. */
  live(): boolean;
  /**
   * Calls back with a monitor's id when it may have changed, and with none when all may have. Returns a function that
   * stops it.
   */
  onChange(listener: (id?: string) => void): () => void;
}

/** Groups only mirror their members, so they are never counted. */
export const servicesOf = (monitors: Monitor[]) => monitors.filter(({ isGroup }) => !isGroup);

export function summaryOf(monitors: Monitor[]) {
  const services = servicesOf(monitors);
  const count = (wanted: MonitorStatus) => services.filter(({ status }) => status === wanted).length;
  const [up, paused] = [count('UP'), count('PAUSED')];
  return {
    total: services.length,
    up,
    down: count('DOWN'),
    pending: count('PENDING'),
    maintenance: count('MAINTENANCE'),
    paused,
    noData: count('NO_DATA'),
    allUp: up > 0 && up + paused === services.length,
  };
}
