import { setImmediate as nextTurn } from 'node:timers/promises';
import * as z from 'zod';
import type { Run } from '../../gateway/graph.ts';
import {
  CheckPatternMiningDocument,
  CheckSelfTestDocument,
  ReportHealthDocument,
  type ReportHealthQuery,
} from '../../generated/operations.ts';
import { defineRoute } from './route.ts';
import { minutesBetween, timestamp } from './wire.ts';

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
      minutes_since_last_snapshot: minutesBetween(lastSuccessAt, now),
    }),
    expected_interval_minutes: Math.ceil(everyMinutes),
    ...(lastError && { error: lastError }),
  };
}

/** The two parts of /health that concern the self-test and patterns. */
async function insightHealth(
  run: Run,
  health: Health,
): Promise<Record<'adversarial_testing' | 'temporal_pattern_detection', Report>> {
  // Fetched in separate turns of the event loop, because the first use of each builds its subgraph.
  const { adversarialTesting: testing } = await run(CheckSelfTestDocument, {});
  await nextTurn();
  const { patternMining: mining } = await run(CheckPatternMiningDocument, {});
  const reportOf = (name: string): Report => {
    const { status = 'DISABLED', lastRunAt, lastError } = health.jobs.find((job) => job.name === name) ?? {};
    if (status === 'DISABLED' || !lastRunAt) return { status: status.toLowerCase() };
    return {
      status: status.toLowerCase(),
      last_run: timestamp(lastRunAt),
      minutes_since_last_run: minutesBetween(lastRunAt, health.now),
      ...(lastError && { error: lastError }),
    };
  };
  const [selfTest, patterns] = [reportOf('adversarial'), reportOf('patterns')];
  const selfTestCounts = {
    total_combinations_tried: testing.combinationsTried,
    flagged_for_review: testing.openFindings,
  };
  const patternCounts = {
    status: patterns.status === 'ok' && mining.lastRun?.comparisonsRun === 0 ? 'insufficient_data' : patterns.status,
    events_in_last_window: mining.lastRun?.eventsConsidered ?? 0,
    total_candidates: mining.pending + mining.confirmed + mining.unconfirmed,
    confirmed_patterns: mining.confirmed,
    unconfirmed_patterns: mining.unconfirmed,
    pending_candidates: mining.pending,
  };
  return {
    adversarial_testing: selfTest.status === 'disabled' ? selfTest : { ...selfTest, ...selfTestCounts },
    temporal_pattern_detection: patterns.last_run ? { ...patterns, ...patternCounts } : patterns,
  };
}

const statusSchema = z.object({ status: z.enum(['ok', 'degraded']) });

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
        status: sources.storage?.status === 'error' ? ('degraded' as const) : ('ok' as const),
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
