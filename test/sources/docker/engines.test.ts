import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DockerStandIn } from '../../../src/demo/servers/docker.ts';
import { startLab, temporaryFolder, testClock } from '../../support/lab.ts';
import { startDockerLab } from './support.ts';

it('misses nothing when a proxy cuts the stream, and counts no crash twice', async () => {
  const lab = await startDockerLab([{ name: 'caddy' }]);
  for (const _ of [1, 2, 3]) {
    const opened = () => lab.docker.calls.filter((call) => call.includes('/events')).length;
    const before = opened();
    lab.docker.cutStreams();
    if (before === 1) lab.docker.exit('caddy', 1);
    await expect.poll(opened).toBe(before + 1);
  }
  await lab.becomes({ caddy: 'CRASHED' });
  expect(lab.docker.calls.filter((call) => call.includes('/info'))).toHaveLength(1);
});

it('goes on with one engine while another is lost, and gives no all-clear', async () => {
  const lab = await startDockerLab([{ name: 'caddy' }]);
  const pi = await new DockerStandIn(lab.clock, 'pi', [{ name: 'caddy' }, { name: 'unbound' }]).start();
  onTestFinished(() => pi.close());
  await lab.restart({ DOCKER_URLS: `nas=${lab.docker.url},pi=${pi.url}` });
  await lab.states();
  expect(await lab.says('is caddy on the pi running')).toMatch(/^Yes\. caddy on pi is running/);
  expect(await lab.says('are all containers running')).toMatch(/^Yes\./);
  await pi.fail('refused');
  await lab.becomes({ unbound: 'UNKNOWN' });
  expect(await lab.says('are all containers running')).toMatch(/^Can't tell\./);
  expect(await lab.says('is caddy on the nas running')).toMatch(/^Yes\./);
  expect(await lab.concerns()).toEqual([expect.stringContaining('Could not connect to Docker on pi')]);
});

it('speaks over a socket, in the version of an older engine, with /info refused', async () => {
  const path = join(temporaryFolder(), 'engine.sock');
  const lab = await startLab({ only: [], settings: { DOCKER_URLS: `unix://${path}` } });
  expect((await lab.ask('docker ps', { source: 'docker' })).text).toContain('its socket does not exist');
  Object.assign(lab.docker, { apiVersion: '1.41', forbidden: ['info'] });
  const relay = createServer((near) => {
    const far = connect(Number(new URL(lab.docker.url).port), '127.0.0.1');
    near
      .on('error', () => {})
      .pipe(far.on('error', () => {}))
      .pipe(near);
  });
  await once(relay.listen(path), 'listening');
  onTestFinished(() => void relay.close());
  await expect.poll(async () => (await lab.ask('is caddy up', { source: 'docker' })).text).toMatch(/^Yes\./);
  expect(lab.docker.calls).toContain('/v1.41/containers/json?all=1');
});

it('names the switch that a socket proxy lacks', async () => {
  const lab = await startLab({ only: ['docker'], before: ({ docker }) => docker.forbidden.push('containers') });
  expect((await lab.ask('is caddy up', { source: 'docker' })).text).toContain('CONTAINERS=1');
});

it.each([
  ['nas=ssh://me:hunter2@nas', 'entry 1 is not unix://'],
  ['unix:///a.sock,unix:///b.sock', 'need different names'],
])('refuses the setting %s', async (DOCKER_URLS, why) => {
  const error = await startLab({ only: [], settings: { DOCKER_URLS } }).catch((error) => error);
  expect(error.message).toContain(why);
  expect(error.message).not.toContain('hunter2');
});

it('lets no environment, command line, free label or health log through', async () => {
  const lab = await startDockerLab(undefined, { serving: true, settings: { LOG_LEVEL: 'debug' } });
  lab.docker.add({ name: 'bad', status: 'exited', error: `exec: "${lab.docker.secret}": not found` });
  await lab.becomes({ bad: 'CRASHED' });
  const { __type } = await lab.data('{ __type(name: "Container") { fields { name type { kind ofType { kind } } } } }');
  const scalars = __type.fields.filter(({ type }) => (type.ofType ?? type).kind === 'SCALAR').map(({ name }) => name);
  const seen = [await lab.data(`{ containers { ${scalars} } }`), await lab.ask('docker ps'), await lab.concerns()];
  expect(JSON.stringify(seen)).toContain('jellyfin/jellyfin');
  expect(JSON.stringify([seen, lab.logs])).not.toContain(lab.docker.secret);
});

it('answers from the other engines while one hangs from the start', async () => {
  const pi = await new DockerStandIn(testClock(), 'pi', []).start();
  onTestFinished(() => pi.close());
  await pi.fail('hung');
  const settings = ({ docker }) => ({ DOCKER_URLS: `nas=${docker.url},pi=${pi.url}` });
  const lab = await startLab({ only: [], settings });
  for (const deadlineMs of [undefined, 1900])
    expect((await lab.ask('is caddy up', { source: 'docker', deadlineMs })).text).toMatch(/^Yes\..*Docker on pi/s);
});
