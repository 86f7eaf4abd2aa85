import * as z from 'zod';
import type { SelfTestFinding } from '../../adversarial/store.ts';
import { labelOf, type Pattern } from '../../patterns/model.ts';
import { orNull } from '../../platform/network/schemas.ts';
import type { LoggedQuery } from '../../search/query-log.ts';

/** Mnemolis writes UTC. */
export const timestamp = z
  .string()
  .transform((text) => Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text.replace(' ', 'T')}Z`))
  .pipe(z.number());
const flag = z.coerce.boolean().default(false);
const text = orNull(z.string());

export const queryRow = z
  .object({
    timestamp,
    query: z.string(),
    source_requested: text,
    source_used: text,
    cached: flag,
    success: flag,
    latency_ms: orNull(z.number()),
    fallback_occurred: flag,
  })
  .transform(
    (row): LoggedQuery => ({
      at: row.timestamp,
      query: row.query,
      face: 'mnemolis',
      sourceRequested: row.source_requested ?? 'auto',
      sourceUsed: row.source_used ?? '',
      cached: row.cached,
      success: row.success,
      empty: false,
      fellBack: row.fallback_occurred,
      latencyMs: Math.round(row.latency_ms ?? 0),
    }),
  );

export const patternRow = z
  .object({
    event_type_a: z.string(),
    event_type_b: z.string(),
    lag_window_minutes: z.number(),
    status: z.enum(['candidate', 'confirmed', 'unconfirmed']),
    raw_count: z.number(),
    expected_count_null: z.number(),
    p_value: z.number(),
    corrected_threshold: z.number(),
    num_comparisons_in_pass: z.number(),
    discovery_window_start: timestamp,
    discovery_window_end: timestamp,
    validation_window_start: orNull(timestamp),
    validation_window_end: orNull(timestamp),
    validation_raw_count: orNull(z.number()),
    first_found_timestamp: timestamp,
    last_checked_timestamp: timestamp,
  })
  .transform(
    (row): Pattern => ({
      eventA: row.event_type_a,
      eventB: row.event_type_b,
      labelA: labelOf(row.event_type_a),
      labelB: labelOf(row.event_type_b),
      lagMinutes: row.lag_window_minutes,
      status: row.status.toUpperCase() as Pattern['status'],
      count: row.raw_count,
      occasions: null,
      expectedCount: row.expected_count_null,
      pValue: row.p_value,
      threshold: row.corrected_threshold,
      comparisons: row.num_comparisons_in_pass,
      delays: [],
      discoveryFrom: row.discovery_window_start,
      discoveryTo: row.discovery_window_end,
      validationFrom: row.validation_window_start,
      validationTo: row.validation_window_end,
      validationCount: row.validation_raw_count,
      foundAt: row.first_found_timestamp,
      checkedAt: row.last_checked_timestamp,
    }),
  );

export const findingRow = z
  .object({
    fingerprint: z.string(),
    recipe_name: z.string(),
    first_seen_timestamp: timestamp,
    times_generated: z.number(),
    last_query_text: z.string(),
    last_source_used: text,
    last_latency_ms: orNull(z.number()),
    last_flagged_reason: text,
    last_run_timestamp: timestamp,
    first_flagged_reason: text,
    first_flagged_timestamp: orNull(timestamp),
    review_status: text,
    last_flagged_result_excerpt: text,
  })
  .transform(
    (row): SelfTestFinding => ({
      fingerprint: row.fingerprint,
      recipe: row.recipe_name,
      question: row.last_query_text,
      timesAsked: row.times_generated,
      firstAskedAt: row.first_seen_timestamp,
      lastAskedAt: row.last_run_timestamp,
      sourceUsed: row.last_source_used,
      latencyMs: row.last_latency_ms,
      reason: row.last_flagged_reason,
      firstReason: row.first_flagged_reason ?? row.last_flagged_reason,
      firstFlaggedAt: row.first_flagged_timestamp,
      excerpt: row.last_flagged_result_excerpt,
      dismissed: row.review_status === 'dismissed',
    }),
  );

export const eventRow = z.object({ source: z.string(), event_type: z.string(), timestamp, raw_detail: text });
export const snapshotRow = z.object({ source: z.string(), timestamp, content: z.string() });
