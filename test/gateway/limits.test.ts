import { request } from 'node:http';
import { Readable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { createApp } from '../../src/app.ts';
import { clientOf, startLab, temporaryFolder } from '../support/lab.ts';
import { connectSocket } from '../support/subscriptions.ts';

const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join(' ');
const searches = (count, prefix = 's') => times(count, (n) => `${prefix}${n}: search(query: "x") { success }`);
const nested = (depth) => `{ monitors { ${'group { '.repeat(depth - 2)} id ${'} '.repeat(depth)}`;
const OVER_A_MEBIBYTE = 'x'.repeat(1024 * 1024);

it('runs an operation that is just within the limits', async () => {
  const lab = await startLab({ only: ['uptime'] });
  expect(Object.keys(await lab.data(`{ ${searches(10)} }`))).toHaveLength(10);
  expect((await lab.data(nested(12))).monitors.length).toBeGreaterThan(0);
});

it.each([
  ['11 searches', `{ ${searches(11)} }`, '11 searches'],
  [
    'searches in fragments',
    `{ ...A ... { ${searches(6)} } } fragment A on Query { ${searches(5, 'a')} }`,
    '11 searches',
  ],
  ['depth 13', nested(13), 'depth to 12'],
  [
    'depth in a fragment',
    `{ monitors { group { ...A } } } fragment A on Monitor { ${'group { '.repeat(10)} id ${'} '.repeat(11)}`,
    'depth to 12',
  ],
  ['nesting that overflows the parser', nested(12_000), 'depth to 12'],
  [
    'fragments that double',
    `{ ...F0 } ${times(40, (n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`)}`,
    'repeats',
  ],
  ['introspection under many aliases', `{ __schema { ${times(11, (n) => `t${n}: types { name }`)} } }`, 'aliases'],
  ['a cycle of fragments', '{ ...A } fragment A on Query { ...A }', 'within itself'],
  ['thousands of fields', `{ ${times(3000, (n) => `a${n}: __typename`)} }`, '2000 fields'],
])('refuses %s on every transport, and runs none of it', async (_, query, message) => {
  const lab = await startLab({ only: [] });
  const refusal = [{ message: expect.stringContaining(message) }];
  expect((await lab.graphql(query)).errors).toMatchObject(refusal);
  expect((await (await lab.post('/subgraphs/search', { query })).json()).errors).toMatchObject(refusal);
  expect(await connectSocket(`${lab.url}/graphql`).follow(query).ended).toMatchObject(refusal);
  expect((await lab.get('/logs')).count).toBe(0);
});

const roomsWithin = (laps) => `rooms { ${'entities { room { '.repeat(laps)} name ${'} } '.repeat(laps)} }`;

it('refuses a result that multiplies through lists within lists, and gives a large one whole', async () => {
  const lab = await startLab({ only: ['ha'] });
  const wide = `{ ${times(40, (n) => `r${n}: ${roomsWithin(5)}`)} }`;
  const joined = wide.replace('{', '{ sources { name }');
  const refusal = { data: null, errors: [{ message: expect.stringContaining('over 200000 values') }] };
  // Often enough to be compiled.
  for (const query of [wide, wide, wide, joined]) expect(await lab.graphql(query)).toMatchObject(refusal);
  const { rooms } = await lab.data('{ rooms { name entities { id } } }');
  const large = await lab.data(`{ ${times(200, (n) => `r${n}: rooms { name entities { id } }`)} }`);
  expect(Object.values(large)).toEqual(Array(200).fill(rooms));
});

it('reads a bulk save as it reads a small one: defaults, dates and mistakes', async () => {
  const lab = await startLab({ only: [] });
  const save =
    'mutation ($memories: [MemoryInput!]!) { memorySave(memories: $memories) { memories { kind occurredAt } } }';
  const outcomes = async (padding) => {
    const sent = (memory) => lab.graphql(save, { memories: [memory], padding });
    const refusals = [
      await sent({ text: 'Late', occurredAt: 'soon' }),
      await sent({ text: 'Odd', kind: 'POEM' }),
      await sent({}),
      await sent({ text: 'Extra', colour: 'red' }),
    ];
    return [
      await sent({ text: `Note ${padding.length}`, occurredAt: '2026-01-31T08:05:00Z' }),
      ...refusals.map(({ data, errors }) => [
        data,
        ['soon', 'POEM', 'colour', 'text'].find((word) => errors?.[0].message.includes(word)),
      ]),
    ];
  };
  const small = await outcomes('');
  expect(small.slice(1).map(([, named]) => named)).toEqual(['soon', 'POEM', 'text', 'colour']);
  expect(await outcomes('x'.repeat(100_000))).toEqual(small);
});

it('says that a mutation was carried out when only its result is too large', async () => {
  const lab = await startLab({ only: [] });
  const memories = Array.from({ length: 150 }, (_, index) => ({ text: `Note ${index}` }));
  const save = `mutation ($memories: [MemoryInput!]!) { memorySave(memories: $memories) { memories { ${times(1500, (n) => `a${n}: id`)} } } }`;
  expect((await lab.graphql(save, { memories })).errors[0].message).toContain('was carried out');
  expect(
    (await lab.data('{ memoryRecall(query: "Note 149") { nodes { memory { text } } } }')).memoryRecall.nodes[0].memory
      .text,
  ).toBe('Note 149');
});

it('takes imports that come together one after another, even when one of them is abandoned', async () => {
  const lab = await startLab({ only: [] });
  const query = 'mutation ($text: String!) { memorySave(memories: [{ text: $text }]) { memories { id } } }';
  const abandoned = request(`${lab.url}/graphql`, { method: 'POST' }).on('error', () => {});
  await new Promise((written) => abandoned.write(OVER_A_MEBIBYTE.repeat(8), written));
  const imports = [1, 2, 3].map((n) => lab.data(query, { text: `Note ${n}`, padding: OVER_A_MEBIBYTE.repeat(2) }));
  abandoned.destroy();
  expect((await Promise.all(imports)).map(({ memorySave }) => memorySave.memories.length)).toEqual([1, 1, 1]);
});

it('refuses a body over 1 MiB with 413', async () => {
  const lab = await startLab({ only: [] });
  const body = { query: '{ __typename }', variables: { padding: OVER_A_MEBIBYTE } };
  for (const path of ['/search', '/graphql', '/subgraphs/search', '/mcp', '/api/chat']) {
    const reply = await lab.post(path, body);
    expect([reply.status, await reply.text()], path).toEqual([413, expect.stringContaining('over 1 MiB')]);
  }
  expect((await connectSocket(`${lab.url}/graphql`).follow(body.query, body.variables).ended).code).toBe(1009);
});

it('takes a larger body only for an import, and only from an agent', async () => {
  const lab = await startLab({ only: [], settings: { AGENT_API_KEYS: 'agent', READ_API_KEYS: 'reader' } });
  const add = 'memorySave(memories: [{ text: $text }]) { userErrors { message } }';
  const status = async (key, fields) => {
    const body = JSON.stringify({
      query: `mutation ($text: String!) { ${fields} }`,
      variables: { text: OVER_A_MEBIBYTE },
    });
    // In chunks, so that no length is declared.
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: Readable.from([body]),
      duplex: 'half',
    };
    return (await clientOf(lab.url, { 'x-api-key': key }).request('/graphql', init)).status;
  };
  expect([
    await status('agent', add),
    await status('reader', add),
    await status('agent', `${add} cacheClear { removed }`),
  ]).toEqual([200, 413, 413]);
});

it('gives the same results and errors once an operation has been compiled', async () => {
  const lab = await startLab({ only: [] });
  const query = 'query ($first: Int) { queryLog(first: $first) { at } sources { name } }';
  const outcomes = async () => [
    await lab.graphql(query, { first: 5000 }),
    Object.keys(await lab.graphql(query, { first: 'x' })),
  ];
  const before = await outcomes();
  expect(before).toMatchObject([{ errors: [{ path: ['queryLog'], extensions: { code: 'BAD_INPUT' } }] }, ['errors']]);
  await outcomes();
  expect(await outcomes()).toEqual(before);
  expect((await lab.graphql(query, { first: 'x' })).errors[0].message).toContain('$first');
});

it('serves only the named subgraphs, behind the same keys', async () => {
  const lab = await startLab({ only: ['uptime'], settings: { API_KEYS: 'k' } });
  const app = await createApp({
    environment: { ...lab.environment, DATA_DIR: temporaryFolder() },
    only: ['uptime'],
    logStream: { write() {} },
  });
  onTestFinished(app.close);
  const part = clientOf(await app.listen());
  const status = async (path) => (await part.post(path, { query: '{ monitors { name } }' })).status;
  const paths = ['/k/k/subgraphs/uptime', '/subgraphs/uptime', '/k/k/subgraphs/ha', '/k/k/graphql', '/k/k/search'];
  expect(await Promise.all(paths.map(status))).toEqual([200, 401, 404, 404, 404]);
  expect(await part.get('/health')).toEqual({ status: 'ok' });
});

it('refuses an MCP batch of more than ten calls', async () => {
  const lab = await startLab({ only: [] });
  const call = (_, id) => ({
    jsonrpc: '2.0',
    id,
    method: 'tools/call',
    params: { name: 'search', arguments: { query: 'x' } },
  });
  expect((await (await lab.post('/mcp', Array.from({ length: 11 }, call))).json()).error.message).toContain(
    '10 messages',
  );
});
