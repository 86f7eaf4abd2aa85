import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { createGatewayRuntime } from '@graphql-hive/gateway-runtime';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { createApp } from '../../src/app.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { packagePath } from '../../src/platform/package.ts';
import { registry } from '../../src/registry.ts';
import { followPushes } from '../../src/remote/pushes.ts';
import { isSourceModule } from '../../src/sources/define-source.ts';
import { journal } from '../changes/support.ts';
import { clientOf, startLab, temporaryFolder } from '../support/lab.ts';
import { startProcess } from '../support/process.ts';
import { followEvents } from '../support/subscriptions.ts';

/** The house and the services in a process of their own, and a main server that uses them. */
async function startSplit(key) {
  const { backends, settings, close } = await startHomelab();
  onTestFinished(close);
  const outpost = await startProcess(['serve', '--only', 'ha,uptime'], {
    ...settings.ha,
    ...settings.uptime,
    READ_API_KEYS: key ?? '',
  });
  const remotes = {
    REMOTE_SUBGRAPHS: `${outpost.url}/subgraphs/ha,${outpost.url}/subgraphs/uptime`,
    REMOTE_SUBGRAPH_KEYS: key && `ha=${key},uptime=${key}`,
  };
  const lab = await startLab({ only: ['forecast'], clock: systemClock, serving: true, settings: remotes });
  await lab.data('mutation { snapshotsTrigger(sources: ["ha", "uptime"]) { source } }');
  return { lab, outpost, ...backends };
}

it('keeps answers, joins, verdicts, changes and watches intact across two processes', async () => {
  const { lab, outpost, ha, uptime } = await startSplit('outpost-key');
  const { search } = await lab.data(
    '{ search(query: "is Jellyfin up", source: "uptime") { sections { results { subject { ... on Monitor { status } } } } } }',
  );
  expect(search.sections[0].results[0].subject).toEqual({ status: 'DOWN' });
  await expect.poll(async () => (await lab.ask('if Plex is down, tell me')).verdict).toBe('NO');
  expect(
    (await lab.data('mutation { watchAdd(condition: "the garage door is open") { userErrors { message } } }')).watchAdd
      .userErrors,
  ).toEqual([]);

  uptime.report('Plex', 'down', 'timeout');
  ha.set('cover.garage_door', 'open');
  await expect
    .poll(async () => (await lab.data('{ changes { nodes { kind } } }')).changes.nodes)
    .toEqual(expect.arrayContaining([{ kind: 'OUTAGE' }, { kind: 'DOOR' }]));
  await expect.poll(async () => JSON.stringify(await lab.data('{ alerts { nodes { kind } } }'))).toContain('FIRED');

  const kinds = async () => (await lab.data('{ alerts { nodes { kind } } }')).alerts.nodes.map(({ kind }) => kind);
  for (const state of ['closed', 'open', 'closed', 'open']) ha.set('cover.garage_door', state);
  await expect.poll(kinds).toEqual(['FIRED', 'CLEARED', 'FIRED', 'CLEARED', 'FIRED']);

  await lab.data('mutation { watchAdd(condition: "the NAS is down") { userErrors { message } } }');
  const latest = async () => (await lab.data('{ alerts(first: 2) { nodes { title } } }')).alerts.nodes;
  uptime.report('NAS', 'down');
  await expect.poll(async () => (await latest())[0].title).toBe('Alert: NAS is down');
  await lab.app.close();
  for (const status of ['up', 'down']) await delay(5).then(() => uptime.report('NAS', status));
  await lab.start();
  await expect.poll(latest).toEqual([{ title: 'Alert: NAS is down' }, { title: 'Cleared: NAS is down' }]);

  outpost.child.kill('SIGKILL');
  await outpost.exited;
  expect(await lab.ask('if the doors are locked, I can sleep')).toMatchObject({ verdict: 'UNKNOWN', success: false });
});

