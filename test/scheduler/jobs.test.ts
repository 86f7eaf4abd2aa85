import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { scheduler } from '../../src/scheduler/index.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';

const SUCCEED = "require('node:worker_threads').parentPort.postMessage({ type: 'result' })";

async function labWithJob(script, job = {}, serving = false) {
  const worker = join(temporaryFolder(), 'job.js');
  const write = (code) => writeFileSync(worker, code);
  write(script);
  let handle;
  const start = ({ use }) => {
    handle = use(scheduler).add({ name: 'trial', worker, everyMs: HOUR, ...job });
  };
  const lab = await startLab({ only: [], serving, modules: [...registry, defineModule({ name: 'trial', start })] });
  const state = async () =>
    (await lab.data('{ health { jobs { name status lastError } } }')).health.jobs.find(({ name }) => name === 'trial');
  return { lab, state, write, run: () => handle.run() };
}

it('goes from never ran to ok to stale, and remembers across a restart', async () => {
  const { lab, state, run } = await labWithJob(SUCCEED);
  expect((await state()).status).toBe('NEVER_RAN');
  await run();
  await lab.restart();
  expect((await state()).status).toBe('OK');
  lab.clock.advance(4 * HOUR);
  expect((await state()).status).toBe('STALE');
});

it('reports a job that is off', async () => {
  expect((await (await labWithJob(SUCCEED, { enabled: false })).state()).status).toBe('DISABLED');
});

it.each([
  ['hung', 'while (true);', 'hung'],
  ['crashed', "throw new Error('out of cheese')", 'out of cheese'],
  ['exited', 'process.exit(3)', 'exit code 3'],
])('ends a worker that %s, and runs it again', async (_, script, words) => {
  const { state, write } = await labWithJob(script, { everyMs: 200, timeoutMs: 3000, staleAfterMs: HOUR }, true);
  await expect.poll(state).toMatchObject({ status: 'FAILING', lastError: expect.stringContaining(words) });
  write(SUCCEED);
  await expect.poll(state).toMatchObject({ status: 'OK', lastError: null });
});
