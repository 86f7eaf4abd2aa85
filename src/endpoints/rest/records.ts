import * as z from 'zod';
import {
  ClearCacheDocument,
  ClearQueryLogDocument,
  ClearRoutingCacheDocument,
  ListCachedAnswersDocument,
  ListCachedDecisionsDocument,
  ListLoggedQueriesDocument,
  ReadServerClockDocument,
  ReportQueryStatsDocument,
} from '../../generated/operations.ts';
import { SECOND } from '../../platform/clock.ts';
import { defineRoute } from './route.ts';
import { limitOf, oneDecimal, timestamp } from './wire.ts';

const listOf = <Shape extends z.ZodRawShape>(entry: Shape) =>
  z.object({ count: z.int(), entries: z.array(z.object(entry)) });
const listed = <Entry>(entries: Entry[]) => ({ count: entries.length, entries });

const clearedSchema = z.object({ status: z.literal('cleared'), entries_removed: z.int() });
const cleared = ({ removed }: { removed: number }) => ({ status: 'cleared' as const, entries_removed: removed });

const agesShape = { age_seconds: z.int(), ttl_seconds: z.int(), expires_in: z.int() };
function ages(from: string, to: string, now: string) {
  const seconds = (start: string, end: string) => Math.round((Date.parse(end) - Date.parse(start)) / SECOND);
  return { age_seconds: seconds(from, now), ttl_seconds: seconds(from, to), expires_in: seconds(now, to) };
}

const percent = (share: number) => oneDecimal(share * 100);

export const recordRoutes = [
  defineRoute({
    method: 'GET',
    path: '/cache',
    summary: 'Lists the cached answers. For operators.',
    reply: listOf({ source: z.string(), query: z.string(), ...agesShape }),
    async handle({ run }) {
      const { cachedAnswers } = await run(ListCachedAnswersDocument, {});
      const { now } = (await run(ReadServerClockDocument, {})).health;
      return listed(
        (cachedAnswers ?? []).map(({ source, question, fetchedAt, expiresAt }) => ({
          source,
          query: question,
          ...ages(fetchedAt, expiresAt, now),
        })),
      );
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/cache/clear',
    summary: 'Drops every cached answer. For operators.',
    reply: clearedSchema,
    handle: async ({ run }) => cleared((await run(ClearCacheDocument, {})).cacheClear),
  }),

  defineRoute({
    method: 'GET',
    path: '/cache/routing',
    summary: "Lists the LLM's cached decisions. For operators.",
    reply: listOf({ query: z.string(), decision: z.string(), ...agesShape }),
    async handle({ run }) {
      const { cachedDecisions } = await run(ListCachedDecisionsDocument, {});
      const { now } = (await run(ReadServerClockDocument, {})).health;
      return listed(
        (cachedDecisions ?? []).map(({ question, decision, decidedAt, expiresAt }) => ({
          query: question,
          decision,
          ...ages(decidedAt, expiresAt, now),
        })),
      );
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/cache/routing/clear',
    summary: "Drops the LLM's cached decisions. For operators.",
    reply: clearedSchema,
    handle: async ({ run }) => cleared((await run(ClearRoutingCacheDocument, {})).routingCacheClear),
  }),

  defineRoute({
    method: 'GET',
    path: '/logs',
    summary: 'Lists the latest questions, newest first. For operators.',
    query: z.object({ limit: limitOf(50) }),
    reply: listOf({
      timestamp: z.string(),
      query: z.string(),
      source_requested: z.string(),
      source_used: z.string(),
      cached: z.boolean(),
      success: z.boolean(),
      latency_ms: z.int(),
    }),
    async handle({ query: { limit }, run }) {
      const { queryLog } = await run(ListLoggedQueriesDocument, { first: limit });
      return listed(
        (queryLog ?? []).map(({ at, query, sourceRequested, sourceUsed, cached, success, latencyMs }) => ({
          timestamp: timestamp(at),
          query,
          source_requested: sourceRequested,
          source_used: sourceUsed,
          cached,
          success,
          latency_ms: latencyMs,
        })),
      );
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/logs/clear',
    summary: 'Empties the query log. For operators.',
    reply: clearedSchema,
    handle: async ({ run }) => cleared((await run(ClearQueryLogDocument, {})).queryLogClear),
  }),

  defineRoute({
    method: 'GET',
    path: '/logs/stats',
    summary: 'Sums up the query log. For operators.',
    reply: z.object({
      total_queries: z.int(),
      unique_queries: z.int(),
      learned_queries: z.int(),
      cache_hit_rate_pct: z.number(),
      success_rate_pct: z.number(),
      fallback_count: z.int(),
      fallback_rate_pct: z.number(),
      avg_latency_ms: z.number(),
      ttfk_ms: z.number(),
      latency_by_source: z.record(z.string(), z.object({ avg_latency_ms: z.number(), query_count: z.int() })),
      fallback_by_target: z.object({ kiwix_or_news_fallback_to_web: z.int().optional() }),
      top_queries: z.array(
        z.object({
          query: z.string(),
          times_asked: z.int(),
          cache_hits: z.int(),
          cache_hit_rate: z.number(),
          min_latency_ms: z.int(),
          avg_latency_ms: z.number(),
          source: z.string(),
        }),
      ),
    }),
    async handle({ run }) {
      const { queryStats: stats } = await run(ReportQueryStatsDocument, {});
      if (!stats) throw new Error('queryStats was null without an error.');
      return {
        total_queries: stats.count,
        unique_queries: stats.distinct,
        learned_queries: stats.repeated,
        cache_hit_rate_pct: percent(stats.cacheHitRate),
        success_rate_pct: percent(stats.successRate),
        fallback_count: stats.fellBack,
        fallback_rate_pct: percent(stats.fallbackRate),
        avg_latency_ms: oneDecimal(stats.meanLatencyMs),
        ttfk_ms: oneDecimal(stats.firstAskLatencyMs),
        latency_by_source: Object.fromEntries(
          stats.sources.map(({ source, count, meanLatencyMs }) => [
            source,
            { avg_latency_ms: oneDecimal(meanLatencyMs), query_count: count },
          ]),
        ),
        fallback_by_target: stats.fellBack > 0 ? { kiwix_or_news_fallback_to_web: stats.fellBack } : {},
        top_queries: stats.topQuestions.map((each) => ({
          query: each.query,
          times_asked: each.count,
          cache_hits: each.cached,
          cache_hit_rate: percent(each.cacheHitRate),
          min_latency_ms: each.minLatencyMs,
          avg_latency_ms: oneDecimal(each.meanLatencyMs),
          source: each.source,
        })),
      };
    },
  }),
];
