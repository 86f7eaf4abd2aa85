import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import addFormats from 'ajv-formats';
import { OpenAPIBackend } from 'openapi-backend';
import { expect, it, onTestFinished } from 'vitest';
import { saveProfile, startCatalog } from '../catalog/support.ts';
import { referencePath } from '../support/reference.ts';

/** Where OpenAPI 3.0 differs from JSON Schema, and the lists of names that Grocy adds only as it serves its description. */
function asJsonSchema(value, document) {
  if (value?.$ref && !document.includes(`"${value.$ref.split('/').at(-1)}":`)) return { type: 'string' };
  // Grocy's choices of entity require no field, so any real record fits several of them.
  if (value?.oneOf?.[0].$ref?.endsWith('/Product')) return { anyOf: value.oneOf };
  if (value?.nullable && !value.type) delete value.nullable;
  if (value?.exclusiveMinimum === true) value.exclusiveMinimum = value.minimum;
  return value;
}

/** Answers "valid" and the operation's name, or what openapi-backend finds wrong with the request. */
async function startValidator(document, apiRoot, keyHeader) {
  const definition = JSON.parse(document, (_, value) => asJsonSchema(value, document));
  for (const [path, item] of Object.entries(definition.paths))
    for (const [method, operation] of Object.entries(item)) {
      operation.operationId = `${method.toUpperCase()} ${path}`;
      // The library checks only JSON, so a form is handed to it as that.
      const content = operation.requestBody?.content ?? {};
      const form = content['multipart/form-data'] ?? content['application/x-www-form-urlencoded'];
      if (form) content['application/json'] = form;
    }
  const api = await new OpenAPIBackend({
    definition,
    apiRoot,
    quick: true,
    coerceTypes: true,
    ajvOpts: { strict: false, logger: false, unicodeRegExp: false },
    customizeAjv: (ajv) => addFormats(ajv),
  }).init();
  async function judge(incoming) {
    const { method, url: path, headers } = incoming;
    const [bytes, type = ''] = [await buffer(incoming), headers['content-type']];
    let body = bytes.length > 0 ? (/json/.test(type) ? JSON.parse(bytes) : String(bytes)) : undefined;
    const isForm = /form/.test(type);
    if (isForm) {
      const fields = [...(await new Response(bytes, { headers }).formData())];
      body = Object.fromEntries(fields.map(([name, value]) => [name, value.name ?? value]));
    }
    const request = {
      method,
      path,
      body,
      headers: { ...headers, ...(isForm && { 'content-type': 'application/json' }) },
    };
    const operation = api.router.matchOperation(request, true);
    const types = Object.keys(operation.requestBody?.content ?? {});
    if (types.length > 0 && !types.some((each) => type.startsWith(each.replace('*', '')))) return `wrong type ${type}`;
    if (operation.security?.length > 0 && headers[keyHeader] !== 'API_KEY') return 'no key';
    const { errors } = api.validator.validateRequest(request, operation);
    return errors ? JSON.stringify(errors) : `valid ${operation.operationId}`;
  }
  const server = createServer(async (incoming, reply) =>
    reply.setHeader('verdict', encodeURI(await judge(incoming).catch(String))).end(),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const verdicts = [];
  server.on('request', (_, reply) => reply.on('finish', () => verdicts.push(decodeURI(reply.getHeader('verdict')))));
  return { url: `http://127.0.0.1:${server.address().port}`, verdicts };
}

async function sendAsWritten(url, template) {
  const [, method, target, head, body] = /^(\S+) (\S+)(.*?)(?:\n\n(.*))?$/s.exec(template);
  const headers = [...head.matchAll(/^(.+?): (.*)/gm)].map(([, ...header]) => header);
  await (await fetch(url + target, { method, headers, body })).text();
}

it.each([
  ['immich', '/api', 'x-api-key'],
  ['jellyfin', '', 'authorization'],
  ['grocy', '', 'grocy-api-key'],
])('gives templates of %s that a validating server accepts', { timeout: 600_000 }, async (name, root, keyHeader) => {
  const document = readFileSync(referencePath(`backends/${name}/openapi.json`), 'utf8');
  const { url, verdicts } = await startValidator(document, root || '/', keyHeader);
  const cwd = mkdtempSync(join(tmpdir(), 'templates-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'file'), 'content');
  writeFileSync(join(cwd, 'key'), 'API_KEY');
  const lab = await startCatalog();
  await lab.add('lending', { document });
  await saveProfile(lab, {
    baseUrl: url + root,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    credential: { as: `header:${keyHeader}`, file: join(cwd, 'key') },
  });
  const { catalogSearch } =
    await lab.data(`{ catalogSearch(query: "", source: "lending", first: 1000, tokenBudget: 100000) {
    nodes { callable { signature template curl: template(format: CURL) inputs: template(format: INPUTS) } } } }`);
  const env = { PATH: process.env.PATH, SERVER: url, API_KEY: 'API_KEY' };
  const wrong = [];
  for (const { signature, template, curl, inputs } of catalogSearch.nodes.map(({ callable }) => callable)) {
    await sendAsWritten(url, template);
    await promisify(execFile)('sh', ['-c', curl], { cwd, env });
    const { token, error } = await lab.prepare(signature, inputs);
    if (token) await lab.send(token);
    const found = [...verdicts.splice(0), ...(error ? [error] : [])];
    if (found.join() !== Array(3).fill(`valid ${signature}`).join()) wrong.push(`${signature}: ${[...new Set(found)]}`);
  }
  expect(catalogSearch.nodes.length).toBeGreaterThan(80);
  expect(wrong).toEqual([]);

  // The validator can refuse.
  const { template } = catalogSearch.nodes.findLast(({ callable }) =>
    /":(?:false|0)\b/.test(callable.template),
  ).callable;
  await sendAsWritten(url, template.replace(/":(?:false|0)\b/, '":"<blank>"'));
  expect(verdicts.join()).toContain('must be');
});
