import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parseOpenApi } from '../../src/catalog/indexing/openapi.ts';
import { readDescription } from '../../src/formats/openapi/document.ts';
import { copyOf } from '../../src/formats/openapi/local-file.ts';
import { startCatalog, startServer } from './support.ts';

const files = () => ({
  '/api/main.yaml': `openapi: 3.0.2
paths:
  /blocking: { $ref: 'paths/dns rules.yaml#/paths/blocking' }
  /lost: { $ref: lost.yaml }
components:
  schemas: { $ref: ./schemas.json }`,
  '/api/paths/dns rules.yaml': `paths:
  blocking:
    get: { $ref: '#/read' }
read:
  responses:
    200: { content: { application/json: { schema: { $ref: '../main.yaml#/components/schemas/Status' } } } }`,
  '/api/schemas.json':
    '{ "Status": { "properties": { "on": { "type": "boolean" }, "next": { "$ref": "#/Status" } } } }',
});

it('follows references to the other files of a server, and notices when one changes or fails', async () => {
  const served = files();
  let status = 200;
  const server = await startServer(({ path }) => {
    const body = served[decodeURI(path)];
    return body && { body, status: path.endsWith('.json') ? status : 200 };
  });
  const elsewhere = await startServer(() => ({ body: {} }));
  served['/api/main.yaml'] = served['/api/main.yaml'].replace(
    'paths:',
    `paths:\n  /far: { $ref: '${elsewhere.url}/a.json' }`,
  );
  const lab = await startCatalog();
  const add = () => lab.add('dns', { url: `${server.url}/api/main.yaml` });
  const { source } = await add();
  expect(source.callableCount).toBe(1);
  expect(source.warnings.join()).toMatch(/a\.json: it is on another server.*lost\.yaml: the server has no such file/);
  expect(elsewhere.asked).toEqual([]);
  const { callable } = await lab.data('{ callable(id: "dns:GET /blocking") { slice } }');
  expect(callable.slice).toContain('200: { on?: boolean, next?: Status }');

  served['/api/schemas.json'] = served['/api/schemas.json'].replace('boolean', 'string');
  expect((await add()).changed).toBe(1);
  served['/api/schemas.json'] = '{ "Status": ';
  expect((await add()).error).toContain('In schemas.json: The description is broken');
  status = 503;
  expect((await add()).error).toContain('HTTP 503 for /api/schemas.json');
  expect((await lab.source('dns')).callableCount).toBe(1);
});

it("reads the files in a description's folder, and no others", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'parts-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const written = { ...files(), '/outside.yaml': 'get: {}' };
  written['/api/main.yaml'] = written['/api/main.yaml'].replace(
    'paths:',
    'paths:\n  /up: { $ref: ../outside.yaml }\n  /link: { $ref: link.yaml }',
  );
  for (const [path, text] of Object.entries(written)) {
    mkdirSync(dirname(folder + path), { recursive: true });
    writeFileSync(folder + path, text);
  }
  symlinkSync(`${folder}/outside.yaml`, `${folder}/api/link.yaml`);
  const { entries, warnings } = parseOpenApi(JSON.parse(await copyOf(`${folder}/api/main.yaml`)));
  expect(entries.map(({ outline }) => [outline.key, outline.responseFields])).toEqual([
    ['GET /blocking', ['on', 'next']],
  ]);
  expect(warnings.join()).toMatch(
    /outside\.yaml: it is outside.*link\.yaml: it is outside.*lost\.yaml: there is no such/,
  );
});

it('names a parameter whose place is unknown', () => {
  const { warnings } = parseOpenApi({ paths: { '/a': { get: { parameters: [{ name: 'q', in: 'qeury' }] } } } });
  expect(warnings).toEqual([expect.stringContaining('Left out the parameter q of /a')]);
});

it('names what a paste from a web page brought along', async () => {
  await expect(readDescription('```yaml\nopenapi: 3.0.0\n```')).rejects.toThrow('a Markdown fence');
  await expect(readDescription('openapi:\u00A03.0.0\ninfo:\n  title: A')).rejects.toThrow('column 9: a no-break space');
});

it('says that a pasted description lacks its other files', async () => {
  const lab = await startCatalog();
  const { error } = await lab.add('dns', { document: files()['/api/main.yaml'] });
  expect(error).toContain('it is in another file. Add it by its path or address');
});
