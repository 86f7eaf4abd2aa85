import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Served } from '../../gateway/traffic.ts';
import type { ReportHealthQuery } from '../../generated/operations.ts';
import { SECOND } from '../../platform/clock.ts';

const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];
/** These have no sample, since they are neither well nor failing. */
const UNMEASURED = ['NOT_CONFIGURED', 'DISABLED', 'NEVER_RAN'];

/** One server's metrics. */
export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  private readonly durations = new Histogram({
    name: 'hearthgraph_http_request_duration_seconds',
    help: 'Time to answer a request.',
    labelNames: ['route', 'status'],
    buckets: BUCKETS,
    registers: [],
  });

  count({ route, status, ms }: Served): void {
    this.durations.observe({ route, status }, ms / SECOND);
  }

  /** All but the durations describe this moment, so each scrape has a registry of its own. */
  text({ sources, jobs, cache }: ReportHealthQuery['health'], openSockets: number): Promise<string> {
    const registry = new Registry();
    const registers = [registry];
    registry.registerMetric(this.durations);
    const gauge = (name: string, help: string, value: number) => new Gauge({ name, help, registers }).set(value);
    function whetherOk(name: string, help: string, label: string, all: Array<{ name: string; status: string }>) {
      const metric = new Gauge({ name, help, labelNames: [label], registers });
      for (const each of all)
        if (!UNMEASURED.includes(each.status)) metric.set({ [label]: each.name }, Number(each.status === 'OK'));
    }
    const { user, system } = process.cpuUsage();
    whetherOk('hearthgraph_source_up', "Whether a configured source's backend works.", 'source', sources);
    whetherOk('hearthgraph_job_ok', 'Whether a job last succeeded, and recently enough.', 'name', jobs);
    gauge('hearthgraph_cache_entries', 'Cached answers.', cache.entries);
    gauge('hearthgraph_open_sockets', 'Open WebSockets and event streams.', openSockets);
    gauge('process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss());
    gauge('process_start_time_seconds', 'When the process started.', Math.round(performance.timeOrigin / SECOND));
    new Counter({ name: 'process_cpu_seconds_total', help: 'CPU time used.', registers }).inc((user + system) / 1e6);
    return registry.metrics();
  }
}
