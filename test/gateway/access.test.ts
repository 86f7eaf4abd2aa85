import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { expect, it } from 'vitest';
import { readConfig } from '../../src/app.ts';
import { registry } from '../../src/registry.ts';
import { clientOf, startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { connectSocket, followEvents } from '../support/subscriptions.ts';

const KEYS = { API_KEYS: 'op-key-1, op:key/2', AGENT_API_KEYS: 'agent-key:home/kids', READ_API_KEYS: 'read-key' };
const SECTIONS = 'subscription { searchSections(query: "is everything up") { answer { success } } }';

const startKeyed = (settings = {}) => startLab({ only: ['uptime'], settings: { ...KEYS, ...settings } });
const holding = (lab, key) => clientOf(lab.url, { 'x-api-key': key });

/** Unlike fetch, this can set Host and Origin. */
async function send(lab, method, path, headers = {}) {
  const sent = request(lab.url + path, { method, headers: { 'content-type': 'application/json', ...headers } });
  const [reply] = await once(sent.end(method === 'POST' ? '{"query":"{ __typename }"}' : undefined), 'response');
  return { status: reply.statusCode, headers: reply.headers, body: await text(reply) };
}

/** Every route that the server has, read from the router's own tree. */
function routesOf(lab) {
  const branch = [];
  return lab.app.server
    .printRoutes({ commonPrefix: false })
    .split('\n')
    .flatMap((line) => {
      const [, indent, part, methods = ''] = /^(.*?)── (\S+)(?: \((.*)\))?/.exec(line) ?? [];
      if (!part) return [];
      branch.splice(Math.floor(indent.length / 4), branch.length, part);
      const path = branch.join('').replace(/:\w+|\*/, 'search');
      return methods
        .split(', ')
        .flatMap((method) => (/^(GET|POST|PUT|PATCH|DELETE)$/.test(method) ? [[method, path]] : []));
    });
}

async function statuses(lab, headers) {
  const all = {};
  for (const [method, path] of routesOf(lab))
    all[`${method} ${path}`] = (await send(lab, method, `${path}?fingerprint=x`, headers)).status;
  return all;
}

const without = (all, ...refusals) =>
  Object.keys(all)
    .filter((route) => !refusals.includes(all[route]))
    .sort();

it('leaves only static pages and a bare /health open, on every route', async () => {
  const lab = await startKeyed();
  const all = await statuses(lab);
  expect(Object.keys(all)).toEqual(
    expect.arrayContaining(['POST /cache/clear', 'POST /mcp', 'POST /subgraphs/search']),
  );
  const pages = /^GET \/(|docs|redoc|openapi\.json|assets\/.*|[\w-]+\.(js|css|svg|ico))$/;
  expect(without(all, 401).filter((route) => !pages.test(route))).toEqual(['GET /health']);
  expect(await lab.get('/health')).toEqual({ status: 'ok' });
  await expect.poll(async () => (await holding(lab, 'read-key').get('/health')).sources.uptime.status).toBe('ok');
});

it.each(['read-key', 'agent-key'])("keeps %s out of every operator's route", async (key) => {
  const all = await statuses(await startKeyed(), { 'x-api-key': key });
  const asking = /\/(graphql|subgraphs|mcp|search|tool|web-search|api|v1)\b/;
  expect(without(all, 403).filter((route) => route.startsWith('POST') && !asking.test(route))).toEqual([]);
  expect(without(all, 403).filter((route) => /\/(logs|cache|backup)/.test(route))).toEqual([]);
});

it('refuses a reader every mutation, and an agent all but its own, in the subgraph itself', async () => {
  const lab = await startKeyed();
  const refusedTo = async (role, field) => {
    const attempt = async () => field.resolve(undefined, {}, { caller: { role }, face: 'test' }, {});
    return attempt().then(
      () => false,
      ({ code }) => code === 'FORBIDDEN',
    );
  };
  const fields = registry.flatMap(({ name }) =>
    Object.values(lab.app.graph.subgraph(name)?.getMutationType()?.getFields() ?? {}),
  );
  const published = buildClientSchema(await holding(lab, 'read-key').data(getIntrospectionQuery())).getMutationType();
  expect(fields.map(({ name }) => name).sort()).toEqual(Object.keys(published.getFields()).sort());
  for (const field of fields) {
    expect(await refusedTo('reader', field), field.name).toBe(true);
    const agents = /^(memory(?!Purge)|workspace|watch|offer|catalog)/.test(field.name);
    if (!agents) expect(await refusedTo('agent', field), field.name).toBe(true);
  }
});

it('leaves profiles, scopes and local files to the command line, whatever the key', async () => {
  const lab = await startKeyed();
  const operations = [
    '{ catalogProfileDetails { baseUrl } }',
    `mutation { catalogProfileSave(name: "a", source: "a", baseUrl: "${lab.url}", methods: ["GET"], operations: []) { name } }`,
    'mutation { catalogProfileRemove(name: "a") }',
    'mutation { workspaceEnable(scope: "plans") }',
    'mutation { workspaceDisable(scope: "plans") }',
    `mutation { mnemolisImport(path: "${lab.environment.DATA_DIR}") }`,
  ];
  const operator = holding(lab, 'op-key-1');
  const refused = [{ message: 'This cannot be done over the network.' }];
  for (const query of operations) {
    const subgraph = query.includes('catalog') ? 'catalog' : query.includes('workspace') ? 'memory' : 'upkeep';
    expect((await operator.graphql(query)).errors, query).toMatchObject(refused);
    expect((await (await operator.post(`/subgraphs/${subgraph}`, { query })).json()).errors).toMatchObject(refused);
  }
  expect(await operator.data('{ catalogProfiles workspaceScopes }')).toEqual({
    catalogProfiles: [],
    workspaceScopes: [],
  });
});

it('takes a key as a header, as Bearer or in the path, and never repeats it', async () => {
  const lab = await startKeyed({ LOG_LEVEL: 'debug' });
  const replies = [
    await send(lab, 'GET', '/logs', { 'x-api-key': 'op-key-1' }),
    await send(lab, 'GET', '/logs', { authorization: 'bearer op:key/2' }),
    await send(lab, 'GET', '/logs', { authorization: 'Bearer from-a-proxy', 'x-api-key': 'op-key-1' }),
    await send(lab, 'GET', `/k/${encodeURIComponent('op:key/2')}/logs?limit=1`),
    await send(lab, 'GET', '/k/op-key-1/logs/'),
    await send(lab, 'GET', '/k/op-key-1/nope'),
    await send(lab, 'GET', '/k/op-key-1/%zz'),
    await send(lab, 'GET', '/k/op-key-/logs'),
    await send(lab, 'GET', '/logs', { authorization: 'Bearer' }),
    await send(lab, 'GET', '/sources', { 'x-api-key': 'agent-key:home/kids' }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 307, 404, 400, 401, 401, 401]);
  expect(new URL(replies[4].headers.location, 'http://x/k/KEY/logs/').pathname).toBe('/k/KEY/logs');
  expect(lab.logs.join()).toContain('"route":"/logs"');
  expect(JSON.stringify([replies, lab.logs])).not.toMatch(/op.key|agent-key/);
});

it('asks for a key on WebSocket, server-sent events and MCP too', async () => {
  const lab = await startKeyed();
  const url = `${lab.url}/graphql`;
  const ending = (address, options) => connectSocket(address, options).follow(SECTIONS).ended;
  expect((await ending(url)).code).toBe(4403);
  expect((await ending(url, { connectionParams: { apiKey: 'wrong' } })).code).toBe(4403);
  for (const connectionParams of [
    { apiKey: 'read-key' },
    { Authorization: 'Bearer read-key' },
    { headers: { 'X-API-Key': 'read-key' } },
  ])
    expect(await ending(url, { connectionParams })).toBe('complete');
  expect(await ending(`${lab.url}/k/read-key/subgraphs/search`)).toBe('complete');
  const { results, ended } = connectSocket(url, { headers: { 'x-api-key': 'read-key' } }).follow(
    'mutation { cacheClear { removed } }',
  );
  await ended;
  expect(results[0].errors[0].extensions.code).toBe('FORBIDDEN');
  expect((await followEvents(url, SECTIONS)).status).toBe(401);
  await expect(connectMcp(`${lab.url}/mcp`)).rejects.toThrow('X-API-Key');
  expect((await (await connectMcp(`${lab.url}/k/read-key/mcp`)).listTools()).tools).toHaveLength(1);
});

it("serves GraphiQL's page without a key, but runs nothing for it", async () => {
  const lab = await startKeyed();
  for (const accept of ['text/html', 'text/html, application/json', 'application/json, text/html;q=0.1']) {
    const { headers, body } = await send(lab, 'GET', '/graphql?query=%7Bmonitors%7Bname%7D%7D', { accept });
    expect([headers['content-type'], body.includes('GraphiQL'), body.includes('Jellyfin')]).toEqual([
      'text/html',
      true,
      false,
    ]);
  }
});

it('never locks out a right key, however many wrong ones came before', async () => {
  const lab = await startKeyed();
  const wrong = await Promise.all(Array.from({ length: 40 }, (_, n) => holding(lab, `guess-${n}`).request('/sources')));
  expect(new Set(wrong.map(({ status }) => status))).toEqual(new Set([401]));
  expect((await holding(lab, 'read-key').request('/sources')).status).toBe(200);
});

it('ignores any key, a blank one too, while none is set', async () => {
  const lab = await startLab({ only: [] });
  expect((await send(lab, 'GET', '/logs', { authorization: 'Bearer' })).status).toBe(200);
  expect((await send(lab, 'GET', '/k/anything/logs')).status).toBe(200);
});

it.each([
  [{ API_KEYS: ' , ' }, 'API_KEYS must be'],
  [{ API_KEYS: 'same', READ_API_KEYS: 'same' }, 'two roles'],
  [{ READ_API_KEYS: 'hunter2:' }, 'KEY:namespace'],
  [{ ALLOWED_ORIGINS: '*' }, 'ALLOWED_ORIGINS must be'],
])('refuses to start with %j', (settings, message) => {
  expect(() => readConfig(settings)).toThrow(message);
});

it('answers only to addresses, local names and listed hosts without a key', async () => {
  const lab = await startLab({
    only: [],
    settings: { ALLOWED_HOSTS: 'Hearth.example.org, *.ts.net', ANONYMOUS_ROLE: 'reader' },
  });
  const status = async (host) => (await send(lab, 'GET', '/sources', { host })).status;
  const local = [
    'mnemolis:8000',
    'my_app',
    '192.168.1.5',
    '[::1]:8888',
    'nas.local.',
    'NAS.lan',
    'a.home.arpa',
    'hearth.example.org:443',
    'x.y.ts.net',
  ];
  const foreign = ['example.org', '127.0.0.1.example.org', 'local.example.org:80', 'nots.net', 'x.notlocal'];
  for (const host of local) expect(await status(host), host).toBe(200);
  for (const host of foreign) expect(await status(host), host).toBe(403);
  await lab.restart({ API_KEYS: 'k' });
  expect((await send(lab, 'GET', '/k/k/sources', { host: 'example.org' })).status).toBe(200);
  expect(await status('example.org')).toBe(403);
});

it("refuses another site's page on every write, on WebSocket and on MCP, and lets it read nothing", async () => {
  const lab = await startLab({ only: [] });
  for (const origin of ['https://example.org', 'null', 'http://127.0.0.1:1']) {
    const writes = routesOf(lab).filter(([method, path]) => method !== 'GET' || path.startsWith('/mcp'));
    for (const [method, path] of writes) expect((await send(lab, method, path, { origin })).status, path).toBe(403);
    expect(
      (await connectSocket(`${lab.url}/graphql`, { headers: { origin } }).follow(SECTIONS).ended).message,
    ).toContain('403');
    expect((await send(lab, 'GET', '/sources', { origin })).headers).not.toHaveProperty('access-control-allow-origin');
  }
  expect(await connectSocket(`${lab.url}/graphql`, { headers: { origin: lab.url } }).follow(SECTIONS).ended).toBe(
    'complete',
  );
});

it('gives CORS to a listed origin, with no key needed for the preflight', async () => {
  const origin = 'https://chat.example.org';
  const lab = await startKeyed({ ALLOWED_ORIGINS: `${origin}/` });
  expect(
    await send(lab, 'OPTIONS', '/search', { origin, 'access-control-request-headers': 'x-api-key' }),
  ).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-origin': origin, 'access-control-allow-headers': 'x-api-key' },
  });
  for (const path of ['/search', '/graphql', '/mcp'])
    expect((await send(lab, 'POST', `/k/read-key${path}`, { origin })).headers['access-control-allow-origin']).toBe(
      origin,
    );
});

it('works behind a reverse proxy, whether or not that strips its sub-path', async () => {
  const lab = await startLab({
    only: [],
    settings: { PUBLIC_URL: 'https://home.example.org/hearth/', ANONYMOUS_ROLE: 'reader' },
  });
  const origin = 'https://home.example.org';
  for (const path of ['/graphql', '/hearth/graphql', '/hearth/k/x/graphql']) {
    expect((await send(lab, 'POST', path, { origin })).status).toBe(200);
    expect((await send(lab, 'POST', path, { origin, host: 'home.example.org' })).status).toBe(200);
  }
  const forwarded = { origin: 'https://other.lan', 'x-forwarded-host': 'other.lan' };
  expect((await send(lab, 'POST', '/graphql', forwarded)).status).toBe(200);
});
