import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { checkAddress, guardedLookup } from '../../src/catalog/addresses.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { clientOf } from '../support/lab.ts';
import { catalogOf, lending, OUTCOME, saveProfile, startCatalog, startServer } from './support.ts';

describe('indexing a description', () => {
  it('reports what changed, also inside a shared schema, and survives a restart', async () => {
    const lab = await startCatalog();
    expect(await lab.add('lending', lending())).toMatchObject({ added: 8, changed: 0, removed: 0 });
    expect(await lab.add('lending', lending())).toMatchObject({ added: 0, error: undefined });
    const yaml = `\uFEFF${stringify(lending()).replaceAll('\n', '\r\n')}`;
    expect(await lab.add('lending', { document: yaml }, true)).toMatchObject({ added: 0, changed: 0, removed: 0 });
    const next = lending();
    next.paths['/loans'] = {
      get: { summary: 'List loans' },
      post: 'broken',
      put: { requestBody: { $ref: 'other.json#/Body' } },
    };
    next.components.schemas.Member.properties.email = { type: 'string' };
    delete next.paths['/search'];
    expect((await lab.add('lending', next)).error).toContain('There is already a source named lending');
    const outcome = await lab.add('lending', next, true);
    expect(outcome).toMatchObject({ added: 2, changed: 1, removed: 1 });
    expect(outcome.source.warnings).toEqual([
      'Skipped POST /loans: it is not an object.',
      'Did not follow other.json#/Body: it is in another file.',
    ]);
    await lab.restart();
    expect((await lab.search('loans'))[0]).toBe('GET /loans');
    await lab.data('mutation { catalogRemove(name: "lending") { removed } }');
    expect(await lab.search('loans', 'kind: HTTP')).toEqual([]);
  });

  it('reads Swagger 2', async () => {
    const lab = await startCatalog();
    const body = { name: 'pet', in: ' Body', schema: { $ref: '#/definitions/Pet' } };
    await lab.add('pets', {
      swagger: '2.0',
      paths: { '/pets': { post: { parameters: [body] } } },
      definitions: { Pet: { required: ['name'] } },
    });
    expect(await lab.data('{ callable(id: "pets:POST /pets") { requiredInputs } }')).toEqual({
      callable: { requiredInputs: ['name'] },
    });
  });

  it('names the place of a fault, and keeps the last good index', async () => {
    const lab = await startCatalog();
    await lab.add('lending', lending());
    const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');
    const faults = [
      ['{\n "openapi": "3.0.0",\n "paths": {]\n}', 'line 3, column 12'],
      ['{\n "openapi": "3.0.0",\n "paths": {', 'line 3, column 12: it ends too soon'],
      ['openapi: 3.0.0\npaths:\n  /a: {}\n /b: {}', 'line 4'],
      ['<!doctype html>', 'a web page'],
      ['{"name": "a package"}', 'no `openapi` or `swagger` field'],
      ['', 'is empty'],
      ['type Query {\n  books: [Book]\n}', 'a GraphQL schema'],
      ['openapi: 3.0.0\npaths: &p\n  again: *p', 'at paths.again'],
      [`openapi: 3.0.0\na0: &a0 [x]\n${aliases}`, 'aliases'],
      [' '.repeat(25 * 2 ** 20), 'larger than 24 MiB'],
    ];
    for (const [document, place] of faults) {
      expect((await lab.add('lending', { document }, true)).error).toContain(place);
      expect(await lab.source('lending')).toMatchObject({ callableCount: 8, error: null });
    }
    expect(await lab.search('awards')).toContain('GET /authors/{id}/awards');
  }, 30_000);
});

