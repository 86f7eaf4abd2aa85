import { expect, it } from 'vitest';
import { routes } from '../../src/endpoints/rest/routes.ts';
import { startLab } from '../support/lab.ts';

const postRaw = (lab, body, type = 'application/json') =>
  lab.request('/search', { method: 'POST', headers: { 'content-type': type }, body });

it('answers with exactly the six fields, echoing the query', async () => {
  const lab = await startLab();
  const reply = await lab.post('/search', { query: 'What is Tungsten ', unknown: true, fusion_sources: null });
  expect(reply.headers.get('content-type')).toContain('application/json');
  expect(await reply.json()).toEqual({
    query: 'What is Tungsten ',
    source_used: 'kiwix',
    result: expect.stringContaining('dense grey metal'),
    success: true,
    cached: false,
    error: null,
  });
});

it('words a failure inside a 200', async () => {
  const lab = await startLab({ before: ({ ha }) => ha.fail('refused') });
  const reply = await lab.post('/search', { query: 'doors', source: 'ha' });
  expect(reply.status).toBe(200);
  expect(await reply.json()).toMatchObject({
    success: false,
    result: expect.stringContaining('Could not connect to Home Assistant'),
  });
});

it('accepts an empty question', async () => {
  expect((await (await startLab()).post('/search', { query: '' })).status).toBe(200);
});

it.each([
  ['{}', [['missing', 'body', 'query']]],
  [
    '{"query":5,"source":null,"fusion_sources":"ha"}',
    [
      ['string_type', 'body', 'query'],
      ['string_type', 'body', 'source'],
      ['list_type', 'body', 'fusion_sources'],
    ],
  ],
  ['{bad', [['json_invalid', 'body', 1]]],
  [`{"query":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, [['string_type', 'body', 'query']]],
  ['[]', [['model_attributes_type', 'body']]],
  ['{"query":"x"}', [['model_attributes_type', 'body']], 'text/plain'],
  [JSON.stringify({ query: 'a'.repeat(8001) }), [['string_too_long', 'body', 'query']]],
])('refuses body %# with 422', async (body, expected, type) => {
  const reply = await postRaw(await startLab({ only: [] }), body, typeof type === 'string' ? type : undefined);
  expect(reply.status).toBe(422);
  expect((await reply.json()).detail.map((each) => [each.type, ...each.loc])).toEqual(expected);
});

it('refuses unknown paths and wrong methods, and redirects a trailing slash', async () => {
  const lab = await startLab({ only: [] });
  const outcome = async (path, method) => (await lab.request(path, { method, redirect: 'manual' })).status;
  expect(await lab.get('/nope')).toEqual({ detail: 'Not Found' });
  expect(await lab.get('/search')).toEqual({ detail: 'Method Not Allowed' });
  expect([await outcome('/sources', 'HEAD'), await outcome('/search', 'OPTIONS'), await outcome('/sources/')]).toEqual([
    405, 405, 307,
  ]);
});

it('lists the sources', async () => {
  const { sources } = await (await startLab({ only: [] })).get('/sources');
  expect(sources.slice(0, 6)).toEqual(['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha']);
  expect(sources.slice(-2)).toEqual(['fusion', 'auto']);
});

it('describes every route in its spec, and on a page that loads nothing', async () => {
  const lab = await startLab({ only: [] });
  const { paths } = await lab.get('/openapi.json');
  const page = await (await lab.request('/docs')).text();
  for (const { method, path } of routes) {
    expect(paths[path][method.toLowerCase()].summary).toBeTruthy();
    expect(page).toContain(`${method} ${path}<`);
  }
  expect(paths['/search'].post.requestBody.content['application/json'].schema.required).toEqual(['query']);
  expect(paths['/logs'].get.parameters).toMatchObject([
    { name: 'limit', required: false, schema: { type: 'integer', default: 50 } },
  ]);
  expect(page).not.toMatch(/<script|src=|href="(https?:)?\//);
});

it('counts requests and reports backends for Prometheus', async () => {
  const lab = await startLab({ only: ['uptime', 'ha'], before: ({ ha }) => ha.fail('refused') });
  for (const query of ['one', 'two']) await (await lab.post('/search', { query })).text();
  const lines = async () => (await (await lab.request('/metrics')).text()).split('\n');
  await expect
    .poll(lines)
    .toEqual(
      expect.arrayContaining([
        'hearthgraph_http_request_duration_seconds_bucket{le="+Inf",route="/search",status="200"} 2',
        'hearthgraph_source_up{source="uptime"} 1',
        'hearthgraph_source_up{source="ha"} 0',
      ]),
    );
});

it('logs a request without its question, unless LOG_LEVEL is higher', async () => {
  const lab = await startLab({ only: [] });
  const served = () => lab.logs.map((line) => JSON.parse(line)).filter(({ route }) => route);
  await lab.request('/graphql?query={search(query:"private"){text}}');
  await expect.poll(served).toMatchObject([{ level: 'info', method: 'GET', route: '/graphql', status: 200 }]);
  expect(lab.logs.join()).not.toContain('private');
  await lab.restart({ LOG_LEVEL: 'WARNING' });
  await lab.get('/sources');
  await lab.app.close();
  expect(served()).toHaveLength(1);
});
