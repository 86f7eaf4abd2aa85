import { z } from 'zod';
import { ReportHealthDocument, type ReportHealthQuery } from '../../generated/operations.ts';
import { MINUTE } from '../../platform/clock.ts';
import { insightHealth } from './insight.ts';
import { defineRoute } from './route.ts';
import { oneDecimal, timestamp } from './wire.ts';

type Health = ReportHealthQuery['health'];

const reportSchema = z.looseObject({ status: z.string(), error: z.string().optional() });
type Report = z.infer<typeof reportSchema>;

function sourceReport({ status, problem, facts }: Health['sources'][number]): Report {
  if (status === 'ERROR') return { status: 'error', error: `${problem?.message} ${problem?.fix}` };
  const isCount = (name: string, value: string) => /^\d+$/.test(value) && !/version|model/.test(name);
  const told = facts.map(({ name, value }) => [name, isCount(name, value) ? Number(value) : value]);
  return { ...Object.fromEntries(told), status: status.toLowerCase() };
}

function snapshotReport(
  { status, everyMinutes, lastSuccessAt, lastError }: Health['jobs'][number],
  now: string,
): Report {
  return {
    status: status.toLowerCase(),
    ...(lastSuccessAt && {
      last_snapshot: timestamp(lastSuccessAt),
      minutes_since_last_snapshot: oneDecimal((Date.parse(now) - Date.parse(lastSuccessAt)) / MINUTE),
    }),
    expected_interval_minutes: Math.ceil(everyMinutes),
    ...(lastError && { error: lastError }),
  };
}

const statusSchema = z.object({ status: z.literal('ok') });

export const healthRoutes = [
  defineRoute({
    method: 'GET',
    path: '/health',
    summary:
      'Reports on each backend and job. It is 200, and quick, whatever state they are in. Without a key it gives only `status`.',
    public: true,
    reply: z.union([
      statusSchema.extend({
        kiwix_books_loaded: z.int(),
        cache_entries: z.int(),
        cache_max_size: z.int(),
        routing_cache_entries: z.int(),
        routing_cache_max_size: z.int(),
        snapshot_jobs: z.record(z.string(), reportSchema),
        adversarial_testing: reportSchema,
        temporal_pattern_detection: reportSchema,
        sources: z.record(z.string(), reportSchema),
      }),
      statusSchema,
    ]),
    async handle({ run, request }) {
      if (!request.identity) return { status: 'ok' as const };
      const { health } = await run(ReportHealthDocument, {});
      const sources = Object.fromEntries(health.sources.map((source) => [source.name, sourceReport(source)]));
      const snapshots = health.jobs
        .filter(({ name }) => name.startsWith('snapshot:'))
        .map((job) => [job.name.replace('snapshot:', ''), snapshotReport(job, health.now)]);
      return {
        status: 'ok' as const,
        kiwix_books_loaded: Number(sources.kiwix?.books ?? 0),
        cache_entries: health.cache.entries,
        cache_max_size: health.cache.maxSize,
        routing_cache_entries: health.routingCache.entries,
        routing_cache_max_size: health.routingCache.maxSize,
        snapshot_jobs: Object.fromEntries(snapshots),
        ...(await insightHealth(run, health)),
        sources,
      };
    },
  }),
];
