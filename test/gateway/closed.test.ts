import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { createApp, readConfig } from '../../src/app.ts';
import { serverOf } from '../../src/cli/client.ts';
import { clientOf, startLab, temporaryFolder } from '../support/lab.ts';
import { runCommand, startProcess } from '../support/process.ts';
import { connectSocket } from '../support/subscriptions.ts';

const PROXIED = { PUBLIC_URL: 'https://home.example.org' };
const VIEWER = '{ viewer { role keysRequired } }';
const keyFile = ({ environment }) => join(environment.DATA_DIR, 'operator.key');
const keyOf = (lab) => readFileSync(keyFile(lab), 'utf8').trim();

/** Unlike fetch, this can set Host and the headers of browsers. */
async function get({ url }, path, headers = {}) {
  const [reply] = await once(request(url + path, { headers }).end(), 'response');
  return { status: reply.statusCode, body: await text(reply) };
}

async function roleOnSocket({ url }, options) {
  const { results, ended } = connectSocket(`${url}/graphql`, options).follow(VIEWER);
  return (await ended).code ?? results[0].data.viewer.role;
}

it.each([
  { HOST: '0.0.0.0' },
  { HOST: '::' },
  { HOST: '127.example.org' },
  PROXIED,
  { ALLOWED_HOSTS: 'h.example.org' },
])('makes a private key with %j, and lets nobody in without it', async (settings) => {
  const logs = [];
  const environment = { ...settings, DATA_DIR: temporaryFolder(), LOG_LEVEL: 'debug' };
  const app = await createApp({ environment, serving: false, logStream: { write: (line) => logs.push(line) } });
  onTestFinished(app.close);
  // Whatever HOST says, a test listens on loopback.
  const lab = { environment, ...clientOf(await app.server.listen({ host: '127.0.0.1', port: 0 })) };
  expect(await get(lab, '/backup')).toEqual({ status: 401, body: expect.stringContaining('hearthgraph key') });
  expect((await lab.post('/graphql', { query: 'mutation { memoryPurge(ids: []) { __typename } }' })).status).toBe(401);
  expect(await lab.get('/health')).toEqual({ status: 'ok' });
  expect(await roleOnSocket(lab)).toBe(4403);
  expect((await get(lab, '/', { host: 'rebound.example.com' })).status).toBe(403);

  expect((await get(lab, '/logs', { 'x-api-key': keyOf(lab), host: 'any.example.com' })).status).toBe(200);
  expect(await roleOnSocket(lab, { connectionParams: { apiKey: keyOf(lab) } })).toBe('OPERATOR');
  expect(statSync(keyFile(lab)).mode & 0o777).toBe(0o600);
  expect(logs.join()).not.toContain(keyOf(lab));
});

it('keeps its key until the file is removed, and drops it for keys that the owner sets', async () => {
  const lab = await startLab({ only: [], settings: PROXIED });
  const first = keyOf(lab);
  const status = async (key) => (await get(lab, `/k/${key}/sources`)).status;
  await lab.restart();
  expect(await status(first)).toBe(200);
  await lab.restart({ READ_API_KEYS: 'mine' });
  expect([await status(first), await status('mine')]).toEqual([401, 200]);
  rmSync(keyFile(lab));
  await lab.restart({ READ_API_KEYS: '' });
  expect([await status(first), await status(keyOf(lab))]).toEqual([401, 200]);
});

it('needs no key on loopback, until a proxy passes a request on', async () => {
  const lab = await startLab({ only: [] });
  const { port } = new URL(lab.url);
  for (const host of [`127.0.0.1:${port}`, 'localhost:9000', '[::1]:9000', `nas:${port}`])
    expect((await get(lab, '/logs', { host })).status, host).toBe(200);
  expect(existsSync(keyFile(lab))).toBe(false);

  const signs = [
    { 'x-forwarded-for': '127.0.0.1' },
    { 'x-forwarded-proto': 'https' },
    { forwarded: 'for=192.0.2.7' },
    { 'x-real-ip': '192.0.2.7' },
    { 'cf-connecting-ip': '192.0.2.7' },
    { via: '1.1 proxy' },
    { host: 'nas.lan' },
    { host: `192.0.2.1:${port}` },
  ];
  for (const headers of signs) {
    expect(await get(lab, '/logs', headers)).toEqual({ status: 401, body: expect.stringContaining('hearthgraph key') });
    expect(await roleOnSocket(lab, { headers })).toBe(4403);
    expect((await get(lab, '/logs', { ...headers, 'x-api-key': keyOf(lab) })).status).toBe(200);
  }
  const bare = connect(Number(port), '127.0.0.1');
  bare.write(`GET /logs HTTP/1.0\r\nHost: 127.0.0.1:${port}\r\n\r\n`);
  expect(await text(bare)).toMatch(/^HTTP\/1.1 401/);

  await lab.restart();
  expect((await get(lab, '/logs', { ...signs[0], 'x-api-key': keyOf(lab) })).status).toBe(200);
  expect((await get(lab, '/logs')).status).toBe(200);
});

