import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { createLog } from '../../src/platform/log.ts';
import { Storage } from '../../src/platform/storage/storage.ts';
import { QueryLog } from '../../src/search/query-log.ts';
import { sumOf } from '../../src/search/query-tallies.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';

function openLog(maxRows) {
  const storage = new Storage(temporaryFolder());
  onTestFinished(() => storage.close());
  return { folder: storage.folder, log: new QueryLog(storage.open('search'), createLog('error'), maxRows) };
}

const row = (query, more = {}) => ({
  at: 0,
  query,
  face: 'rest',
  sourceRequested: 'auto',
  sourceUsed: 'web',
  cached: false,
  success: true,
  empty: false,
  fellBack: false,
  latencyMs: 5,
  ...more,
});

it('reports rates, top questions and volume by the hour, across a restart, until the log is cleared', async () => {
  const lab = await startLab({ only: ['kiwix'] });
  await lab.ask('what is tungsten', { source: 'kiwix' });
  lab.clock.advance(2 * HOUR);
  for (const source of ['kiwix', 'kiwix', 'ha'])
    await lab.ask(source === 'ha' ? 'doors' : 'What is Tungsten', { source });
  await lab.restart();
  expect(await lab.get('/logs/stats')).toMatchObject({
    total_queries: 4,
    unique_queries: 2,
    learned_queries: 1,
    cache_hit_rate_pct: 50,
    success_rate_pct: 75,
    latency_by_source: { kiwix: { query_count: 3 } },
    top_queries: [{ query: 'what is tungsten', times_asked: 3, cache_hit_rate: 66.7 }, { query: 'doors' }],
  });
  expect((await lab.data('{ queryStats { volume(hours: 3) { at count failed } } }')).queryStats.volume).toEqual([
    { at: '2027-03-10T10:00:00.000Z', count: 1, failed: 0 },
    { at: '2027-03-10T11:00:00.000Z', count: 0, failed: 0 },
    { at: '2027-03-10T12:00:00.000Z', count: 3, failed: 1 },
  ]);
  expect((await (await lab.post('/logs/clear')).json()).entries_removed).toBe(4);
  expect(await lab.get('/logs/stats')).toMatchObject({
    total_queries: 0,
    unique_queries: 0,
    avg_latency_ms: 0,
    top_queries: [],
  });
});

it('clears a long log in steps, with the questions that come meanwhile', async () => {
  const { log } = openLog(10_000);
  for (let index = 0; index < 4500; index++) log.record(row(`question ${index}`));
  const clearing = log.clear();
  log.record(row('meanwhile'));
  expect(await clearing).toBe(4501);
  log.record(row('after'));
  expect(log.latest(10)).toMatchObject([{ query: 'after' }]);
  expect(log.tallies().largest('question', 10)).toMatchObject([{ key: 'after', count: 1 }]);
  expect(log.tallies().get('distinct').count).toBe(1);
});

it('finishes at the next start a clearing that a stop cut short', async () => {
  const storage = new Storage(temporaryFolder());
  onTestFinished(() => storage.close());
  const open = () => new QueryLog(storage.open('search'), createLog('error'), 10_000);
  const before = open();
  for (let index = 0; index < 4500; index++) before.record(row(`question ${index}`));
  const clearing = before.clear();
  storage.close();
  await expect(clearing).rejects.toThrow('not open');
  const after = open();
  after.record(row('after'));
  expect([after.latest(10).length, sumOf(after.tallies().from('source', '')).count]).toEqual([1, 1]);
  expect(open().latest(10)).toHaveLength(1);
});

it('keeps its sums equal to its rows, as rows come, age out and are forgotten', async () => {
  const { log } = openLog(12);
  const question = fc.constantFrom('a', 'A', 'b', 'c', 'd', 'e');
  const entry = fc.record({ query: question, cached: fc.boolean(), latencyMs: fc.nat(5000), at: fc.nat(9 * HOUR) });
  const check = async (entries, forgotten) => {
    for (const each of entries) log.record(row(each.query, each));
    if (forgotten) await log.forget(forgotten);
    const rows = log.latest(1000);
    const counts = [...'abcde'].map((text) => rows.filter(({ query }) => query.toLowerCase() === text).length);
    expect(rows.length).toBeLessThanOrEqual(12);
    for (const kind of ['source', 'hour', 'latency', 'question']) {
      expect(sumOf(log.tallies().from(kind, ''))).toMatchObject({
        count: rows.length,
        cached: rows.filter(({ cached }) => cached).length,
        latencyMs: rows.reduce((sum, { latencyMs }) => sum + latencyMs, 0),
      });
    }
    expect(log.tallies().get('distinct').count).toBe(counts.filter((count) => count > 0).length);
    expect(log.tallies().get('repeated').count).toBe(counts.filter((count) => count > 1).length);
  };
  await fc.assert(fc.asyncProperty(fc.array(entry, { maxLength: 20 }), fc.option(question, { freq: 2 }), check), {
    seed: 5,
  });
});

it('leaves no trace of a forgotten question in the data folder', async () => {
  const { log, folder } = openLog(5000);
  for (let n = 0; n < 1200; n++) log.record(row(n % 400 === 7 ? `remember the code is Zebra77 ${n}` : `question ${n}`));
  expect([await log.forget(' '), await log.forget('zebra77')]).toEqual([0, 3]);
  const stored = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), 'latin1'))
    .join();
  expect([/question 8\b/.test(stored), /zebra77/i.test(stored)]).toEqual([true, false]);
});
