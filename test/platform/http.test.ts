import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { HttpClient } from '../../src/platform/network/http.ts';
import { Endpoint } from '../../src/remote/endpoint.ts';

/** A server that drops each connection at its second request, as one does whose idle timer has just run out. */
async function startForgetful() {
  const used = new WeakSet();
  const server = createServer(({ socket }, response) => {
    if (used.has(socket)) socket.destroy();
    else response.end('{"data": {"fine": true}}');
    used.add(socket);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const http = new HttpClient();
  onTestFinished(() => {
    http.close();
    server.close();
  });
  const url = new URL(`http://127.0.0.1:${server.address().port}/`);
  await http.send(url);
  return { http, url, endpoint: new Endpoint(http, 'far', url.href) };
}

it('sends a read again when its kept connection was closed, and never a write', async () => {
  const { http, url } = await startForgetful();
  expect((await http.send(url)).status).toBe(200);
  expect((await http.send(url, { method: 'POST', repeatable: true })).status).toBe(200);
  await expect(http.send(url, { method: 'POST' })).rejects.toMatchObject({ code: 'ECONNRESET' });
});

it("repeats a remote subgraph's queries, and not its mutations", async () => {
  const { endpoint } = await startForgetful();
  for (const query of ['{ fine }', 'query Named { fine }'])
    expect((await endpoint.execute(query)).data).toEqual({ fine: true });
  await expect(endpoint.execute('mutation { fine }')).rejects.toMatchObject({ code: 'UNREACHABLE' });
});

it("reads a server's large replies one at a time, and goes on when one is given up", async () => {
  const large = Buffer.alloc(32 * 1024 * 1024);
  let stalled;
  const server = createServer(({ url }, response) => {
    if (url === '/stalled') response.write(large, () => stalled());
    else response.end(url === '/large' ? large : 'small');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const http = new HttpClient();
  onTestFinished(() => {
    http.close();
    server.close();
  });
  const send = (path, signal) =>
    http.send(new URL(path, `http://127.0.0.1:${server.address().port}`), { signal, maxBytes: large.length });
  const giveUp = new AbortController();
  const order = [];
  const first = send('/stalled', giveUp.signal).catch(() => order.push('given up'));
  await new Promise((resolve) => {
    stalled = resolve;
  });
  const second = send('/large').then(({ body }) => order.push(body.length));
  for (let count = 0; count < 200; count++) expect(String((await send('/small')).body)).toBe('small');
  giveUp.abort();
  await Promise.all([first, second]);
  expect(order).toEqual(['given up', large.length]);
});
