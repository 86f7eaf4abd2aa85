import { onTestFinished } from 'vitest';
import { Profiles } from '../../src/catalog/calling/profiles.ts';
import { Store } from '../../src/catalog/store.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { Storage } from '../../src/platform/storage/storage.ts';
import { startLab } from '../support/lab.ts';

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { 'application/json': { schema } } });
const gives = (schema) => ({ responses: { 200: { description: 'OK', ...json(schema) } } });
const list = (name) => ({ type: 'array', items: ref(name) });
const text = { type: 'string' };
const query = (name, schema = text, required = true) => ({ name, in: 'query', required, schema });

/** A lending library's API, made up for these tests. */
export const lending = () => ({
  openapi: '3.0.3',
  info: { title: 'Lending', version: '1.2' },
  servers: [{ url: 'http://described.invalid' }],
  security: [{ key: [] }],
  paths: {
    '/search': {
      get: {
        summary: 'Search the collection',
        parameters: [query('q'), query('type', { enum: ['book', 'author'] })],
        ...gives({}),
      },
    },
    '/me': { get: { summary: "Get the current member's profile", ...gives(ref('Member')) } },
    '/me/shelves': { get: { summary: 'List own shelves', ...gives(list('Shelf')) } },
    '/members/{member_id}/shelves': {
      post: {
        summary: 'Create a shelf',
        operationId: 'createShelf',
        requestBody: { required: true, ...json({ required: ['name'], properties: { name: text, password: text } }) },
        ...gives(ref('Shelf')),
      },
    },
    '/shelves/{id}/books': {
      post: {
        summary: 'Add books to a shelf',
        requestBody: json({ required: ['bookIds'], properties: { bookIds: { items: text } } }),
      },
      delete: { summary: 'Remove books from a shelf', parameters: [query('ids')] },
    },
    '/books/{id}': {
      get: {
        summary: 'Get a book',
        parameters: [
          query('limit', { type: 'integer', maximum: 50 }, false),
          ...['Host', 'Authorization', 'x-lending', 'x-trace'].map((name) => ({ name, in: 'header', schema: text })),
        ],
        ...gives(ref('Book')),
      },
    },
    '/authors/{id}/awards': { get: { summary: "Get an author's awards", deprecated: true, security: [] } },
  },
  components: {
    securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'x-lending' } },
    schemas: {
      Book: { properties: { id: text, title: { ...text, example: 'An example title' }, sequel: ref('Book') } },
      Shelf: { properties: { id: text, books: list('Book') } },
      Member: { properties: { id: text } },
    },
  },
});

export const OUTCOME = '{ source { callableCount warnings } added changed removed userErrors { message } }';

export function catalogOf(client) {
  return {
    async add(name, origin, replace) {
      const operation = `mutation ($name: String!, $document: String, $url: String, $path: String, $directory: String, $replace: Boolean) {
        catalogAdd(name: $name, document: $document, url: $url, path: $path, directory: $directory, replace: $replace) ${OUTCOME} }`;
      const given = origin.paths ? { document: JSON.stringify(origin) } : origin;
      const { catalogAdd } = await client.data(operation, { name, replace, ...given });
      return { ...catalogAdd, error: catalogAdd.userErrors[0]?.message };
    },
    async search(query, filters = 'source: "lending"') {
      const operation = `query ($query: String!) { catalogSearch(query: $query, ${filters}) { nodes { callable { signature } } } }`;
      return (await client.data(operation, { query })).catalogSearch.nodes.map(({ callable }) => callable.signature);
    },
    async source(name) {
      const { catalogSources } = await client.data(
        '{ catalogSources { name error callableCount indexedAt checkedAt } }',
      );
      return catalogSources.find((source) => source.name === name);
    },
    async prepare(id, inputs = {}) {
      const operation = `mutation ($id: ID!, $inputs: String) {
        catalogPrepare(id: $id, inputs: $inputs) { call { request token notice } userErrors { message } } }`;
      const { call, userErrors } = (
        await client.data(operation, {
          id: `lending:${id}`,
          inputs: typeof inputs === 'string' ? inputs : JSON.stringify(inputs),
        })
      ).catalogPrepare;
      return { ...call, error: userErrors[0]?.message };
    },
    async send(token) {
      const operation = `mutation ($token: String!) {
        catalogSend(token: $token) { response { status body truncated notice } userErrors { message } } }`;
      const { response, userErrors } = (await client.data(operation, { token })).catalogSend;
      return { ...response, error: userErrors[0]?.message };
    },
  };
}

export async function startCatalog(options = {}) {
  const lab = await startLab({ only: [], ...options });
  return Object.assign(lab, catalogOf(lab));
}

/** A loopback server that remembers what it was asked. */
export async function startServer(serve) {
  const asked = [];
  const server = await new StandIn((request) => {
    asked.push(request);
    return serve(request) ?? { status: 404 };
  }).start();
  onTestFinished(() => server.close());
  return Object.assign(server, { asked });
}

/** Writes a profile as the command line does. */
export async function saveProfile(lab, profile) {
  const storage = new Storage(lab.environment.DATA_DIR);
  const defaults = { name: 'lending', source: 'lending', methods: ['GET', 'HEAD'], operations: [], forIndexing: false };
  await new Profiles(new Store(storage.open('catalog').$client)).save({ ...defaults, ...profile }, true);
  storage.close();
}
