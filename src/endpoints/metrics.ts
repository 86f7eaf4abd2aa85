import type { FastifyInstance } from 'fastify';
import type { Graph } from '../gateway/graph.ts';
import type { Served } from '../gateway/traffic.ts';
import { ReportHealthDocument } from '../generated/operations.ts';
import { SECOND } from '../platform/clock.ts';

const BUCKETS_MS = [1, 5, 25, 100, 250, 1000, 2500, 10_000, Number.POSITIVE_INFINITY];

type Sample = [suffix: string, value: number];

const labelled = (labels: Record<string, string | number>) =>
  `{${Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(String(value))}`)}}`;

const family = (name: string, type: string, help: string, samples: Sample[]) =>
  `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${samples.map(([suffix, value]) => `${name}${suffix} ${value}\n`).join('')}`;

const gauge = (name: string, help: string, value: number | Sample[]) =>
  family(name, 'gauge', help, typeof value === 'number' ? [['', value]] : value);

/** A histogram by route and status. A client library would weigh on every start, scraped or not. */
class Durations {
  private readonly series: Array<{ route: string; status: number; ms: number; counts: number[] }> = [];

  add({ route, status, ms }: Served): void {
    let series = this.series.find((each) => each.status === status && each.route === route);
    if (!series) {
      series = { route, status, ms: 0, counts: BUCKETS_MS.map(() => 0) };
      this.series.push(series);
    }
    series.ms += ms;
    const bucket = BUCKETS_MS.findIndex((bound) => ms <= bound);
    series.counts[bucket] = (series.counts[bucket] ?? 0) + 1;
  }

  samples(): Sample[] {
    return this.series.flatMap(({ route, status, ms, counts }): Sample[] => {
      let total = 0;
      const buckets = BUCKETS_MS.map((bound, index): Sample => {
        total += counts[index] ?? 0;
        return [`_bucket${labelled({ route, status, le: Number.isFinite(bound) ? bound / SECOND : '+Inf' })}`, total];
      });
      const labels = labelled({ route, status });
      return [...buckets, [`_sum${labels}`, ms / SECOND], [`_count${labels}`, total]];
    });
  }
}

/** Prometheus's /metrics. */
export const metricsFace = (graph: Graph) => async (server: FastifyInstance) => {
  const durations = new Durations();
  server.traffic.served.add((served) => durations.add(served));

  server.get('/metrics', async ({ caller }, reply) => {
    const { sources, jobs, cache } = (await graph.runAs({ caller, face: 'rest' })(ReportHealthDocument, {})).health;
    const whetherOk = (label: string, all: Array<{ name: string; status: string }>) =>
      all
        .filter(({ status }) => !['NOT_CONFIGURED', 'DISABLED', 'NEVER_RAN'].includes(status))
        .map(({ name, status }): Sample => [labelled({ [label]: name }), Number(status === 'OK')]);
    const { user, system } = process.cpuUsage();
    const families = [
      family(
        'hearthgraph_http_request_duration_seconds',
        'histogram',
        'Time to answer a request.',
        durations.samples(),
      ),
      gauge('hearthgraph_source_up', "Whether a configured source's backend works.", whetherOk('source', sources)),
      gauge('hearthgraph_job_ok', 'Whether a job last succeeded, and recently enough.', whetherOk('name', jobs)),
      gauge('hearthgraph_cache_entries', 'Cached answers.', cache.entries),
      gauge('hearthgraph_open_sockets', 'Open WebSockets and event streams.', server.traffic.streams.size),
      gauge('process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss()),
      gauge('process_start_time_seconds', 'When the process started.', Math.round(performance.timeOrigin / SECOND)),
      family('process_cpu_seconds_total', 'counter', 'CPU time used.', [['', (user + system) / 1e6]]),
    ];
    return reply.type('text/plain; version=0.0.4; charset=utf-8').send(families.join(''));
  });
};
