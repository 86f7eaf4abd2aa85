import type { HistorySupplier } from '../../history/series.ts';
import { type Problem, toProblem } from '../../platform/problem.ts';
import type { Monitor, MonitorFeed } from './model.ts';

export interface MonitorList {
  monitors: Monitor[];
  /** Why some monitors are missing. */
  shortfall?: Problem;
}

/** Uptime Kuma and the built-in checks, as one. */
export class CombinedFeed implements MonitorFeed {
  constructor(private readonly feeds: MonitorFeed[]) {}

  async monitors(signal?: AbortSignal): Promise<Monitor[]> {
    return (await Promise.all(this.feeds.map((feed) => feed.monitors(signal)))).flat();
  }

  /** Lists what is available even if one feed fails. That feed's monitors keep their names, and have no data. */
  async survey(signal?: AbortSignal): Promise<MonitorList> {
    const failures: unknown[] = [];
    const lists = await Promise.all(
      this.feeds.map((feed) =>
        feed.monitors(signal).catch((error) => {
          failures.push(error);
          return feed.known().map((monitor): Monitor => ({ ...monitor, ...NOTHING_KNOWN }));
        }),
      ),
    );
    if (failures.length === this.feeds.length) throw failures[0];
    return { monitors: lists.flat(), shortfall: failures.length > 0 ? toProblem(failures[0]) : undefined };
  }

  known(): Monitor[] {
    return this.feeds.flatMap((feed) => feed.known());
  }

  readonly history: HistorySupplier = async (request, signal) =>
    (await Promise.all(this.feeds.map((feed) => feed.history(request, signal)))).flat();

  live(): boolean {
    return this.feeds.every((feed) => feed.live());
  }

  onChange(listener: (id?: string) => void): () => void {
    const stops = this.feeds.map((feed) => feed.onChange(listener));
    return () => {
      for (const stop of stops) stop();
    };
  }
}

const NOTHING_KNOWN = {
  status: 'NO_DATA',
  since: null,
  reason: null,
  uptimeDay: null,
  certificateDaysLeft: null,
  checks: [],
} satisfies Partial<Monitor>;

/** A placeholder for the monitors that could not be read. Only Uptime Kuma can fail this way. */
export const unreadMonitors = ({ message }: Problem): Monitor => ({
  ...NOTHING_KNOWN,
  id: 'uptime-kuma',
  name: 'Uptime Kuma',
  kind: 'source',
  isGroup: false,
  groupId: null,
  tags: [],
  reason: message,
  url: null,
});
