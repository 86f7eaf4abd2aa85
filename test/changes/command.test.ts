import { spawn } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { startHomelab } from '../../src/demo/homelab.ts';
import { playSecond } from '../../src/demo/simulation.ts';
import { temporaryFolder } from '../support/lab.ts';
import { BIN, runCommand, startProcess } from '../support/process.ts';
import { connectSocket } from '../support/subscriptions.ts';
import { followedLab } from './support.ts';

it('summarises, lists as JSON, and refuses hours that make no sense', async () => {
  const lab = await followedLab();
  await lab.after(120, () => lab.ha.set('cover.garage_door', 'open'));
  const settings = { HEARTHGRAPH_URL: lab.url };
  const [text, json, wrong, alone] = await Promise.all([
    runCommand(['changes', '--hours', '1,5'], settings),
    runCommand(['changes', '--json'], settings),
    runCommand(['changes', '--hours', 'many'], settings),
    runCommand(['changes', '--follow']),
  ]);
  expect(text.stdout).toBe('**Home:**\n- Garage Door opened (12:00 pm)\n');
  expect(JSON.parse(json.stdout)).toMatchObject({ kind: 'DOOR', after: 'open' });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining('Give a number of hours') });
  expect(alone).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no server to follow.') });
});

it('follows through a restart of the server, printing each change once', async () => {
  const lab = await followedLab();
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  const child = spawn(process.execPath, [BIN, 'changes', '--follow', '--hours', '1'], {
    cwd: temporaryFolder(),
    env: { HEARTHGRAPH_URL: lab.url, TZ: 'UTC' },
  });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output).toContain('opened');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'closed'));
  await expect.poll(() => output).toContain('closed');
  await lab.app.close();
  lab.uptime.report('NAS', 'down');
  await lab.start({ PORT: new URL(lab.url).port });
  await expect
    .poll(() => output.trimEnd().split('\n'))
    .toEqual([
      '2027-03-10 10:01:00  ha        Garage Door opened',
      '2027-03-10 10:02:00  ha        Garage Door closed',
      '2027-03-10 10:02:00  uptime    NAS went down',
    ]);
});

it('shows a subscriber of the demo a change without anyone touching it', async () => {
  const demo = await startProcess(['demo']);
  const { results } = connectSocket(`${demo.url}/graphql`).follow('subscription { changed { source } }');
  await expect.poll(() => results[0]).toEqual({ data: { changed: { source: 'ha' } } });
});

it('leaves the demo home as it found it after each round, with Jellyfin down for the first minutes', async () => {
  const { backends, close } = await startHomelab();
  onTestFinished(close);
  const states = () => [
    ...backends.ha.house.entities.map(({ state }) => state),
    ...backends.uptime.monitors.map(({ status }) => status),
  ];
  const before = states();
  for (let second = 1; second <= 900; second++) {
    playSecond(backends, second);
    if (second < 300) expect(backends.uptime.monitors[1]).toMatchObject({ name: 'Jellyfin', status: 'down' });
  }
  expect(states()).toEqual(before);
});
