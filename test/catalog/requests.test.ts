import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { saveProfile, startCatalog, startServer } from './support.ts';

const ID = '725000000000000123';
const integer = { type: 'integer' };
const json = (schema) => ({ content: { 'application/json': { schema } } });

/** Indexes the paths, and returns a way to call them with inputs written as text. */
async function start(paths, more = {}, edit = (text) => text) {
  const lab = await startCatalog();
  const server = await startServer(() => ({ body: {} }));
  await lab.add('lending', { document: edit(JSON.stringify({ openapi: '3.0.3', paths, ...more })) });
  await saveProfile(lab, { baseUrl: server.url, methods: ['GET', 'POST'] });
  const call = async (id, inputs) => {
    const { token, error } = await lab.prepare(id, inputs);
    if (error) return error;
    await lab.send(token);
    return `${server.calls.at(-1)} ${server.asked.at(-1).body}`.trim();
  };
  const template = async (id, format) =>
    (await lab.data(`query ($id: ID!) { callable(id: $id) { template(format: ${format}) } }`, { id: `lending:${id}` }))
      .callable.template;
  return { lab, server, call, template };
}

const note = {
  parameters: [{ name: 'id', in: 'path', schema: integer }],
  requestBody: json({ properties: { id: integer, price: { type: 'number' }, kind: { ...integer, enum: [7777] } } }),
};

it('sends every digit of a number', async () => {
  const { call, template } = await start({ '/notes/{id}': { post: note } }, {}, (text) => text.replace('7777', ID));
  const body = `{"id":${ID},"price":0.12345678901234567890,"kind":${ID},"more":[1.10,1e400]}`;
  const post = (inputs) => call('POST /notes/{id}', inputs);
  expect(await post(`{"id":${ID},"body":${body}}`)).toBe(`/notes/${ID} ${body}`);
  expect(await post({ id: ID, body: { id: ID } })).toBe(`/notes/${ID} {"id":${ID}}`);
  expect(await post('{"id":5.0}')).toBe('/notes/5');
  expect(await post(`{"id":${ID}.5}`)).toContain('id must be of type integer');
  expect(await post('{"id":1,"body":{"kind":725000000000000124}}')).toContain(`must be one of ${ID}`);
  expect(await post('{"id":1,"id":2}')).toContain("Duplicate key 'id'");
  expect(await template('POST /notes/{id}', 'HTTP')).toContain(`"kind":${ID}`);
});

