import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { startProgram } from '../support/reference.ts';
import { addWatch, alertsOf, deliveriesOf } from '../watches/support.ts';

/** The ntfy on PATH, closed to all but one user. */
async function startNtfy() {
  const folder = temporaryFolder();
  const config = join(folder, 'server.yml');
  writeFileSync(config, `auth-file: ${join(folder, 'users.db')}\nauth-default-access: deny-all\n`);
  const { url, stop } = await startProgram('ntfy', (port) => [
    'serve',
    '-c',
    config,
    '--listen-http',
    `127.0.0.1:${port}`,
  ]);
  onTestFinished(stop);
  const env = { ...process.env, NTFY_CONFIG_FILE: config, NTFY_PASSWORD: 'p@ss word' };
  const run = (command) => String(execFileSync('sh', ['-c', `ntfy ${command} 2>&1`], { env }));
  run('user add --role=admin alex');
  const [token] = /tk_\w+/.exec(run('token add alex'));
  async function messages() {
    const reply = await fetch(`${url}/home/json?poll=1`, { headers: { authorization: `Bearer ${token}` } });
    return (await reply.text()).split('\n').filter(Boolean).map(JSON.parse);
  }
  return { url, token, messages };
}

it('delivers an alert too long for one message, with names outside ASCII intact', async () => {
  const ntfy = await startNtfy();
  const clock = testClock();
  const names = Array.from({ length: 25 }, (_, number) => `Küche 🔥 "${'冷蔵庫のセンサー'.repeat(8)}" ${number}`);
  const uptime = new KumaStandIn(
    clock,
    names.map((name) => ({ name, status: 'up' })),
  );
  const lab = await followedLab({
    clock,
    backends: { uptime },
    settings: { NTFY_URL: `${ntfy.url}/home`, NTFY_TOKEN: ntfy.token },
  });
  await addWatch(lab, 'any service is down');
  for (const name of names) uptime.report(name, 'down', 'timeout');
  await expect.poll(async () => (await alertsOf(lab)).at(-1)?.evidence.length).toBe(25);
  clock.advance(2 * MINUTE);
  await expect.poll(() => deliveriesOf(lab)).toMatchObject([{ status: 'SENT', attempts: 1 }]);
  await expect.poll(ntfy.messages, { interval: 500 }).toMatchObject([
    {
      title: expect.stringMatching(/^Alert: /),
      priority: 4,
      tags: ['warning'],
      message: expect.stringContaining('Küche 🔥 "冷蔵庫'),
    },
  ]);
});

it('takes a user and password in the address, and names the setting when a token is wrong or missing', async () => {
  const ntfy = await startNtfy();
  const lab = await startLab({
    only: [],
    settings: { NTFY_URL: `${ntfy.url.replace('//', '//alex:p%40ss%20word@')}/home/` },
  });
  const attempt = async () =>
    (await lab.data('mutation { problem: alertChannelTest(name: "ntfy") { code fix } }')).problem;
  expect(await attempt()).toBeNull();
  await expect.poll(ntfy.messages, { interval: 500 }).toMatchObject([{ title: 'Test from Hearthgraph' }]);
  for (const NTFY_TOKEN of ['', `tk_${'a'.repeat(29)}`]) {
    await lab.restart({ NTFY_URL: `${ntfy.url}/home`, NTFY_TOKEN });
    expect(await attempt()).toEqual({ code: 'UNAUTHORIZED', fix: expect.stringContaining('NTFY_TOKEN') });
  }
});
