import fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildRequest } from '../../src/catalog/calling/requests.ts';
import { cardOf } from '../../src/catalog/cards.ts';
import { parseOpenApi } from '../../src/catalog/indexing/openapi.ts';
import { buildPack } from '../../src/catalog/indexing/packing.ts';
import { sliceOf } from '../../src/catalog/slices.ts';
import { templateOf } from '../../src/catalog/templates.ts';
import { lending } from './support.ts';

const placesIn = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [{ parent: value, key }, ...placesIn(value[key])])
    : [];

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error.code !== 'BAD_INPUT') throw error;
  }
}

/** Takes a description through all that is done with one, and returns its templates. */
function templatesOf(description) {
  const parsed = parseOpenApi(description);
  const resolve = (ref) => parsed.definitions.get(ref);
  buildPack(parsed, []);
  return parsed.entries.map(({ outline, detail }) => {
    const callable = { ...outline, id: outline.key, source: 'lending' };
    cardOf(callable);
    sliceOf(callable, detail, resolve, 800);
    for (const inputs of [{ id: 1 }, { member_id: 1, body: { name: 'Sea' } }])
      unlessRefused(() => buildRequest(callable, detail.http, inputs, resolve));
    for (const format of ['CURL', 'INPUTS']) templateOf(callable, detail, resolve, format);
    return templateOf(callable, detail, resolve);
  });
}

it('indexes, shows and prepares a description with any value in any place, or refuses it', () => {
  const keyword = fc.constantFrom(...'type items enum allOf oneOf properties required $ref format content'.split(' '));
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(keyword, fc.jsonValue({ maxDepth: 1 })));
  const property = fc.property(fc.array(fc.tuple(fc.nat(), value), { minLength: 1 }), (edits) => {
    const description = structuredClone(lending());
    const places = placesIn(description);
    for (const [at, replacement] of edits)
      places[at % places.length].parent[places[at % places.length].key] = replacement;
    unlessRefused(() => templatesOf(description));
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});

it('keeps the template of a type that requires itself short', () => {
  const required = Array.from({ length: 20 }, (_, index) => `part${index}`);
  const schema = { $ref: '#/definitions/Tree' };
  const Tree = { required, properties: Object.fromEntries(required.map((name) => [name, schema])) };
  const post = { parameters: [{ name: 'tree', in: 'body', schema }] };
  const [template] = templatesOf({ swagger: '2.0', paths: { '/trees': { post } }, definitions: { Tree } });
  expect(template.length).toBeLessThan(5000);
});
