import { expect, it } from 'vitest';
import { routes } from '../../src/endpoints/rest/routes.ts';
import { fixture, startLab } from '../support/lab.ts';

/** Recorded from Mnemolis 3.50.30, with texts and lists cut short. */
const recordings = fixture('mnemolis-3.50.30/replies.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** Objects whose keys are data. */
const MAPS = new Set(['areas', 'latency_by_source', 'files']);
/** Lists that a short-lived lab leaves empty. The tests of their features check the items. */
const MAY_BE_EMPTY = new Set(['flagged', 'patterns', 'sources_with_changes']);
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

const typeOf = (value) =>
  value === null ? 'null' : Array.isArray(value) ? 'list' : TIMESTAMP.test(value) ? 'timestamp' : typeof value;

/** Where `ours` lacks a field of `theirs`, or gives it another type. */
function differences(theirs, ours, path) {
  const name = path.split('.').at(-1);
  if (theirs === null) return ours === undefined ? [`${path} is missing`] : [];
  if (typeOf(theirs) !== typeOf(ours)) return [`${path} is ${typeOf(ours)}, not ${typeOf(theirs)}`];
  if (typeof theirs !== 'object') return [];
  if (!Array.isArray(theirs) && !MAPS.has(name))
    return Object.entries(theirs).flatMap(([key, value]) => differences(value, ours[key], `${path}.${key}`));
  const [[sample], items] = [Object.values(theirs), Object.values(ours)];
  if (sample === undefined || (items.length === 0 && MAY_BE_EMPTY.has(name))) return [];
  return differences(
    sample,
    items.find((item) => item.exists !== false),
    `${path}.0`,
  );
}

async function replay(lab, chosen) {
  const found = [];
  for (const { name, request, status, type, body } of chosen) {
    const sent = typeof request.body === 'object' ? JSON.stringify(request.body) : request.body;
    const headers = sent && { 'content-type': 'application/json' };
    const reply = await lab.request(request.path, { method: request.method, headers, body: sent });
    const text = await reply.text();
    if (reply.status !== status || !reply.headers.get('content-type').startsWith(type)) {
      found.push(`${name} gave ${reply.status} ${reply.headers.get('content-type')}`);
    } else if (type === 'application/json') {
      const ours = JSON.parse(text);
      found.push(...differences(body, ours, name));
      if (body.status && body.status !== ours.status) found.push(`${name} has the status ${ours.status}`);
      const route = routes.find(({ path }) => path === request.path.split('?')[0]);
      if (status === 200 && !route.reply.safeParse(ours).success) found.push(`${name} does not fit its own schema`);
    }
  }
  expect(chosen.length).toBeGreaterThan(0);
  return found;
}

const named = (pattern) => recordings.filter(({ name }) => pattern.test(name));

it('gives the recorded statuses, fields and types', async () => {
  const lab = await startLab();
  // In this order, so that each listing has something in it.
  const phases = [/^search-/, /-trigger$/, /^(?!search-|.*-(trigger|clear)$)/, /-clear$/];
  const usual = phases.flatMap(named).filter(({ name }) => !/401|disabled|down|error/.test(name));
  // /health does not wait for a first probe that is slow.
  await lab.data('{ health { sources(thorough: true) { status } } }');
  await lab.ask('usb hubs', { source: 'kiwix' });
  expect(await replay(lab, usual)).toEqual([]);
}, 120_000);

it('does so without a key', async () => {
  expect(await replay(await startLab({ only: [], settings: { API_KEYS: 'k' } }), named(/401/))).toEqual([]);
});

it('does so with the self-test and patterns off', async () => {
  const settings = { ADVERSARIAL_TEST_ENABLED: 'false', TEMPORAL_PATTERN_DETECTION_ENABLED: 'false' };
  expect(await replay(await startLab({ only: [], settings }), named(/disabled/))).toEqual([]);
});

it('does so with a backend down', async () => {
  const lab = await startLab({ before: ({ ha }) => ha.fail('refused') });
  expect(await replay(lab, named(/^areas-error|^search-backend-down/))).toEqual([]);
  await expect
    .poll(async () => (await lab.get('/health')).sources.ha)
    .toEqual({ status: 'error', error: expect.stringContaining('HA_URL') });
});