it('gives ANONYMOUS_ROLE to a caller with no key, and more to one with a key', async () => {
  const lab = await startLab({ only: [], settings: { ...PROXIED, ANONYMOUS_ROLE: 'Reader' } });
  const viewer = async (headers) => (await clientOf(lab.url, headers).graphql(VIEWER)).data?.viewer;
  const anonymous = { role: 'READER', keysRequired: false };
  expect(await viewer({ 'x-forwarded-for': '192.0.2.7' })).toEqual(anonymous);
  expect(await viewer({ authorization: 'Bearer made-up' })).toEqual(anonymous);
  expect(await get(lab, '/backup')).toEqual({ status: 403, body: expect.stringContaining('hearthgraph key') });
  expect(await viewer({ 'x-api-key': keyOf(lab) })).toEqual({ role: 'OPERATOR', keysRequired: true });
  expect(await roleOnSocket(lab)).toBe('READER');
  expect(await roleOnSocket(lab, { connectionParams: { apiKey: keyOf(lab) } })).toBe('OPERATOR');

  await lab.restart({ API_KEYS: 'mine' });
  expect([await viewer({}), await viewer({ 'x-api-key': 'mistyped' })]).toEqual([anonymous, undefined]);
  expect(await roleOnSocket(lab, { connectionParams: { apiKey: 'mistyped' } })).toBe(4403);
});

it('prints its key once, shows it on request, and commands use it by themselves', async () => {
  const folder = temporaryFolder();
  expect(await runCommand(['key'], {}, folder)).toMatchObject({ code: 1, stderr: expect.stringContaining('DATA_DIR') });
  const first = await startProcess(['serve'], PROXIED, folder);
  const key = (await runCommand(['key'], {}, folder)).stdout.trim();
  expect(key).toMatch(/^[\da-f]{48}$/);
  expect(first.output).toContain(key);
  first.child.kill();
  await first.exited;

  const second = await startProcess(['serve'], PROXIED, folder);
  expect([second.output.includes(key), second.output.includes('hearthgraph key')]).toEqual([false, true]);
  const PORT = new URL(second.url).port;
  const [here, elsewhere, overruled] = await Promise.all([
    runCommand(['doctor'], { PORT }, folder),
    runCommand(['doctor'], { PORT }),
    runCommand(['key'], { API_KEYS: 'mine' }, folder),
  ]);
  expect(here).toMatchObject({ code: 0, stdout: expect.stringContaining('of the server at') });
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining('hearthgraph key') });
  expect(overruled).toMatchObject({ code: 1, stdout: '' });

  const sentTo = (HEARTHGRAPH_URL) => serverOf({ DATA_DIR: join(folder, 'data'), HEARTHGRAPH_URL }).key;
  expect([sentTo(second.url), sentTo('http://other.example.org')]).toEqual([key, undefined]);
}, 60_000);

it('puts a key in the settings of a client on another machine, unless the server is open', async () => {
  const lab = await startLab({ only: [] });
  const keyed = async (baseUrl) => {
    const { clientSettings } = await lab.data(`{ clientSettings(baseUrl: "${baseUrl}") { snippet } }`);
    return [...new Set(clientSettings.map(({ snippet }) => snippet.includes('YOUR_KEY')))];
  };
  expect([await keyed(lab.url), await keyed('http://nas:8888')]).toEqual([[false], [true]]);
  await lab.restart({ ANONYMOUS_ROLE: 'reader' });
  expect(await keyed('http://nas:8888')).toEqual([false]);
});

it.each(['API_KEY', 'apikeys', 'API_KYES', 'API_KEY_FILE', 'READ_API_KEY', 'AGENTS_API_KEYS'])(
  'does not start when the only key is in %s',
  (name) => {
    expect(() => readConfig({ [name]: 'hunter2' })).toThrow(/is not a setting\. Did you mean \w*API_KEYS/);
    expect(() => readConfig({ [name]: 'hunter2' })).not.toThrow('hunter2');
  },
);

it("names other near misses at the start, and leaves other programs' variables alone", async () => {
  const foreign = ['HOSTNAME', 'HOSTS', 'PORTS', 'DB_URL', 'APP_KEY', 'OPENAI_API_KEY', 'XDG_DATA_DIRS', 'KIWIX_PORT'];
  const names = ['HA_TOKN', 'SEARX_URL', 'ANONYMUS_ROLE', ...foreign];
  const lab = await startLab({ only: [], settings: Object.fromEntries(names.map((name) => [name, 'x'])) });
  expect(lab.logs.join().match(/\w+ is not a setting\. Did you mean \w+/g)).toEqual([
    'HA_TOKN is not a setting. Did you mean HA_TOKEN',
    'SEARX_URL is not a setting. Did you mean SEARXNG_URL',
    'ANONYMUS_ROLE is not a setting. Did you mean ANONYMOUS_ROLE',
  ]);
});

it("never lets downloads, which a browser can be made to ask for, push out the owner's backups", async () => {
  const lab = await startLab({ only: [] });
  const { path } = (await lab.data('mutation { backupCreate { path } }')).backupCreate;
  for (let count = 0; count < 5; count++) {
    lab.clock.advance(1000);
    expect((await get(lab, '/backup')).status).toBe(200);
  }
  const { backups } = await lab.data('{ backups { path } }');
  expect([backups.length, backups.at(-1).path]).toEqual([4, path]);
});

it("does nothing for an image or a link on another site's page, unless it carries a key", async () => {
  const lab = await startLab({ only: [], settings: { ANONYMOUS_ROLE: 'operator' } });
  const search = `/graphql?query=${encodeURIComponent('{ search(query: "x") { success } }')}`;
  const foreign = [
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { referer: 'http://example.org/' },
    { origin: 'http://example.org' },
  ];
  for (const headers of foreign) {
    for (const path of ['/backup', search]) expect((await get(lab, path, headers)).status).toBe(403);
    for (const path of ['/', `/k/${keyOf(lab)}/sources`]) expect((await get(lab, path, headers)).status).toBe(200);
  }
  for (const headers of [{ 'sec-fetch-site': 'none' }, { referer: `${lab.url}/` }])
    expect((await get(lab, '/sources', headers)).status).toBe(200);
  expect((await lab.get('/logs')).count).toBe(0);
  expect(readdirSync(lab.environment.DATA_DIR)).not.toContain('backups');
});
