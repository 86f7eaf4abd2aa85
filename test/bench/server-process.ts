import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { packagePath } from '../../src/platform/package.ts';
import { median, percentile, scratchFolder } from './measure.ts';

// Each server and scratch folder is cleared away on exit.
process.setMaxListeners(0);

const SIX = ['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha'];
export const WITH_MACHINES = [...SIX, 'docker', 'prometheus'];
export const settingsOf = (homelab, names = SIX) => Object.assign({}, ...names.map((name) => homelab.settings[name]));

/** Runs a script that prints its address, with its log going to a file as it would in service. */
export async function startScript(args, settings = {}) {
  const folder = scratchFolder();
  const logFile = join(folder, 'log');
  const env = { PATH: process.env.PATH, PORT: '0', DATA_DIR: join(folder, 'data'), ...settings };
  const child = spawn(process.execPath, args, { cwd: folder, env, stdio: ['ignore', 'pipe', openSync(logFile, 'w')] });
  const exited = once(child, 'exit');
  process.on('exit', () => child.kill('SIGKILL'));
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => resolve(/http:\/\/\S+/.exec(String(chunk))?.[0]));
    exited.then(() => reject(new Error(readFileSync(logFile, 'utf8'))));
  });
  const post = (path, body) =>
    fetch(url + path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  const memoryMb = (name) =>
    Math.round(Number(readFileSync(`/proc/${child.pid}/status`, 'utf8').split(name)[1].match(/\d+/)) / 1024);
  return {
    url,
    post,
    ask: async (query, source) => (await post('/search', { query, source })).json(),
    graphql: async (query, variables) => (await post('/graphql', { query, variables })).json(),
    log: () => readFileSync(logFile, 'utf8'),
    /** Linux only. */
    residentMb: () => memoryMb('VmRSS'),
    /** Of all its threads, in the kernel's ticks of 10 ms. */
    cpuMs() {
      const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
      return 10 * (Number(fields[11]) + Number(fields[12]));
    },
    peakMb: () => memoryMb('VmHWM'),
    stop: (signal = 'SIGTERM') => child.kill(signal) && exited,
  };
}

/** The built server. */
export const startServer = (settings, nodeFlags = []) =>
  startScript([...nodeFlags, packagePath('dist/hearthgraph.js'), 'serve'], settings);

export async function addWatches(server, conditions) {
  const query = 'mutation ($condition: String!) { watchAdd(condition: $condition) { userErrors { message } } }';
  for (const condition of conditions) {
    const [refusal] = (await server.graphql(query, { condition })).data.watchAdd.userErrors;
    if (refusal) throw new Error(`${condition}: ${refusal.message}`);
  }
}

/** Posts one body over kept connections, each waiting for its reply. Bare sockets, so that the client is not the limit. */
export async function load(url, path, body, { connections = 16, seconds = 1 } = {}) {
  const { hostname, port, host } = new URL(url);
  const json = JSON.stringify(body);
  const request = Buffer.from(
    `POST ${path} HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(json)}\r\n\r\n${json}`,
  );
  const latencies = [];
  const started = performance.now();
  const drive = (resolve, reject) => {
    const socket = connect(Number(port), hostname).setNoDelay().on('error', reject);
    let [sentAt, owed] = [0, 0];
    const send = () => {
      sentAt = performance.now();
      if (sentAt - started < seconds * 1000) socket.write(request);
      else socket.end(resolve);
    };
    socket.on('connect', send).on('data', (chunk) => {
      if (owed === 0) {
        const head = chunk.latin1Slice(0, chunk.indexOf('\r\n\r\n') + 4);
        if (!head.startsWith('HTTP/1.1 200')) return reject(new Error(String(chunk)));
        owed = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
      }
      owed -= chunk.length;
      if (owed > 0) return;
      latencies.push(performance.now() - sentAt);
      send();
    });
  };
  await Promise.all(Array.from({ length: connections }, () => new Promise(drive)));
  return {
    rate: (latencies.length * 1000) / (performance.now() - started),
    median: median(latencies),
    p99: percentile(latencies, 0.99),
  };
}
