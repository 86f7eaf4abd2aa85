import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { startLab } from '../support/lab.ts';

const MIB = 1024 * 1024;
const SAVE = 'mutation ($text: String!) { memorySave(memories: [{ text: $text }]) { memories { id } } }';
const PART = Buffer.alloc(2 * MIB, ' ');

/** Sends the start of a body and no more. With no `length` it is sent in chunks. */
function stall(lab, path, sent, length) {
  const socket = connect(Number(new URL(lab.url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => socket.destroy());
  const framing = length ? `content-length: ${length}\r\n\r\n` : `transfer-encoding: chunked\r\n\r\nffffff\r\n`;
  socket.write(`POST ${path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n${framing}`);
  const upload = { socket, sent: new Promise((written) => socket.write(PART.subarray(0, sent), written)) };
  upload.status = once(socket, 'data').then(([reply]) => Number(String(reply).split(' ')[1]), String);
  return upload;
}

it('reads only a few stalled uploads at once, on any route, and serves others meanwhile', async () => {
  const lab = await startLab({ only: [] });
  const accepted = [];
  lab.app.server.server.on('connection', (socket) => accepted.push(socket));
  const paths = ['/search', '/graphql', '/mcp', '/api/chat', '/nowhere'];
  for (let n = 0; n < 200; n++) stall(lab, paths[n % paths.length], MIB - 1, n % 2 ? MIB : undefined);
  await expect.poll(() => accepted.filter(({ bytesRead }) => bytesRead > 0).length).toBe(200);

  expect((await lab.post('/search', { query: 'anything', padding: 'x'.repeat(MIB / 2) })).status).toBe(200);
  const held = accepted.filter(({ destroyed }) => !destroyed).reduce((sum, { bytesRead }) => sum + bytesRead, 0);
  expect(held).toBeLessThan(48 * MIB);
}, 60_000);

it.each([
  ['a declared length', 8 * MIB],
  ['chunks', undefined],
])('lets an import pass one that has stalled, sent with %s', async (_, length) => {
  const lab = await startLab({ only: [] });
  const stalled = stall(lab, '/graphql', 2 * MIB, length);
  await stalled.sent;
  await lab.get('/health');
  const { memorySave } = await lab.data(SAVE, { text: 'Next', padding: 'x'.repeat(4 * MIB) });
  expect([memorySave.memories.length, await stalled.status]).toEqual([1, 408]);
});

it('takes every one of many large bodies that come together', async () => {
  const lab = await startLab({ only: [] });
  const body = { query: '{ __typename }', variables: { padding: 'x'.repeat(MIB / 2) } };
  const replies = await Promise.all(Array.from({ length: 60 }, () => lab.post('/graphql', body)));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
});

it('gives up on a silent sender, and waits for a slow one that is in no one’s way', async () => {
  const lab = await startLab({ only: [] });
  const question = '{"query":"anything"}';
  const [silent, slow] = [stall(lab, '/search', 1, 100), stall(lab, '/search', 1, 100_000)];
  let sent = 1;
  const drip = setInterval(() => slow.socket.write(' ') && sent++, 500);
  expect(await silent.status.finally(() => clearInterval(drip))).toBe(408);
  slow.socket.write(question.padStart(100_000 - sent));
  expect(await slow.status).toBe(200);
}, 40_000);

it('keeps only a few WebSockets that are part-way through a large message', async () => {
  const lab = await startLab({ only: [] });
  const open = async () => {
    const socket = new WebSocket(`${lab.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'connection_init', payload: { padding: 'x'.repeat(100_000) } }));
    await once(socket, 'message');
    return socket.on('error', () => {});
  };
  const quiet = await open();
  for (let n = 0; n < 50; n++) (await open()).send(PART.subarray(0, MIB / 4), { fin: false });
  await expect.poll(() => lab.app.server.traffic.streams.size).toBe(33);
  expect(quiet.readyState).toBe(WebSocket.OPEN);
});
