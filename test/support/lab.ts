import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createApp } from '../../src/app.ts';
import { startHomelab } from '../../src/demo/homelab.ts';
import { clientOf } from './client.ts';

export { clientOf };

export const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hearthgraph-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A clock that stands still until a test moves it. The default is a Wednesday morning. */
export function testClock(start = '2027-03-10T10:00:00Z') {
  let now = Date.parse(start);
  let elapsed = 0;
  return {
    now: () => now,
    elapsed: () => elapsed,
    /** Time passes. */
    advance(ms) {
      now += ms;
      elapsed += Math.max(0, ms);
    },
    /** The clock is set, forward or back, and no time passes. */
    jump(ms) {
      now += ms;
    },
  };
}

/** These add to most answers about services, so a test that wants them names them. */
const MACHINES = ['docker', 'prometheus'];

/**
 * Starts the sample homelab and a server on it, both on loopback, until the test ends.
 * `only` names the sources to configure; `backends` replaces stand-ins; `before` can break them before the start.
 * Nothing runs on a schedule unless `serving` is true.
 */
export async function startLab({ clock = testClock(), settings = {}, backends = {}, only, before, ...options } = {}) {
  const homelab = await startHomelab(clock, backends);
  await before?.(homelab.backends);
  const wanted = Object.entries(homelab.settings).filter(([source]) =>
    only ? only.includes(source) : !MACHINES.includes(source),
  );
  const environment = {
    ...Object.assign({}, ...wanted.map(([, each]) => each)),
    PORT: '0',
    TZ: 'Europe/London',
    DATA_DIR: temporaryFolder(),
    ...(typeof settings === 'function' ? settings(homelab.backends) : settings),
  };
  const logs = [];
  const logStream = { write: (line) => logs.push(line) };
  const lab = { ...homelab.backends, clock, environment, logs };
  lab.start = async (changed = {}) => {
    lab.app = await createApp({
      environment: Object.assign(environment, changed),
      clock,
      logStream,
      serving: false,
      ...options,
    });
    return Object.assign(lab, clientOf(await lab.app.listen()));
  };
  lab.restart = async (changed) => {
    await lab.app.close();
    await lab.start(changed);
  };
  onTestFinished(async () => {
    await lab.app?.close();
    await homelab.close();
  });
  return lab.start();
}
