import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { startHomelab } from '../../src/demo/homelab.ts';
import { NtfyStandIn } from '../../src/demo/servers/ntfy.ts';
import { clientOf, temporaryFolder } from '../support/lab.ts';
import { startProcess } from '../support/process.ts';
import { connectSocket } from '../support/subscriptions.ts';
import { journal, snapshot } from './support.ts';

const SEED = Number(process.env.SEED ?? 4);
const THINGS = {
  'Garage Door': { states: ['closed', 'open'], set: ({ ha }, state) => ha.set('cover.garage_door', state) },
  'Front Door Lock': { states: ['locked', 'unlocked'], set: ({ ha }, state) => ha.set('lock.front_door_lock', state) },
  Plex: { states: ['up', 'down'], set: ({ uptime }, state) => uptime.report('Plex', state) },
  NAS: { states: ['up', 'down'], set: ({ uptime }, state) => uptime.report('NAS', state) },
};
const UPSETS = ['kill', 'poll', 'drop subscriber', 'drop backends'];

/** Three of each upset in a seeded order, each in the midst of pushes. */
function plan() {
  const pushes = fc.array(fc.tuple(fc.constantFrom(...Object.keys(THINGS)), fc.nat(15)), {
    minLength: 6,
    maxLength: 12,
  });
  const upsets = fc.shuffledSubarray([...UPSETS, ...UPSETS, ...UPSETS], { minLength: 12 });
  const [[order, rounds]] = fc.sample(fc.tuple(upsets, fc.array(pushes, { minLength: 12, maxLength: 12 })), {
    seed: SEED,
    numRuns: 1,
  });
  return order.map((upset, index) => ({ upset, pushes: rounds[index] }));
}

it('loses and repeats nothing through pushes, polls, disconnects and kill -9', { timeout: 180_000 }, async () => {
  const homelab = await startHomelab();
  const ntfy = await new NtfyStandIn().start();
  onTestFinished(() => Promise.all([homelab.close(), ntfy.close()]));
  await ntfy.fail(503);
  const { backends } = homelab;
  const settings = {
    ...homelab.settings.ha,
    ...homelab.settings.uptime,
    DATA_DIR: temporaryFolder(),
    NTFY_URL: `${ntfy.url}/home`,
  };
  let server = await startProcess(['serve'], settings);
  const api = () => clientOf(server.url);
  await snapshot(api());
  for (const condition of ['the garage door is open', 'the utility room leak sensor is wet']) {
    const { watchAdd } = await api().data(
      `mutation { watchAdd(condition: "${condition}") { userErrors { message } } }`,
    );
    expect(watchAdd.userErrors).toEqual([]);
  }
  backends.ha.set('binary_sensor.utility_room_leak', 'on');
  const alerts = async () =>
    (await api().data('{ alerts(first: 1000) { nodes { kind watch { id } } } }')).alerts.nodes.reverse();
  await expect.poll(alerts).toHaveLength(1);

  const { changeCursor: start } = await api().data('{ changeCursor }');
  const received = [];
  let socket;
  function resume() {
    socket?.client.terminate();
    const mine = connectSocket(`${server.url}/graphql`);
    socket = mine;
    const query = `subscription { changed(after: "${received.at(-1)?.cursor ?? start}") { cursor name before after } }`;
    mine.client.subscribe(
      { query },
      { next: ({ data }) => socket === mine && received.push(data.changed), error() {}, complete() {} },
    );
  }
  const flips = Object.fromEntries(Object.keys(THINGS).map((name) => [name, 0]));
  const flip = (name) => THINGS[name].set(backends, THINGS[name].states[++flips[name] % 2]);
  const polls = [];

  resume();
  for (const { upset, pushes } of plan()) {
    for (const [index, [name, pauseMs]] of pushes.entries()) {
      flip(name);
      if (index === 4 && upset === 'kill') server.child.kill('SIGKILL');
      if (index === 2 && upset === 'poll') polls.push(snapshot(api()).catch(() => {}));
      if (index === 4 && upset === 'drop subscriber') resume();
      if (index === 4 && upset === 'drop backends')
        for (const each of [backends.ha, backends.uptime]) each.dropConnections();
      await delay(pauseMs + 2);
    }
    if (upset === 'kill') {
      await server.exited;
      server = await startProcess(['serve'], settings);
      resume();
    }
    if (upset === 'kill' || upset === 'drop backends')
      await expect.poll(() => api().graphql('{ monitors { id } rooms { id } }')).not.toHaveProperty('errors');
  }
  await Promise.all(polls);
  await snapshot(api());

  const recorded = (await journal(api())).filter(({ name }) => name in THINGS);
  const number = ({ cursor }) => Number(cursor.split('-')[1]);
  const inOrder = recorded.sort((one, other) => number(one) - number(other));
  expect(inOrder.length).toBeGreaterThan(40);
  await expect.poll(() => received.map(({ cursor }) => cursor)).toEqual(inOrder.map(({ cursor }) => cursor));
  for (const [name, { states }] of Object.entries(THINGS)) {
    const turns = received.filter((change) => change.name === name).map(({ before, after }) => [before, after]);
    // Each turn starts where the last ended, none is made up, and the last is how things stand.
    expect(turns).toEqual(turns.map((_, index) => [states[index % 2], states[(index + 1) % 2]]));
    expect(turns.length).toBeLessThanOrEqual(flips[name]);
    expect(turns.length % 2).toBe(flips[name] % 2);
  }

  const kindsOf = async (id) => (await alerts()).filter(({ watch }) => watch.id === id).map(({ kind }) => kind);
  await expect.poll(async () => (await kindsOf('1')).length % 2).toBe(flips['Garage Door'] % 2);
  const garage = await kindsOf('1');
  expect(garage).toEqual(garage.map((_, index) => (index % 2 === 0 ? 'FIRED' : 'CLEARED')));
  expect(await kindsOf('2')).toEqual(['FIRED']);
  await ntfy.recover();
  const unsent = async () => (await api().data('{ deliveries(status: PENDING) { id } }')).deliveries;
  await expect.poll(unsent, { timeout: 90_000, interval: 200 }).toEqual([]);
  expect(ntfy.messages.filter(({ message }) => message.includes('Utility Room Leak'))).toHaveLength(1);
});
