import { expect, it } from 'vitest';
import { anomalyOf } from '../../src/adversarial/checks.ts';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from '../support/lab.ts';

const trigger = async (lab) => (await lab.post('/adversarial/trigger')).json();

it('leaves nothing in the cache or the log, and asks nothing outside', async () => {
  const lab = await startLab({ settings: { ADVERSARIAL_TEST_BATCH_SIZE: '28' } });
  await lab.data('{ rooms { id } monitors { id } }');
  expect(await trigger(lab)).toMatchObject({ status: 'ran', queries_run: 28 + 5 * 28 });
  expect([lab.web.queries, lab.forecast.calls.filter((call) => call.includes('/v1/search'))]).toEqual([[], []]);
  expect(await lab.data('{ queryLog { query } health { cache { entries } } }')).toEqual({
    queryLog: [],
    health: { cache: { entries: 0 } },
  });
  expect(
    (await lab.data('{ adversarialTesting { combinationsTried } }')).adversarialTesting.combinationsTried,
  ).toBeGreaterThan(20);
});

it('keeps a crash as a finding, which can be dismissed and restored', async () => {
  const start = ({ use }) => {
    const source = use(sourceSet).get('uptime');
    use(sourceSet).add({ ...source, connection: { ...source.connection, tell: () => null.text } });
  };
  const modules = [...registry, defineModule({ name: 'saboteur', start })];
  const lab = await startLab({ only: ['uptime'], modules, settings: { ADVERSARIAL_TEST_BATCH_SIZE: '7' } });
  await lab.data('{ monitors { id } }');
  await trigger(lab);
  const listed = async (query = '') => (await lab.get(`/adversarial/flagged${query}`)).flagged;
  const finding = (await listed()).find(({ last_flagged_reason }) => last_flagged_reason.startsWith('crash'));
  const review = (action, fingerprint = finding.fingerprint) =>
    lab.post(`/adversarial/${action}?fingerprint=${encodeURIComponent(fingerprint)}`);
  await review('dismiss');
  expect(await listed()).not.toContainEqual(expect.objectContaining({ fingerprint: finding.fingerprint }));
  expect(await listed('?include_dismissed=true')).toContainEqual({ ...finding, review_status: 'dismissed' });
  await review('undismiss');
  expect(await listed()).toContainEqual(finding);
  expect((await review('dismiss', 'none')).status).toBe(404);
});

const intent = (source) => ({ text: 'is it on', source, label: source, mustFind: true });
const CLEAN = {
  text: '',
  latencyMs: 5,
  asked: ['ha', 'uptime', 'news'],
  empty: [],
  steps: 3,
  hasCondition: true,
  headers: 3,
};
const LATENCY = { multiplier: 1.5, floorMs: 1000, leastSamples: 10, samples: { chain: Array(10).fill(900) } };

it.each([
  [undefined, {}, {}],
  ['source_mismatch', {}, { asked: ['web'] }],
  ['part_count_mismatch', {}, { headers: 1 }],
  ['discourse_framing_dropped_kiwix', { framed: true }, {}],
  ['conditional_remainder_missing_sections', { conditional: true }, { steps: 1 }],
  ['unexpected_empty', {}, { empty: ['ha'] }],
  ['latency_outlier', {}, { latencyMs: 1400 }],
  [undefined, {}, { latencyMs: 1300 }],
])('names the anomaly %s', (name, trial, outcome) => {
  const reason = anomalyOf(
    { recipe: 'chain', intents: CLEAN.asked.map(intent), ...trial },
    { ...CLEAN, ...outcome },
    LATENCY,
  );
  expect(reason?.split(':')[0]).toBe(name);
});

it('can be turned off', async () => {
  const lab = await startLab({ only: [], settings: { ADVERSARIAL_TEST_ENABLED: 'no' } });
  expect(await trigger(lab)).toEqual({ status: 'disabled', queries_run: 0, flagged: 0 });
  expect((await lab.get('/health')).adversarial_testing).toEqual({ status: 'disabled' });
});
