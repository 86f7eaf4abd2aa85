import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { temporaryFolder } from '../support/lab.ts';

export const at = (time) => `2027-03-09T${time}:00Z`;
const door = (state) =>
  JSON.stringify([{ entity_id: 'binary_sensor.patio', state, friendly_name: 'Patio Door', device_class: 'door' }]);
const snapshot = (time, source, content) => ({ timestamp: at(time), source, content });
const logged = (time, query) => ({
  timestamp: at(time),
  query,
  source_requested: 'auto',
  source_used: 'web',
  cached: 0,
  success: 1,
  latency_ms: 12,
  fallback_occurred: 1,
});

export const PATTERN = {
  event_type_a: 'lock.gate:unlocked',
  event_type_b: 'binary_sensor.patio:opened',
  lag_window_minutes: 30,
  status: 'confirmed',
  raw_count: 8,
  expected_count_null: 1.3,
  p_value: 0.0001,
  corrected_threshold: 0.001,
  num_comparisons_in_pass: 42,
  discovery_window_start: at('01:00'),
  discovery_window_end: at('02:00'),
  validation_window_start: at('02:00'),
  validation_window_end: at('03:00'),
  validation_raw_count: 6,
  first_found_timestamp: at('02:00'),
  last_checked_timestamp: at('03:00'),
};
export const FINDING = {
  fingerprint: '["a", "b"]',
  recipe_name: 'multi_intent_chain',
  first_seen_timestamp: at('01:00'),
  times_generated: 2,
  last_query_text: 'a and b',
  last_source_used: 'web',
  last_latency_ms: 9,
  last_flagged_reason: 'unexpected_empty',
  last_run_timestamp: at('02:00'),
  first_flagged_reason: 'unexpected_empty',
  first_flagged_timestamp: at('01:00'),
  review_status: null,
  last_flagged_result_excerpt: 'Nothing',
};

/** A data folder with Mnemolis's file, table and column names. */
export function mnemolisFolder() {
  const folder = temporaryFolder();
  const write = (file, table, rows) => {
    const database = new Sqlite(join(folder, file));
    const columns = Object.keys(rows[0]);
    database.exec(`pragma journal_mode = wal; create table ${table} (id integer primary key, ${columns})`);
    for (const row of rows)
      database.prepare(`insert into ${table} (${columns}) values (${columns.map((name) => `@${name}`)})`).run(row);
    database.close();
  };
  write('query_log.db', 'query_log', [
    logged('08:00', 'same'),
    logged('08:00', 'same'),
    { ...logged('09:00', 'broken'), timestamp: 'never' },
  ]);
  write('snapshots.db', 'snapshots', [
    snapshot('12:00', 'uptime', 'All 3 monitored services are up.'),
    snapshot('12:00', 'ha', door('off')),
    snapshot('12:02', 'uptime', 'DOWN (1): Plex. 2 of 3 services are up.'),
    snapshot('12:04', 'uptime', 'Could not connect to Uptime Kuma: timed out'),
    snapshot('12:05', 'ha', door('on')),
    snapshot('12:06', 'uptime', 'All 3 monitored services are up.'),
    snapshot('12:10', 'ha', door('unavailable')),
  ]);
  const event = (time, event_type) => ({ source: 'ha', event_type, timestamp: at(time), raw_detail: '' });
  write('temporal_patterns.db', 'temporal_events', [
    event('07:00', 'lock.gate:unlocked'),
    event('12:05', 'binary_sensor.patio:opened'),
  ]);
  write('temporal_patterns.db', 'temporal_patterns', [PATTERN]);
  write('adversarial_testing.db', 'adversarial_combinations', [FINDING]);
  writeFileSync(join(folder, 'cache.json'), '{}');
  return folder;
}
