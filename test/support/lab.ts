import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createApp } from '../../src/app.ts';
import { startHomelab } from '../../src/demo/homelab.ts';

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

/** Talks to a server the way its clients do. */
export function clientOf(url, headers = {}) {
  const request = (path, init = {}) => fetch(url + path, { ...init, headers: { ...headers, ...init.headers } });
  const post = (path, body) =>
    request(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  const graphql = async (query, variables) => (await post('/graphql', { query, variables })).json();
  /** The data of an operation that must succeed. */
  const data = async (query, variables) => {
    const result = await graphql(query, variables);
    if (result.errors) throw new Error(JSON.stringify(result.errors));
    return result.data;
  };
  const ask = async (query, options = {}) => {
    const { search } = await data(
      `query ($query: String!, $source: String, $fusionSources: [String!], $maxChars: Int, $deadlineMs: Int) {
        search(query: $query, source: $source, fusionSources: $fusionSources, maxChars: $maxChars, deadlineMs: $deadlineMs) {
          text speech success cached sourceUsed verdict
          plan { condition steps { question sources reason } }
          sections { source status cached fetchedAt fallbackFrom problem { code message fix } results { title snippet url } }
        }
      }`,
      { query, ...options },
    );
    return search;
  };
  return { url, request, post, graphql, data, ask, get: async (path) => (await request(path)).json() };
}

/**
 * Starts the sample homelab and a server on it, both on loopback, until the test ends.
 * `only` names the sources to configure; `backends` replaces stand-ins; `before` can break them before the start.
 * Nothing runs on a schedule unless `serving` is true.
 */
export async function startLab({ clock = testClock(), settings = {}, backends = {}, only, before, ...options } = {}) {
  const homelab = await startHomelab(clock, backends);
  await before?.(homelab.backends);
  const wanted = Object.entries(homelab.settings).filter(([source]) => !only || only.includes(source));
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