it("words a source elsewhere in the main server's time zone and units", async () => {
  const home = { TZ: 'Asia/Tokyo', UNITS: 'imperial' };
  const local = await startLab({ only: ['uptime', 'forecast'], settings: home });
  const environment = { ...local.environment, TZ: 'UTC', UNITS: '', DATA_DIR: temporaryFolder() };
  const outpost = await createApp({
    environment,
    clock: local.clock,
    only: ['uptime', 'forecast'],
    logStream: { write() {} },
  });
  onTestFinished(outpost.close);
  const url = await outpost.listen();
  const REMOTE_SUBGRAPHS = `${url}/subgraphs/uptime,${url}/subgraphs/forecast`;
  const split = await startLab({ only: [], settings: { ...home, REMOTE_SUBGRAPHS } });
  for (const [question, source, worded] of [
    ['is Jellyfin up', 'uptime', /\d:\d\d/],
    ['how warm is it', 'forecast', /°F/],
  ]) {
    const { text } = await local.ask(question, { source });
    expect(text).toMatch(worded);
    await expect.poll(async () => (await split.ask(question, { source })).text).toBe(text);
  }
});

it('records an outage that came and went while the main server was stopped', async () => {
  const { lab, outpost, uptime } = await startSplit();
  const statuses = async () =>
    (await clientOf(outpost.url).post('/subgraphs/uptime', { query: '{ monitors { name status } }' })).text();
  await lab.app.close();
  for (const status of ['DOWN', 'UP']) {
    uptime.report('Plex', status.toLowerCase());
    await expect.poll(statuses).toContain(`{"name":"Plex","status":"${status}"}`);
  }
  await lab.start();
  await expect.poll(async () => (await journal(lab)).map(({ kind }) => kind)).toEqual(['OUTAGE', 'RECOVERY']);
});

it('gives up a link that has gone silent without closing', async () => {
  const server = new WebSocketServer({ port: 0, host: '127.0.0.1' });
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const calls = [];
  server.on('connection', (socket) => {
    calls.push(socket);
    socket.once('message', () => socket.send('{"type":"connection_ack"}'));
  });
  const pushes = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const stop = followPushes({ url: `http://127.0.0.1:${server.address().port}` }, '{ key }', (states) =>
    pushes.push(states),
  );
  onTestFinished(stop);
  const [socket] = await once(server, 'connection');
  const asked = (type) =>
    new Promise((resolve) => socket.on('message', (text) => String(text).includes(type) && resolve()));
  await asked('subscribe');
  const closed = once(socket, 'close');
  await vi.advanceTimersByTimeAsync(10_000);
  await closed;
  expect(pushes).toEqual([undefined]);
  await vi.advanceTimersByTimeAsync(2000);
  await vi.waitFor(() => expect(calls).toHaveLength(2));
});

it('runs behind Hive Gateway: a search, a join across processes and a subscription', async () => {
  const { lab, outpost, uptime } = await startSplit();
  const supergraph = readFileSync(packagePath('schema/supergraph.graphql'), 'utf8').replace(
    /url: "(\/subgraphs\/(\w+))"/g,
    (_, path, name) => `url: "${['ha', 'uptime'].includes(name) ? outpost.url : lab.url}${path}"`,
  );
  const gateway = createGatewayRuntime({ supergraph, logging: false, disposeOnProcessTerminate: false });
  const server = createServer(gateway);
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await gateway.dispose();
  });
  const hive = clientOf(`http://127.0.0.1:${server.address().port}`);

  const { search } = await hive.data(
    '{ search(query: "is Jellyfin up", source: "uptime") { text sections { results { subject { ... on Monitor { name status } } } } } }',
  );
  expect(search.text).toContain('Jellyfin');
  expect(search.sections[0].results[0].subject).toEqual({ name: 'Jellyfin', status: 'DOWN' });

  const { changeCursor } = await hive.data('{ changeCursor }');
  uptime.report('Plex', 'down', 'timeout');
  const stream = await followEvents(
    `${hive.url}/graphql`,
    `subscription { changed(after: "${changeCursor}") { subject { ... on Monitor { name status } } } }`,
  );
  await expect.poll(() => JSON.stringify(stream)).toContain('{"name":"Plex","status":"DOWN"}');
});

it('can describe every source without its backend', async () => {
  const { platform } = (await startLab({ only: [] })).app;
  const context = {
    ...platform,
    use: (module) => module.start({ ...context, settings: platform.config.of(module.settings ?? {}) }),
    onStop() {},
  };
  const seen = (state) => ({ key: 'k', name: 'Thing', subject: null, at: 0, state, facts: {} });
  const modules = registry.filter(isSourceModule);
  expect(modules.length).toBeGreaterThan(5);
  for (const module of modules) {
    const { observer } = (await module.loadDescribe())(context).connection;
    expect(() => observer?.compare(seen('1'), seen('30')), module.name).not.toThrow(/its client/);
  }
});