it('refuses over MCP a number that was rounded on the way', async () => {
  const { lab } = await start({ '/notes/{id}': { post: note } });
  const prepare = async (id) => {
    const given = `{"id":"lending:POST /notes/{id}","inputs":{"id":${id}}}`;
    const reply = await fetch(`${lab.url}/mcp?tools=catalog`, {
      method: 'POST',
      headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
      body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"catalog_call","arguments":${given}}}`,
    });
    return reply.text();
  };
  expect(await prepare(ID)).toContain('may have lost digits');
  expect(await prepare(`"${ID}"`)).toContain(`POST /notes/${ID}`);
});

it("writes a parameter in its style, as the specification's table does", async () => {
  const [list, object] = [['a', 'b,c'], { R: 1, G: 2 }];
  const table = [
    [{ in: 'query' }, '?c=a&c=b%2Cc', '?R=1&G=2'],
    [{ in: 'query', explode: false }, '?c=a,b%2Cc', '?c=R,1,G,2'],
    [{ in: 'query', style: 'spaceDelimited' }, '?c=a%20b%2Cc', '?c=R%201%20G%202'],
    [{ in: 'query', style: 'pipeDelimited' }, '?c=a%7Cb%2Cc', '?c=R%7C1%7CG%7C2'],
    [{ in: 'query', style: 'deepObject' }, '?c%5B%5D=a&c%5B%5D=b%2Cc', '?c%5BR%5D=1&c%5BG%5D=2'],
    [{ in: 'query', ...json({}) }, ...[list, object].map((each) => `?c=${encodeURIComponent(JSON.stringify(each))}`)],
    [{ in: 'path' }, '/a,b%2Cc', '/R,1,G,2'],
    [{ in: 'path', explode: true }, '/a,b%2Cc', '/R=1,G=2'],
    [{ in: 'path', style: 'label' }, '/.a,b%2Cc', '/.R,1,G,2'],
    [{ in: 'path', style: 'label', explode: true }, '/.a.b%2Cc', '/.R=1.G=2'],
    [{ in: 'path', style: 'matrix' }, '/;c=a,b%2Cc', '/;c=R,1,G,2'],
    [{ in: 'path', style: 'matrix', explode: true }, '/;c=a;c=b%2Cc', '/;R=1;G=2'],
  ];
  const pathOf = (at) => `/${at}${table[at][0].in === 'path' ? '/{c}' : ''}`;
  const { call } = await start(
    Object.fromEntries(table.map(([how], at) => [pathOf(at), { get: { parameters: [{ name: 'c', ...how }] } }])),
    { components: { securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'key' } } } },
  );
  for (const [at, [, ...written]] of table.entries())
    for (const [which, c] of [list, object].entries())
      expect.soft(await call(`GET ${pathOf(at)}`, { c })).toBe(`/${at}${written[which]}`);
  expect(await call('GET /0', { c: { key: 'mine' } })).toContain('key is not an input');
});

it("tells apart inputs of one name, and follows a form's styles", async () => {
  const form = { schema: { type: 'object' }, encoding: { tags: { style: 'deepObject' } } };
  const { call, template } = await start({
    '/texts': {
      post: { parameters: [{ name: 'body', in: 'query', required: true }], requestBody: json({ items: integer }) },
    },
    '/pairs/{id}': { get: { parameters: [{ name: 'id', in: 'query' }] } },
    '/forms': { post: { requestBody: { content: { 'application/x-www-form-urlencoded': form } } } },
  });
  expect(await call('POST /texts', { 'query.body': 'hi', body: [1] })).toBe('/texts?body=hi [1]');
  expect(await call('POST /texts', { body: [1] })).toContain('query.body is required');
  expect(await call('POST /texts', await template('POST /texts', 'INPUTS'))).toBe('/texts?body=string [0]');
  expect(await call('GET /pairs/{id}', { 'path.id': 1, 'query.id': 2 })).toBe('/pairs/1?id=2');
  expect(await call('POST /forms', { body: { tags: { a: 1 } } })).toBe('/forms tags%5Ba%5D=1');
});

it('gives a template of valid values, whose words stay text in a shell', async () => {
  const awkward = `it's $(echo run) "so"`;
  const properties = {
    mood: { enum: [awkward] },
    pin: { type: 'string', pattern: '^\\d{6}$' },
    count: { ...integer, minimum: 2, exclusiveMinimum: true },
    on: { type: 'boolean' },
    day: { type: 'string', format: 'date' },
  };
  const { server, template } = await start(
    { '/notes/{id}': { post: { ...note, requestBody: json({ properties }) } } },
    {
      servers: [{ url: 'https://described.invalid/{version}/', variables: { version: { default: 'v2' } } }],
      security: [{ token: [] }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
  );
  const body = JSON.stringify({ mood: awkward, pin: '000000', count: 3, on: false, day: '2000-01-01' });
  expect(await template('POST /notes/{id}', 'HTTP')).toBe(
    `POST /v2/notes/0\nAuthorization: Bearer API_KEY\nContent-Type: application/json\n\n${body}`,
  );
  const command = `curl() { printf '%s\\n' "$@"; }; ${await template('POST /notes/{id}', 'CURL')}`;
  const { stdout } = await promisify(execFile)('sh', ['-c', command], { env: { SERVER: server.url, API_KEY: 'k' } });
  expect(stdout).toBe(
    `-X\nPOST\n${server.url}/v2/notes/0\n-H\nAuthorization: Bearer k\n-H\nContent-Type: application/json\n--data-raw\n${body}\n`,
  );
});

const xml = (schema, more) => ({ post: { requestBody: { content: { 'application/xml': { schema, ...more } } } } });
const string = { type: 'string' };
const Loan = {
  required: ['id', 'due', 'books', 'text'],
  xml: { name: 'loan', prefix: 'l', namespace: 'urn:lending' },
  properties: {
    id: { ...integer, xml: { attribute: true } },
    due: { ...string, format: 'date' },
    books: { items: { ...string, xml: { name: 'book' } }, xml: { wrapped: true } },
    text: { items: string },
  },
};
const loan = { $ref: '#/components/schemas/Loan' };

it('gives an XML body a sample, which is what a call then sends', async () => {
  const find = '<propfind xmlns="DAV:"><allprop/></propfind>';
  const paths = { '/loan': xml(loan), '/find': xml(string, { example: find }) };
  const { call, template } = await start(paths, { components: { schemas: { Loan } } });
  const sample =
    '<l:loan xmlns:l="urn:lending" id="0"><due>2000-01-01</due><books><book>string</book></books><text>string</text></l:loan>';
  for (const [path, body] of Object.entries({ '/loan': sample, '/find': find })) {
    const id = `POST ${path}`;
    expect(await template(id, 'HTTP')).toBe(`${id}\nContent-Type: application/xml\n\n${body}`);
    expect(await template(id, 'CURL')).toContain(`--data-raw '${body}'`);
    expect(await call(id, await template(id, 'INPUTS'))).toBe(`${path} ${body}`);
  }
});

it("keeps text as text in XML, in the schema's order, and sends a written document as it is", async () => {
  const { call } = await start({ '/loan': xml(loan) }, { components: { schemas: { Loan } } });
  const post = (body) => call('POST /loan', { body });
  const given = { 'a><b': 1, text: ['</text> & "x"', 'y'], books: [], due: 'soon', id: ID };
  expect(await post(given)).toBe(
    `/loan <l:loan xmlns:l="urn:lending" id="${ID}"><due>soon</due><books></books>` +
      '<text>&lt;/text&gt; &amp; &quot;x&quot;</text><text>y</text><a_x003e__x003c_b>1</a_x003e__x003c_b></l:loan>',
  );
  expect(await post({ ...given, due: '\u0001' })).toContain('XML cannot hold a control character');
  expect(await post({ id: 1 })).toContain('body.due is required');
  expect(await post('<loan id="1"/>')).toBe('/loan <loan id="1"/>');
});

it('sends XML to a Swagger operation that takes nothing else', async () => {
  const parameters = [{ name: 'shelf', in: 'body', schema: { $ref: '#/definitions/Shelf' } }];
  const { template } = await start(
    { '/shelf': { post: { parameters, consumes: ['text/xml'] } } },
    { openapi: undefined, swagger: '2.0', definitions: { Shelf: { properties: { name: string } } } },
  );
  expect(await template('POST /shelf', 'HTTP')).toContain('text/xml\n\n<Shelf><name>string</name></Shelf>');
});

it('reads a schema whose types are capitalised and whose flags and bounds are in quotes', async () => {
  const copies = { type: 'Integer', exclusiveMaximum: true, maximum: '0', readOnly: 'false' };
  const { template } = await start({
    '/a': { post: { requestBody: json({ type: 'Object', properties: { copies } }) } },
  });
  expect(await template('POST /a', 'INPUTS')).toBe('{"body":{"copies":-1}}');
});
