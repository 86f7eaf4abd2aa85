// Each limit from both sides, on one server whose heap is capped. `npm run bench -- limits MEGABYTES`.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { entity } from '../../src/demo/data/house.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { startWatched } from './blocks.ts';
import { many, report } from './measure.ts';
import { settingsOf } from './server-process.ts';

const HEAP_MB = Number(process.argv[2] ?? 192);
const MIB = 1024 * 1024;

const entities = many(1000, (index) => entity('light', `Lamp ${index}`, 'off', 'Hall'));
const homelab = await startHomelab(systemClock, {
  ha: new HomeAssistantStandIn(systemClock, { rooms: [{ name: 'Hall' }], entities }),
});
const { web } = homelab.backends;
const server = await startWatched(settingsOf(homelab), [`--max-old-space-size=${HEAP_MB}`]);

const allOf = async (count, attempt) => (await Promise.all(many(count, attempt))).every(Boolean);
/** A server that refuses a body may hang up while it is still being sent. */
const posted = (path, body) =>
  server.post(path, body).then(
    async (reply) => reply.ok && !('errors' in (await reply.json())),
    () => false,
  );
const runs = (query, variables) => posted('/graphql', { query, variables });
const aliased = (count, field) => `{ ${many(count, (index) => `a${index}: ${field}`).join(' ')} }`;

function paddedTo(bytes, body) {
  const padded = (length) => ({ ...body, variables: { padding: 'x'.repeat(length) } });
  return padded(bytes - JSON.stringify(padded(0)).length);
}

async function repliesWith(bytes) {
  const usual = web.serve;
  web.serve = async (asked) => {
    const body = Buffer.alloc(bytes, ' ');
    body.write(JSON.stringify((await usual(asked)).body));
    return { body };
  };
  const answered = await allOf(20, async (index) => (await server.ask(`hubs ${bytes} ${index}`, 'web')).success);
  web.serve = usual;
  return answered;
}

async function opensSockets(count) {
  const sockets = [];
  try {
    while (sockets.length < count) {
      const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
      await once(socket, 'open');
      sockets.push(socket);
      socket.send('{"type":"connection_init"}');
      await once(socket, 'message');
      socket.send('{"type":"subscribe","id":"1","payload":{"query":"subscription { changed { summary } }"}}');
    }
    return true;
  } catch {
    return false;
  } finally {
    await Promise.all(sockets.map((socket) => socket.close() ?? once(socket, 'close')));
  }
}

const SAVE = { query: 'mutation { memorySave(memories: [{ text: "A note" }]) { memories { id } } }' };

/** Each attempt resolves to whether it was served. */
const LIMITS = [
  [
    'Characters in a question',
    8000,
    (size) => posted('/search', { query: 'is it on and '.repeat(size).slice(0, size) }),
  ],
  [
    'Bytes in a body, 20 at once',
    MIB,
    (size) => allOf(20, () => posted('/graphql', paddedTo(size, { query: '{ __typename }' }))),
  ],
  ['Bytes in an import, 8 at once', 32 * MIB, (size) => allOf(8, () => posted('/graphql', paddedTo(size, SAVE)))],
  ['Depth', 12, (depth) => runs(`{ monitors { ${'group { '.repeat(depth - 2)} id ${'} '.repeat(depth)}`)],
  ['Searches in an operation', 10, (count) => runs(aliased(count, 'search(query: "house status") { text }'))],
  ['Fields in a document', 2000, (count) => runs(aliased(count, '__typename'))],
  [
    'Thousands of values in a result',
    200,
    (count) => runs(`{ homeEntities(first: 1000) { nodes ${aliased(count, 'id')} } }`),
  ],
  ["Bytes in a backend's reply, 20 at once", 16 * MIB, repliesWith],
  ['Sockets', 1000, opensSockets],
];

for (const [name, most, attempt] of LIMITS) {
  const [within, beyond] = [await attempt(most), await attempt(most + 1)];
  const alive = (await server.ask('is everything up')).success;
  if (!within || beyond || !alive) process.exitCode = 1;
  const outcome = `${most} ${within ? 'served' : 'REFUSED'}, one more ${beyond ? 'SERVED' : 'refused'}`;
  report(name, `${outcome}; ${await server.longestBlock()}; peak so far ${server.peakMb()} MB`);
}
await server.stop();
await homelab.close();
