import type { FastifyInstance } from 'fastify';
import { Gauge, Histogram, Registry } from 'prom-client';
import type { Graph } from '../gateway/graph.ts';
import { ReportHealthDocument, type ReportHealthQuery } from '../generated/operations.ts';
import { SECOND } from '../platform/clock.ts';

const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];

/** What holds at this moment, made anew for each scrape. */
function snapshotOf({ sources, jobs, cache }: ReportHealthQuery['health'], sockets: number): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name, help, labelNames, registers: [registry] });
  const up = gauge('hearthgraph_source_up', "Whether a configured source's backend works.", 'source');
  for (const { name, status } of sources) if (status !== 'NOT_CONFIGURED') up.labels(name).set(Number(status === 'OK'));
  const ok = gauge('hearthgraph_job_ok', 'Whether a job last succeeded, and recently enough.', 'name');
  for (const { name, status } of jobs)
    if (status !== 'DISABLED' && status !== 'NEVER_RAN') ok.labels(name).set(Number(status === 'OK'));
  gauge('hearthgraph_cache_entries', 'Cached answers.').set(cache.entries);
  gauge('hearthgraph_open_sockets', 'Open WebSockets and event streams.').set(sockets);
  gauge('process_resident_memory_bytes', 'Resident memory.').set(process.memoryUsage.rss());
  gauge('process_start_time_seconds', 'When the process started.').set(Math.round(performance.timeOrigin / SECOND));
  return registry;
}

/** Prometheus's /metrics. */
export const metricsFace = (graph: Graph) => async (server: FastifyInstance) => {
  const requests = new Registry();
  const durations = new Histogram({
    name: 'hearthgraph_http_request_duration_seconds',
    help: 'Time to answer a request.',
    labelNames: ['route', 'status'],
    buckets: BUCKETS,
    registers: [requests],
  });
  server.traffic.served.add(({ route, status, ms }) => durations.observe({ route, status }, ms / SECOND));

  server.get('/metrics', async ({ caller }, reply) => {
    const { health } = await graph.runAs({ caller, face: 'rest' })(ReportHealthDocument, {});
    const all = Registry.merge([snapshotOf(health, server.traffic.streams.size), requests]);
    return reply.type(all.contentType).send(await all.metrics());
  });
};
