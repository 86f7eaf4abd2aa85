import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { ClientSocket } from '../../src/platform/network/client-socket.ts';

it('can be closed while it connects, with nobody listening for errors', async () => {
  const silent = createServer((peer) => peer.resume().on('error', () => {})).listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  const socket = new ClientSocket(`ws://127.0.0.1:${silent.address().port}`);
  await once(silent, 'connection');
  const closed = new Promise((resolve) => socket.on('close', resolve));
  socket.close();
  expect(await closed).toBe(1006);
});
