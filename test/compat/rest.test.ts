import { expect, it } from 'vitest';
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
