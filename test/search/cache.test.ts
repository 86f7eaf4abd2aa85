import { expect, it } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { llm } from '../../src/platform/llm/index.ts';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { startLab } from '../support/lab.ts';

const isCached = async (lab, question) => (await lab.ask(question, { source: 'web' })).cached;

it('reuses an answer across spellings and restarts, until its time is up', async () => {
  const lab = await startLab({ only: ['web'] });
  expect(await isCached(lab, 'usb hubs')).toBe(false);
  await lab.restart();
  expect(await isCached(lab, ' USB  hubs?')).toBe(true);
  lab.clock.advance(HOUR);
  expect(await isCached(lab, 'usb hubs')).toBe(false);
});

it('does not reuse an answer made under other settings', async () => {
  const lab = await startLab({ only: ['web'] });
  await isCached(lab, 'usb hubs');
  await lab.restart({ WEB_NEWS_TOP_N: '1' });
  expect(await isCached(lab, 'usb hubs')).toBe(false);
});

it('drops the oldest entry first, also when loading from disk', async () => {
  const lab = await startLab({ only: ['web'], settings: { CACHE_MAX_SIZE: '3' } });
  for (const question of ['one', 'two', 'three', 'four']) {
    await isCached(lab, question);
    lab.clock.advance(1);
  }
  expect((await lab.get('/health')).cache_entries).toBe(3);
  await lab.restart({ CACHE_MAX_SIZE: '2' });
  expect([await isCached(lab, 'three'), await isCached(lab, 'two')]).toEqual([true, false]);
});

it('shares one backend call among identical questions in flight', async () => {
  const lab = await startLab({ only: ['web'] });
  lab.web.delayMs = 200;
  const replies = await Promise.all(
    Array.from({ length: 64 }, () => lab.post('/search', { query: 'usb hubs', source: 'web' })),
  );
  expect(replies.every(({ ok }) => ok)).toBe(true);
  expect(lab.web.queries).toEqual(['usb hubs']);
});

it("does not let one caller's short deadline spoil another's answer", async () => {
  const lab = await startLab({ only: ['web'] });
  lab.web.delayMs = 600;
  const answers = await Promise.all([
    lab.ask('hubs', { source: 'web', deadlineMs: 200 }),
    lab.ask('hubs', { source: 'web' }),
  ]);
  expect(answers.map(({ success }) => success)).toEqual([false, true]);
});

it('never serves live state from the cache, even inside a fusion', async () => {
  const lab = await startLab();
  const ask = async () => (await lab.ask('front door lock', { source: 'fusion', fusionSources: ['ha', 'web'] })).text;
  expect(await ask()).not.toContain('jammed');
  lab.ha.set('lock.front_door_lock', 'jammed');
  await expect.poll(ask).toContain('jammed');
});

it('lists what it holds, and asks the backends again once cleared', async () => {
  const lab = await startLab({ only: ['web', 'forecast'] });
  await isCached(lab, 'USB hubs');
  lab.clock.advance(60_000);
  expect((await lab.get('/cache')).entries).toEqual([
    { source: 'web', query: 'usb hubs', age_seconds: 60, ttl_seconds: 3600, expires_in: 3540 },
  ]);
  await lab.ask('weather', { source: 'forecast' });
  const calls = lab.forecast.calls.length;
  expect(await (await lab.post('/cache/clear')).json()).toEqual({ status: 'cleared', entries_removed: 2 });
  await lab.ask('weather', { source: 'forecast' });
  expect([await isCached(lab, 'usb hubs'), lab.forecast.calls.length]).toEqual([false, calls + 1]);
});

it("lists and clears the LLM's decisions", async () => {
  const decided = defineModule({ name: 'decided', start: ({ use }) => use(llm).decisions.set('source:hubs', 'web') });
  const lab = await startLab({ only: [], modules: [...registry, decided] });
  expect((await lab.get('/cache/routing')).entries).toEqual([
    { query: 'source:hubs', decision: 'web', age_seconds: 0, ttl_seconds: 3600, expires_in: 3600 },
  ]);
  expect((await (await lab.post('/cache/routing/clear')).json()).entries_removed).toBe(1);
  expect((await lab.get('/cache/routing')).count).toBe(0);
});
