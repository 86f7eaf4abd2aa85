import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** A file of the reference data that is kept outside the project: books, question sets and others' recordings. */
export function referencePath(...parts) {
  const path = resolve(process.env.REFERENCE_DIR ?? '../shared', ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. Set REFERENCE_DIR to the folder of reference data.`);
  return path;
}

/** Below the range that the system hands out, so that no other socket is given it before or between its uses. */
export async function freePort() {
  const port = randomInt(20_000, 30_000);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}

/** Starts a real server on a free loopback port, and waits until it answers HTTP. */
export async function startProgram(command, argumentsFor, options = {}) {
  const port = await freePort();
  const child = spawn(command, argumentsFor(port), { stdio: 'ignore', ...options });
  const url = `http://127.0.0.1:${port}`;
  let failure;
  child.on('error', (error) => {
    failure = error;
  });
  for (let tries = 0; tries < 600 && !failure && child.exitCode === null; tries++) {
    if (await fetch(url, { redirect: 'manual' }).catch(() => undefined)) return { url, stop: () => child.kill() };
    await delay(100);
  }
  child.kill();
  throw new Error(`${command} did not start. Is it installed?`, { cause: failure });
}

/** kiwix-serve with the reference books whose file names match. */
export function startKiwix(pattern = /\.zim$/, flags = []) {
  const folder = referencePath('backends/kiwix/zim');
  const books = readdirSync(folder).filter((file) => pattern.test(file));
  return startProgram('kiwix-serve', (port) => [
    '--address=127.0.0.1',
    `--port=${port}`,
    ...flags,
    ...books.map((file) => join(folder, file)),
  ]);
}