describe('fetching a description', () => {
  it('refreshes on request, and rebuilds nothing while the hash is the same', async () => {
    const server = await startServer(() => ({ body: lending() }));
    const lab = await startCatalog();
    await lab.add('lending', { url: `${server.url}/spec.json` });
    const refresh = () => lab.data(`mutation { catalogRefresh(name: "lending") ${OUTCOME} }`);
    const before = await lab.source('lending');
    lab.clock.advance(60_000);
    await server.fail(500);
    await refresh();
    expect(await lab.source('lending')).toMatchObject({ callableCount: 8, error: expect.stringContaining('HTTP 500') });
    await server.recover();
    await refresh();
    expect(await lab.source('lending')).toEqual({ ...before, checkedAt: new Date(lab.clock.now()).toISOString() });
  });

  it('reads every source again on its schedule, past one that fails', async () => {
    const description = lending();
    const serve = () => ({ body: description });
    const [failing, server] = [await startServer(serve), await startServer(serve)];
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const lab = await startCatalog({ serving: true, settings: { CATALOG_REFRESH_HOURS: '0.0625' } });
    await lab.add('failing', { url: `${failing.url}/spec.json` });
    await lab.add('lending', { url: `${server.url}/spec.json` });
    await failing.fail(500);
    description.paths['/loans'] = { get: { summary: 'List loans' } };
    const scheduled = () => timers.mock.calls.filter(([, ms]) => ms === 0.0625 * HOUR).map(([run]) => run);
    await scheduled()[0]();
    expect((await lab.search('loans'))[0]).toBe('GET /loans');
    expect(await lab.source('failing')).toMatchObject({ callableCount: 8, error: expect.stringContaining('HTTP 500') });
    expect(scheduled()).toHaveLength(2);
  });

  it('discovers it through documentation links, obeying robots and staying on the host', async () => {
    const elsewhere = await startServer(() => ({ body: lending() }));
    const pages = {
      '/robots.txt': 'User-agent: *\nDisallow: /private\nDisallow: /*.yaml$',
      '/': `<a href="${elsewhere.url}/openapi.json"></a><a href="/private/openapi.json"></a><a href="/my/swagger.yaml"></a><a href="/files/spec.json"></a>`,
      '/files/spec.json': lending(),
    };
    const server = await startServer(({ path }) => pages[path] && { body: pages[path] });
    const lab = await startCatalog();
    await saveProfile(lab, { baseUrl: server.url, credential: { as: 'bearer', env: 'PATH' } });
    expect(await lab.add('lending', { url: server.url })).toMatchObject({ added: 8 });
    expect(server.calls).toEqual(['/robots.txt', '/', '/files/spec.json']);
    expect(server.asked.some(({ headers }) => headers.authorization)).toBe(false);
    expect(elsewhere.calls).toEqual([]);
  });

  it('takes an entry of a directory', async () => {
    const server = await startServer(({ path }) => ({
      body:
        path === '/books.example.json'
          ? { apis: { 'books.example': { swaggerUrl: `${server.url}/spec` } } }
          : lending(),
    }));
    const lab = await startCatalog({ settings: { CATALOG_DIRECTORY_URL: server.url } });
    expect(await lab.add('lending', { directory: 'books.example' })).toMatchObject({ added: 8 });
    expect((await lab.add('other', { directory: 'other.example' })).error).toContain('has no entry');
  });

  it('holds agents to the listed hosts, at each redirect too, and takes no path from the network', async () => {
    const unlisted = await startServer(() => ({ body: lending() }));
    const listed = await startServer(({ path }) =>
      path === '/moved' ? { status: 302, headers: { location: `${unlisted.url}/spec` } } : { body: lending() },
    );
    const lab = await startCatalog({
      settings: { API_KEYS: 'operator-key', AGENT_API_KEYS: 'agent-key', CATALOG_HOSTS: new URL(listed.url).host },
    });
    const [agent, operator] = ['agent-key', 'operator-key'].map((key) =>
      catalogOf(clientOf(lab.url, { 'x-api-key': key })),
    );
    expect((await agent.add('a', { url: `${unlisted.url}/spec` })).error).toContain('is not listed');
    expect((await agent.add('a', { url: `${listed.url}/moved` })).error).toContain('is not listed');
    expect(unlisted.calls).toEqual([]);
    expect(await agent.add('a', { url: `${listed.url}/spec` })).toMatchObject({ added: 8 });
    await saveProfile(lab, { baseUrl: listed.url });
    expect((await agent.add('lending', lending())).error).toContain('Only the operator');
    expect((await operator.add('a', { path: lab.environment.DATA_DIR })).error).toContain(
      'cannot be added over the network',
    );
  });
});

describe('the address guard, which connects to nothing here', () => {
  it.each(['169.254.7.7', '[fe80::7]', '[::ffff:169.254.7.7]', '0xa9fe0707', '0.0.0.0'])(
    'refuses %s even if listed',
    (host) => {
      expect(() => checkAddress(new URL(`http://${host}/`), [host])).toThrow('link-local');
    },
  );

  it('matches listed hosts whole', () => {
    expect(() => checkAddress(new URL('http://nas:81/'), ['NAS'])).not.toThrow();
    for (const url of ['http://nas.example/', 'http://photos:81/'])
      expect(() => checkAddress(new URL(url), ['nas', 'photos:80'])).toThrow('not listed');
  });

  it('checks every address that a name resolves to', async () => {
    const lookUp = (...addresses) =>
      new Promise((done) =>
        guardedLookup(async () => addresses.map((address) => ({ address, family: 4 })))('nas', {}, (error, found) =>
          done(error?.message ?? found),
        ),
      );
    expect(await lookUp('192.168.1.5')).toBe('192.168.1.5');
    expect(await lookUp('192.168.1.5', '169.254.7.7')).toContain('link-local');
  });
});
