import { type Clock, DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import { groupedBy } from '../../platform/grouping.ts';
import { Problem } from '../../platform/problem.ts';
import { alertRulesOf } from './alerts.ts';
import type { PrometheusClient, Sample } from './client.ts';
import { arraysOf, diskId, disksOf } from './disks.ts';
import { distinct, type Earlier, type Exporter, hostOf, isHost, keyOf, named, targetOf } from './hosts.ts';
import type { Part } from './model.ts';
import { FIGURES, lastKnown, onInstances, PRESENT_FACTS, PRESENT_FIGURES, tagged } from './queries.ts';
import { type Trend, trendOf } from './trend.ts';

const TRENDS_KEPT_MS = 15 * MINUTE;
const TRENDS_WAIT_MS = 4 * SECOND;
/** A host that pushes its samples has no failing scrape when it dies. It just stops, as one that was removed does. */
const SILENT_KEPT_MS = DAY;

const nothingScraped = () =>
  new Problem('BACKEND_ERROR', 'Prometheus has no recent samples of any target.', 'See its Targets page.');

/** Turns Prometheus's series into hosts, disks, arrays, targets and alert rules. */
export class PartsReader {
  /** What each target last had, since the series of one that is down vanish at once. */
  private readonly remembered = new Map<string, Exporter & { seenAt: number }>();
  private trends = { at: -Infinity, byDisk: new Map<string, Trend>() };

  constructor(
    private readonly client: PrometheusClient,
    private readonly clock: Clock,
  ) {}

  async parts(earlier: Earlier, signal: AbortSignal): Promise<Part[]> {
    const [samples, rules] = await Promise.all([
      Promise.all([...PRESENT_FACTS, PRESENT_FIGURES].map((query) => this.client.instant(query, signal))),
      this.client.rules(signal),
    ]);
    if (samples.flat().length === 0) throw nothingScraped();
    const [exporters] = await Promise.all([this.exporters(samples.flat(), signal), this.refreshTrends(signal)]);
    const all = [...exporters.values()];
    const hosts = distinct(all.filter(isHost).map((each) => hostOf(each, earlier)));
    const storage = hosts.flatMap((host) => {
      const exporter = exporters.get(host.id) as Exporter;
      return [...disksOf(host, exporter, this.trends.byDisk, earlier), ...arraysOf(host, exporter)];
    });
    const targets = all.filter((each) => !isHost(each)).map(targetOf);
    return [hosts, storage, targets, alertRulesOf(rules)].flatMap((some: Part[]) =>
      some.sort((one, other) => (one.name < other.name ? -1 : 1)),
    );
  }

  private async exporters(samples: Sample[], signal: AbortSignal): Promise<Map<string, Exporter>> {
    const now = this.clock.elapsed();
    const all = new Map<string, Exporter>();
    for (const [key, series] of groupedBy(samples, ({ labels }) => keyOf(labels))) {
      const { job = '', instance = '' } = series[0]?.labels ?? {};
      const state = named(series, 'up').some(({ value }) => value === 0) ? 'DOWN' : 'UP';
      all.set(key, { job, instance, state, samples: series.filter(({ labels }) => labels.__name__ !== 'up') });
    }
    const unseenTargets = [...all].filter(([key, { state }]) => state === 'DOWN' && !this.remembered.has(key));
    const query = lastKnown(onInstances(unseenTargets.map(([, { instance }]) => instance)));
    // A target that is down is still reported if its last series cannot be fetched.
    const past = unseenTargets.length > 0 ? await this.client.instant(query, signal).catch(() => []) : [];
    for (const [key, exporter] of all) {
      if (exporter.state === 'DOWN') {
        const last = this.remembered.get(key)?.samples ?? past.filter(({ labels }) => keyOf(labels) === key);
        exporter.samples = last.filter(({ labels }) => !labels.figure);
      }
      this.remembered.set(key, { ...exporter, seenAt: now });
    }
    for (const [key, last] of this.remembered) {
      if (all.has(key)) continue;
      const samples = last.samples.filter(({ labels }) => !labels.figure);
      if (last.state === 'UP' && isHost(last) && now - last.seenAt < SILENT_KEPT_MS)
        all.set(key, { ...last, state: 'UNKNOWN', samples });
      else this.remembered.delete(key);
    }
    return all;
  }

  /** A failure here only leaves disks without trends. */
  private async refreshTrends(signal: AbortSignal): Promise<void> {
    const [at, now] = [this.clock.elapsed(), this.clock.now()];
    if (at - this.trends.at < TRENDS_KEPT_MS) return;
    const patience = AbortSignal.any([signal, AbortSignal.timeout(TRENDS_WAIT_MS)]);
    const query = tagged('figure', { free: FIGURES.free(onInstances()) });
    const lines = await this.client.range(query, now - 7 * DAY, now, HOUR, patience).catch(() => []);
    const trends = lines.flatMap(({ labels, points }) => {
      const trend = trendOf(points);
      return trend ? [[diskId(keyOf(labels), labels.volume ?? ''), trend] as const] : [];
    });
    if (!signal.aborted) this.trends = { at, byDisk: new Map(trends) };
  }
}
