import * as z from 'zod';
import {
  DismissFindingDocument,
  ListFindingsDocument,
  ListPatternsDocument,
  MinePatternsDocument,
  RestoreFindingDocument,
  RunSelfTestDocument,
} from '../../generated/operations.ts';
import { defineRoute } from './route.ts';
import { limitOf, timestamp } from './wire.ts';

const listOf = <Name extends string>(name: Name) =>
  z.object({
    status: z.literal('disabled').optional(),
    count: z.int(),
    [name]: z.array(z.record(z.string(), z.unknown())),
  });
const disabledUnless = (enabled: boolean) => (enabled ? {} : { status: 'disabled' as const });

const reviewRoute = (path: string, status: string, summary: string, document: typeof DismissFindingDocument) =>
  defineRoute({
    method: 'POST',
    path,
    summary,
    query: z.object({ fingerprint: z.string() }),
    reply: z.union([
      z.object({ status: z.literal(status), fingerprint: z.string() }),
      z.object({ detail: z.string() }),
    ]),
    async handle({ query: { fingerprint }, run, reply }) {
      if ((await run(document, { fingerprint })).finding) return { status, fingerprint };
      reply.status(404);
      return { detail: 'No combination found with that fingerprint' };
    },
  });

export const insightRoutes = [
  defineRoute({
    method: 'POST',
    path: '/adversarial/trigger',
    summary: 'Runs the self-test now, and waits.',
    reply: z.object({ status: z.string(), queries_run: z.int(), flagged: z.int() }),
    async handle({ run }) {
      const { adversarialRun: ran } = await run(RunSelfTestDocument, {});
      return { status: ran ? 'ran' : 'disabled', queries_run: ran?.queriesRun ?? 0, flagged: ran?.flagged ?? 0 };
    },
  }),

  defineRoute({
    method: 'GET',
    path: '/adversarial/flagged',
    summary: "Lists the self-test's findings, latest run first.",
    query: z.object({ limit: limitOf(50), include_dismissed: z.stringbool().default(false) }),
    reply: listOf('flagged'),
    async handle({ query, run }) {
      const data = await run(ListFindingsDocument, { first: query.limit, includeDismissed: query.include_dismissed });
      const flagged = (data.adversarialFindings ?? []).map((finding) => ({
        fingerprint: finding.fingerprint,
        recipe_name: finding.recipe,
        first_seen_timestamp: timestamp(finding.firstAskedAt),
        times_generated: finding.timesAsked,
        last_query_text: finding.question,
        last_source_used: finding.sourceUsed,
        last_latency_ms: finding.latencyMs,
        last_flagged_reason: finding.reason,
        last_run_timestamp: timestamp(finding.lastAskedAt),
        ever_flagged: finding.firstReason !== null,
        first_flagged_reason: finding.firstReason,
        first_flagged_timestamp: timestamp(finding.firstFlaggedAt),
        review_status: finding.dismissed ? 'dismissed' : null,
        last_flagged_result_excerpt: finding.excerpt,
        currently_flagged: finding.reason !== null,
      }));
      return { ...disabledUnless(data.adversarialTesting.enabled), count: flagged.length, flagged };
    },
  }),

  reviewRoute('/adversarial/dismiss', 'dismissed', 'Sets a finding aside.', DismissFindingDocument),
  reviewRoute('/adversarial/undismiss', 'undismissed', 'Undoes a dismissal.', RestoreFindingDocument),

  defineRoute({
    method: 'GET',
    path: '/temporal-patterns',
    summary: 'Lists the patterns on record, newest first.',
    query: z.object({ limit: limitOf(100), status: z.string().default('') }),
    reply: listOf('patterns'),
    async handle({ query, run }) {
      const status = (['CANDIDATE', 'CONFIRMED', 'UNCONFIRMED'] as const).find(
        (name) => name.toLowerCase() === query.status,
      );
      // A status that does not exist matches nothing.
      const data = await run(ListPatternsDocument, { status, first: query.status && !status ? 0 : query.limit });
      const patterns = data.patterns.map((pattern) => ({
        id: Number(pattern.id),
        event_type_a: pattern.eventA,
        event_type_b: pattern.eventB,
        lag_window_minutes: pattern.lagMinutes,
        status: pattern.status.toLowerCase(),
        raw_count: pattern.count,
        expected_count_null: pattern.expectedCount,
        p_value: pattern.pValue,
        corrected_threshold: pattern.threshold,
        num_comparisons_in_pass: pattern.comparisons,
        discovery_window_start: timestamp(pattern.discoveryFrom),
        discovery_window_end: timestamp(pattern.discoveryTo),
        validation_window_start: timestamp(pattern.validationFrom),
        validation_window_end: timestamp(pattern.validationTo),
        validation_raw_count: pattern.validationCount,
        first_found_timestamp: timestamp(pattern.foundAt),
        last_checked_timestamp: timestamp(pattern.checkedAt),
        note: pattern.note,
      }));
      return { ...disabledUnless(data.patternMining.enabled), count: patterns.length, patterns };
    },
  }),

  defineRoute({
    method: 'POST',
    path: '/temporal-patterns/trigger',
    summary: 'Looks for patterns now, and waits.',
    reply: z.object({
      status: z.string(),
      events_considered: z.int(),
      comparisons_run: z.int(),
      candidates_found: z.int(),
    }),
    async handle({ run }) {
      const { patternsMine: ran } = await run(MinePatternsDocument, {});
      return {
        status: ran ? 'ran' : 'disabled',
        events_considered: ran?.eventsConsidered ?? 0,
        comparisons_run: ran?.comparisonsRun ?? 0,
        candidates_found: ran?.candidatesFound ?? 0,
      };
    },
  }),
];
