import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { startLab } from '../support/lab.ts';
import { connectSocket, followEvents } from '../support/subscriptions.ts';

const SECTIONS = 'subscription { searchSections(query: "is everything up") { answer { text } } }';

/** A subgraph whose subscriptions send `count` events as fast as they are taken, and then fail or stay quiet. */
async function startTap() {
  const tap = { open: 0, sent: 0 };
  const subscribe = (_, { count, fail }) => {
    tap.open++;
    let left = count;
    const events = {
      [Symbol.asyncIterator]: () => events,
      async next() {
        if (left-- > 0) return { value: String(tap.sent++).padEnd(10_000), done: false };
        if (fail) throw new Error('hunter2');
        return new Promise(() => {});
      },
      async return() {
        tap.open--;
        return { done: true };
      },
    };
    return events;
  };
  const module = defineModule({
    name: 'tap',
    start: () => tap,
    subgraph(kit) {
      kit.builder.queryField('tapped', (t) => t.int({ resolve: () => tap.sent }));
      kit.subscriptions.subscriptionField('tap', (t) =>
        t.string({ args: { count: t.arg.int(), fail: t.arg.boolean() }, subscribe, resolve: (text) => text }),
      );
    },
  });
  const lab = await startLab({ only: [], modules: [...registry, module] });
  return { lab, tap, url: `${lab.url}/subgraphs/tap` };
}

const transports = [
  ['WebSocket', async (url, query) => connectSocket(url).follow(query)],
  ['server-sent events', followEvents],
];

async function openRaw(url) {
  const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws');
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  socket.send('{"type":"connection_init"}');
  await once(socket, 'message');
  return socket;
}

it.each(transports)('runs a subscription to its end over %s', async (_, follow) => {
  const lab = await startLab({ only: ['uptime'] });
  for (const path of ['/graphql', '/subgraphs/search']) {
    const { results, ended } = await follow(lab.url + path, SECTIONS);
    await ended;
    expect(results.at(-1).data.searchSections.answer.text).toContain('Jellyfin');
  }
});

it.each(transports)('gives a burst in full and in order, then lets go of the source, over %s', async (_, follow) => {
  const { tap, url } = await startTap();
  const { results, stop } = await follow(url, 'subscription { tap(count: 2000) }');
  await expect.poll(() => results.length).toBe(2000);
  expect(results.every(({ data }, index) => Number(data.tap) === index)).toBe(true);
  stop();
  await expect.poll(() => tap.open).toBe(0);
});

it.each(transports)('hides the cause when a source fails, over %s', async (_, follow) => {
  const { url } = await startTap();
  const { results, ended } = await follow(url, 'subscription { tap(count: 0, fail: true) }');
  await ended;
  expect(results).toMatchObject([{ errors: [{ extensions: { code: 'INTERNAL' } }] }]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});

it.each(transports)('ends open subscriptions on shutdown, over %s', async (_, follow) => {
  const { lab, tap, url } = await startTap();
  const { results, ended } = await follow(url, 'subscription { tap(count: 1) }');
  await expect.poll(() => results.length).toBe(1);
  await lab.app.close();
  await ended;
  await expect.poll(() => tap.open).toBe(0);
});

it('stops feeding subscribers that do not read, and then cuts them off', async () => {
  const { tap, url } = await startTap();
  const query = 'subscription { tap(count: 100000) }';
  const socket = await openRaw(url);
  socket.pause();
  socket.send(JSON.stringify({ id: '1', type: 'subscribe', payload: { query } }));
  const events = request(`${url}?query=${encodeURIComponent(query)}`, { headers: { accept: 'text/event-stream' } });
  events.on('response', (response) => response.pause().on('error', () => {})).end();
  onTestFinished(() => events.destroy());
  await expect.poll(() => tap.open).toBe(2);
  await expect.poll(() => tap.open).toBe(0);
  expect(tap.sent).toBeLessThan(5000);
});

it('refuses the socket after the thousandth, until one closes', async () => {
  const { url } = await startTap();
  const sockets = [];
  while (sockets.length < 1000) sockets.push(...(await Promise.all(Array.from({ length: 100 }, () => openRaw(url)))));
  await expect(openRaw(url)).rejects.toThrow('503');
  expect((await followEvents(url, 'subscription { tap(count: 0) }')).status).toBe(503);
  sockets[0].close();
  await expect.poll(async () => (await followEvents(url, 'subscription { tap(count: 0) }')).status).toBe(200);
});

it('answers a client that offers HTTP/2 as it would any other', async () => {
  const lab = await startLab({ only: [] });
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
  const [response] = await once(
    request(`${lab.url}/search`, { method: 'POST', headers }).end('{"query":"x"}'),
    'response',
  );
  expect(response.resume().statusCode).toBe(200);
});
