import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { scheduler } from '../../src/scheduler/index.ts';
import { snapshot, summaries } from '../changes/support.ts';
import { startMemory } from '../memory/support.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';

const YEAR = 365 * DAY;

async function restartWithClock(lab, ms) {
  await lab.app.close();
  lab.clock.jump(ms);
  await lab.start();
}

it.each([
  ['at a start', restartWithClock],
  ['while it runs', (lab, ms) => lab.clock.jump(ms)],
])('prunes nothing when the clock is set a year ahead %s', async (_, setClock) => {
  const { lab, save, update, get, runJob } = await startMemory({ only: ['ha'] });
  const [trashed, expiring] = await save('The old router is in the loft', {
    text: 'The skip stays until May',
    expiresAt: '2027-05-01T00:00:00Z',
  });
  await update(trashed.id, 'FORGET');
  await snapshot(lab, ['ha']);
  lab.clock.advance(HOUR);
  lab.ha.set('cover.garage_door', 'open');
  await expect.poll(async () => (await snapshot(lab, ['ha'])) && summaries(lab)).toContain('Garage Door opened');

  await setClock(lab, YEAR);
  await snapshot(lab, ['ha']);
  await runJob('TIDY');
  await setClock(lab, -YEAR);
  expect(await summaries(lab)).toContain('Garage Door opened');
  expect([(await get(trashed.id)).state, (await get(expiring.id)).state]).toEqual(['TRASHED', 'CURRENT']);
});

it('keeps what was put in the trash while the clock was a year behind', async () => {
  const { lab, save, update, get, runJob } = await startMemory();
  await restartWithClock(lab, -YEAR);
  const [{ id }] = await save('The old router is in the loft');
  await update(id, 'FORGET');
  await restartWithClock(lab, YEAR);
  await runJob('TIDY');
  expect((await get(id)).state).toBe('TRASHED');
});

it('believes a long stop once the clock has stood for 30 days of running, across restarts', async () => {
  const { lab } = await startMemory();
  const lag = () => (lab.clock.now() - lab.app.platform.storage.trustedNow()) / DAY;
  await restartWithClock(lab, 100 * DAY);
  lab.clock.advance(29 * DAY);
  await restartWithClock(lab, 2 * DAY);
  expect(lag()).toBe(102);
  lab.clock.advance(DAY);
  expect(lag()).toBe(2);
});

it('runs a job whose last run is dated a year ahead, and does not call it OK meanwhile', async () => {
  const worker = join(temporaryFolder(), 'job.js');
  writeFileSync(worker, "require('node:worker_threads').parentPort.postMessage({ type: 'result' })");
  const start = ({ use }) => void use(scheduler).add({ name: 'trial', worker, everyMs: 1500 });
  const lab = await startLab({
    only: [],
    serving: true,
    modules: [...registry, defineModule({ name: 'trial', start })],
  });
  const job = async () =>
    (await lab.data('{ health { jobs { name status lastRunAt } } }')).health.jobs.find(({ name }) => name === 'trial');
  lab.clock.jump(YEAR);
  await expect.poll(job).toMatchObject({ lastRunAt: expect.stringMatching(/^2028/) });
  await restartWithClock(lab, -YEAR);
  expect(
    lab.app.graph.services
      .use(scheduler)
      .health()
      .find(({ name }) => name === 'trial').status,
  ).toBe('STALE');
  await expect.poll(job).toMatchObject({ status: 'OK', lastRunAt: expect.stringMatching(/^2027/) });
});

it('does not serve an answer that was cached while the clock was ahead', async () => {
  const lab = await startLab({ only: ['web'] });
  lab.clock.jump(YEAR);
  await lab.ask('usb hubs', { source: 'web' });
  lab.clock.jump(-YEAR);
  expect((await lab.ask('usb hubs', { source: 'web' })).cached).toBe(false);
});
