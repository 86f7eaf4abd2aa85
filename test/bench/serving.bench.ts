// Cached searches a second, beside a bare Node server that sends the same reply. Each server is a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { startHomelab } from '../../src/demo/homelab.ts';
import { packagePath } from '../../src/platform/package.ts';
import { median, percent, report, scratchFolder } from './measure.ts';

const CONNECTIONS = 32;
const ROUND_MS = Number(process.argv[2] ?? 2000);
const ROUNDS = 3;
const QUESTION = 'what is tungsten';

const BARE = `require('node:http').createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => (body += chunk)).on('end', () => {
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ ...JSON.parse(body), result: process.env.RESULT }));
  });
}).listen(0, '127.0.0.1', function () { console.log('serving http://127.0.0.1:' + this.address().port); });`;

async function start(args, env) {
  const folder = scratchFolder();
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', openSync(join(folder, 'log'), 'w')],
  });
  process.on('exit', () => child.kill('SIGKILL'));
  const [greeting] = await once(child.stdout, 'data');
  return /serving (http\S+)/.exec(greeting)[1];
}

/** Raw sockets, since any HTTP client would cost more than the servers do. */
async function rate(url, path, body) {
  const text = JSON.stringify(body);
  const request = `POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${text.length}\r\n\r\n${text}`;
  const until = performance.now() + ROUND_MS;
  let answered = 0;
  const drive = async () => {
    const socket = connect(new URL(url).port, '127.0.0.1');
    socket.on('data', (reply) => {
      if (reply.toString('latin1', 9, 12) !== '200') throw new Error(`${path} gave ${reply}`);
      answered++;
      if (performance.now() < until) socket.write(request);
      else socket.end();
    });
    socket.write(request);
    await once(socket, 'close');
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, drive));
  return (answered * 1000) / ROUND_MS;
}

const homelab = await startHomelab();
const ours = await start([packagePath('dist/hearthgraph.js'), 'serve'], {
  ...homelab.settings.kiwix,
  PORT: '0',
  LOG_LEVEL: 'info',
});
const ask = () =>
  fetch(`${ours}/search`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query: QUESTION }),
  });
const { result, cached } = await (await ask().then(ask)).json();
if (!cached) throw new Error('The question was not cached.');
const bare = await start(['-e', BARE], { RESULT: result });

const runs = [
  ['Bare Node server', bare, '/', { query: QUESTION }],
  ['Cached POST /search, logging on', ours, '/search', { query: QUESTION }],
  ['Cached search at /graphql', ours, '/graphql', { query: `{ search(query: "${QUESTION}") { text } }` }],
].map(([name, ...target]) => ({ name, target, rates: [] }));
// The first round only warms up.
for (let round = 0; round <= ROUNDS; round++) for (const { target, rates } of runs) rates.push(await rate(...target));
const [floor] = runs.map(({ rates }) => median(rates.slice(1)));
for (const { name, rates } of runs) {
  const middle = median(rates.slice(1));
  report(name, `${Math.round(middle)} a second (${percent(middle, floor)})`);
}
process.exit(0);
