import type { FastifyInstance } from 'fastify';
import type { Graph } from '../../gateway/graph.ts';
import type { Served } from '../../gateway/traffic.ts';
import { ReportHealthDocument } from '../../generated/operations.ts';
import type { Metrics } from './registry.ts';

/** Most installations are never scraped, so the library waits for a scrape or for this many requests to count. */
const MOST_UNCOUNTED = 5000;

/** Prometheus's /metrics. */
export const metricsFace = (graph: Graph) => async (server: FastifyInstance) => {
  const uncounted: Served[] = [];
  let metrics: Metrics | undefined;
  async function load(): Promise<Metrics> {
    const { Metrics } = await import('./registry.ts');
    metrics ??= new Metrics();
    for (const served of uncounted.splice(0)) metrics.count(served);
    return metrics;
  }
  server.traffic.served.add((served) => {
    if (metrics) metrics.count(served);
    else if (uncounted.push(served) === MOST_UNCOUNTED) void load();
  });

  server.get('/metrics', async ({ caller }, reply) => {
    const { health } = await graph.runAs({ caller, face: 'rest' })(ReportHealthDocument, {});
    const loaded = await load();
    return reply.type(loaded.contentType).send(await loaded.text(health, server.traffic.streams.size));
  });
};
