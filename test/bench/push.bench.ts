// From a backend's push to subscribers' hands. The server is a process of its own; the house and the clients share this one.
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { startHomelab } from '../../src/demo/homelab.ts';
import { packagePath } from '../../src/platform/package.ts';
import { median, percentile, report, scratchFolder, timed } from './measure.ts';

const SELECTIONS = {
  plain: 'cursor source summary at',
  joined: 'cursor source summary at subject { ... on HomeEntity { name state } }',
};

const homelab = await startHomelab();
const env = { ...homelab.settings.ha, PORT: '0', LOG_LEVEL: 'error', DATA_DIR: scratchFolder() };
const server = spawn(process.execPath, [packagePath('dist/hearthgraph.js'), 'serve'], {
  cwd: env.DATA_DIR,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const url = await new Promise((resolve) =>
  server.stdout.on('data', (chunk) => /serving (http\S+)/.test(chunk) && resolve(/serving (http\S+)/.exec(chunk)[1])),
);
const post = async (query) => {
  const headers = { 'content-type': 'application/json' };
  return (await (await fetch(`${url}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query }) })).json())
    .data;
};
await post('mutation { snapshotsTrigger { changes } }');
// The snapshot job that follows a start would take a core.
await delay(3000);

let isOpen = false;

async function measure(count, selection, rounds) {
  const { changeCursor } = await post('{ changeCursor }');
  const query = `subscription { changed(after: "${changeCursor}") { ${SELECTIONS[selection]} } }`;
  let arrived = () => {};
  const next = ({ errors }) => {
    if (errors) throw new Error(JSON.stringify(errors));
    arrived();
  };
  const error = (cause) => {
    throw new Error('A subscriber was dropped.', { cause });
  };
  const clients = [];
  while (clients.length < count) {
    const client = createClient({
      url: `${url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      retryAttempts: 0,
    });
    const stop = client.subscribe({ query }, { next, error, complete() {} });
    await new Promise((connected) => client.on('connected', connected));
    clients.push(stop);
  }
  const pushToAll = () =>
    new Promise((resolve) => {
      let waiting = count;
      arrived = () => --waiting === 0 && resolve();
      isOpen = !isOpen;
      homelab.backends.ha.set('cover.garage_door', isOpen ? 'open' : 'closed');
    });
  const times = [];
  for (let round = -2; round < rounds; round++) {
    const ms = await timed(pushToAll);
    if (round >= 0) times.push(ms);
    await delay(10);
  }
  const figure = `median ${median(times).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`;
  report(`Push to the last of ${count} on their own sockets, ${selection} (${rounds} pushes)`, figure);
  for (const stop of clients) stop();
  await delay(count > 1 ? 2000 : 100);
}

for (const selection of Object.keys(SELECTIONS)) await measure(1, selection, 200);
for (const selection of Object.keys(SELECTIONS)) await measure(1000, selection, 20);
await homelab.close();
process.exit();
