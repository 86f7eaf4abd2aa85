import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../src/platform/text/search-budget.ts';
import { clientOf, temporaryFolder } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { catalogOf, lending, saveProfile, startCatalog, startServer } from './support.ts';

const SECRET = 'tr0ub4dor/and+3';
const BOOK = 'GET /books/{id}';
const SHELF = ['POST /members/{member_id}/shelves', { member_id: 1, body: { name: 'Sea', password: 'hunter2' } }];

async function startCalling(serve = () => ({ body: { title: 'Emma' } }), settings = {}) {
  const server = await startServer(serve);
  const lab = await startCatalog({ settings: { LOG_LEVEL: 'debug', ...settings } });
  await catalogOf(clientOf(lab.url, settings.API_KEYS && { 'x-api-key': settings.API_KEYS })).add('lending', lending());
  const file = join(temporaryFolder(), 'secret');
  writeFileSync(file, `${SECRET}\n`);
  const allow = (more = {}, as = 'header:x-lending') =>
    saveProfile(lab, { baseUrl: `${server.url}/v1`, credential: { as, file }, ...more });
  const call = async (...request) => lab.send((await lab.prepare(...request)).token);
  return { lab, server, allow, call };
}

describe('calling an operation', () => {
  it('sends nothing without a profile and its fresh, unused token', async () => {
    const { lab, server, allow } = await startCalling();
    expect(await lab.prepare(BOOK, { id: 7 })).toMatchObject({
      request: 'GET /books/7',
      token: null,
      notice: expect.stringContaining('no profile'),
    });
    await allow();
    expect((await lab.prepare(...SHELF)).token).toBeNull();
    expect((await lab.send('made-up')).error).toContain('unknown, used or expired');
    const late = await lab.prepare(BOOK, { id: 7 });
    lab.clock.advance(121_000);
    expect((await lab.send(late.token)).error).toContain('expired');
    const withdrawn = await lab.prepare(BOOK, { id: 7 });
    await allow({ operations: ['GET /me'] });
    expect((await lab.send(withdrawn.token)).error).toContain('has changed');
    expect((await lab.prepare(BOOK, { id: 7 })).token).toBeNull();
    expect(server.calls).toEqual([]);

    const { token } = await lab.prepare('GET /me');
    const replies = await Promise.all([lab.send(token), lab.send(token)]);
    expect(replies.filter(({ status }) => status === 200)).toHaveLength(1);
    expect(server.calls).toEqual(['/v1/me']);
    expect((await lab.data('{ catalogCalls { caller callable profile status } }')).catalogCalls).toEqual([
      { caller: 'operator by graphql', callable: 'lending:GET /me', profile: 'lending', status: 200 },
    ]);
  });

  it('lets no read key prepare or send', async () => {
    const { lab, server, allow } = await startCalling(undefined, {
      API_KEYS: 'operator-key',
      AGENT_API_KEYS: 'agent-key',
      READ_API_KEYS: 'reader-key',
    });
    await allow();
    const [agent, reader] = ['agent-key', 'reader-key'].map((key) =>
      catalogOf(clientOf(lab.url, { 'x-api-key': key })),
    );
    const { token } = await agent.prepare('GET /me');
    await expect(reader.send(token)).rejects.toThrow('FORBIDDEN');
    await expect(reader.prepare('GET /me')).rejects.toThrow('FORBIDDEN');
    expect(server.calls).toEqual([]);
    expect((await agent.send(token)).status).toBe(200);
  });

  it('checks inputs, and lets neither a value, a header nor a redirect change the destination', async () => {
    const elsewhere = await startServer(() => ({}));
    const { lab, server, allow, call } = await startCalling(() => ({
      status: 307,
      headers: { location: elsewhere.url },
    }));
    await allow();
    expect((await lab.prepare(BOOK, { limit: 99 })).error).toContain('id is required; limit must be at most 50');
    for (const id of ['..', '', '../admin', '%2e%2e', 'a\\..\\b'])
      expect((await lab.prepare(BOOK, { id })).error, id).toContain('path segment');
    for (const header of ['Host', 'Authorization', 'x-lending'])
      expect((await lab.prepare(BOOK, { id: 1, [header]: 'x' })).error).toContain('not an input');
    expect((await lab.prepare(BOOK, { id: 1, 'x-trace': 'a\r\nhost: b' })).error).toContain('one line');
    const id = `@${elsewhere.url}/?a#b`;
    expect(await call(BOOK, { id })).toMatchObject({ status: 307, notice: 'The redirect was not followed.' });
    expect(server.calls).toEqual([`/v1/books/${encodeURIComponent(id)}`]);
    expect(elsewhere.calls).toEqual([]);
  });

  it.each(['header:x-lending', 'query:key', 'bearer', 'basic'])('shows no secret that is sent as %s', async (as) => {
    const { lab, server, allow } = await startCalling(({ headers, query, body }) => ({
      body: { headers, query: String(query), sent: JSON.parse(body) },
    }));
    await allow({ methods: ['POST'] }, as);
    const prepared = await lab.prepare(...SHELF);
    const reply = await lab.send(prepared.token);
    await server.fail('reset');
    const failed = await lab.send((await lab.prepare(...SHELF)).token);
    const forms = [SECRET, encodeURIComponent(SECRET), btoa(SECRET), 'hunter2'];
    const holds = (value) => forms.filter((form) => JSON.stringify(value).includes(form));
    expect(holds([server.asked, server.calls])).toHaveLength(2);
    expect(holds([prepared, reply, failed, lab.logs])).toEqual([]);
    expect(failed.error).toContain('not retried');
    expect(server.calls).toHaveLength(2);
  });

  it('sends forms with files, and a file as the whole body', async () => {
    const { lab, server, allow, call } = await startCalling();
    const taking = (type, schema) => ({ requestBody: { content: { [type]: { schema } } } });
    const binary = { type: 'string', format: 'binary' };
    const properties = { scans: { type: 'array', items: binary }, tags: { type: 'array' } };
    const covers = { post: taking('multipart/form-data', { properties }), put: taking('image/*', binary) };
    await lab.add('lending', { openapi: '3.0.3', paths: { '/covers': covers } }, true);
    await allow({ methods: ['POST', 'PUT'] });
    const scan = { filename: 'a"\r\n.png', contentType: 'image/png', base64: btoa('\0\r\n--') };
    const body = { scans: [scan, 'Plain'], tags: ['é', 2], password: 'open sesame' };
    const { request, token } = await lab.prepare('POST /covers', { body });
    expect(request).toMatch(/\.png, 5 bytes> <file, 5 bytes>","tags":\["é",2\],"password":"\[redacted\]"/);
    await lab.send(token);
    await call('PUT /covers', { body: scan });
    const [posted, put] = server.asked;
    const form = await new Response(posted.body, { headers: posted.headers }).formData();
    const files = await Promise.all(
      form.getAll('scans').map(async (file) => [file.name, file.type, await file.text()]),
    );
    expect(files).toEqual([
      [scan.filename, 'image/png', '\0\r\n--'],
      ['file', 'application/octet-stream', 'Plain'],
    ]);
    expect([form.getAll('tags'), put.headers['content-type'], put.body]).toEqual([['é', '2'], 'image/png', '\0\r\n--']);
    for (const [file, fault] of [
      [{ path: 'cover.png' }, 'either `base64` or `text`'],
      [{ base64: 'data:image/png;base64,AA==' }, 'either `base64` or `text`'],
      [{ ...scan, contentType: 'a/b\r\nx: y' }, 'needs a `contentType`'],
    ])
      expect((await lab.prepare('POST /covers', { body: { scans: [file] } })).error).toContain(fault);
    expect((await lab.prepare('PUT /covers', { body: 'No type' })).error).toContain('needs a `contentType`');
  });

  it('cuts a long response, even inside a secret, and says so', async () => {
    const { allow, call } = await startCalling(() => ({ body: '.'.repeat(256 * 1024 - 8) + SECRET }));
    await allow();
    const { body, truncated, notice } = await call('GET /me');
    expect([body.slice(-3), truncated, notice]).toEqual(['...', true, 'The response was cut at 256 KiB.']);
  });
});

describe('the MCP tools', () => {
  it('are offered as they become usable, fit 500 tokens, and search, read and call', async () => {
    const { lab, server, allow } = await startCalling();
    const toolsOf = async (client) => (await client.listTools()).tools.filter(({ name }) => name !== 'search');
    expect((await toolsOf(await connectMcp(`${lab.url}/mcp?tools=catalog`))).map(({ name }) => name)).toEqual([
      'catalog_search',
      'catalog_get',
    ]);
    await allow();
    await lab.restart({ CATALOG_HOSTS: 'nas' });
    const client = await connectMcp(`${lab.url}/mcp?tools=catalog`);
    const use = async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text;
    expect(await toolsOf(client)).toHaveLength(4);
    expect(estimateTokens(JSON.stringify(await toolsOf(client)))).toBeLessThanOrEqual(500);
    expect(await use('catalog_search', {})).toMatch(/lending: 8 callables.*Profiles: lending\.$/s);
    expect(await use('catalog_search', { query: 'get a book' })).toContain(`lending:${BOOK} — Get a book.`);
    expect(await use('catalog_get', { ids: [`lending:${BOOK}`] })).toContain('query limit?: integer');
    expect(await use('catalog_add', { name: 'other', url: `${server.url}/spec` })).toContain('is not listed');
    const request = { id: `lending:${BOOK}`, inputs: { id: 7 } };
    const token = (await use('catalog_call', request)).split(' ').at(-1);
    expect(await use('catalog_call', { ...request, inputs: { id: 8 }, token })).toContain('another request');
    expect(server.calls).toEqual([]);
    expect(await use('catalog_call', { ...request, token })).toBe('HTTP 200\n{"title":"Emma"}');
  });
});
