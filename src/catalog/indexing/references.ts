import type { Json } from '../../formats/openapi/json.ts';
import { isObject } from '../../formats/openapi/json.ts';
import { isTrue } from './openapi-fields.ts';
import { sampleForPattern } from './patterns.ts';
import { plainText } from './prose.ts';

const PLAIN_KEYWORDS = ['format', 'default', 'exclusiveMinimum', 'exclusiveMaximum'];
const FLAGS = ['nullable', 'readOnly'];
const BOUNDS = ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'minItems'];
const MOST_HOPS = 12;

const unescaped = (part: string) =>
  part
    .replace(/(?:%[0-7][\da-f])+/gi, decodeURIComponent)
    .replaceAll('~1', '/')
    .replaceAll('~0', '~');

/** Follows references inside one description, and collects the schemas that they name. */
export class References {
  readonly definitions = new Map<string, Json>();
  readonly unresolved = new Set<string>();
  private readonly pending: string[] = [];

  constructor(private readonly document: Json) {}

  resolve = (ref: string): Json | undefined => this.definitions.get(ref);

  /** A path item, parameter, body or response, which may be given by reference. */
  follow(value: unknown, left = { hops: MOST_HOPS }): Json | undefined {
    let found = value;
    while (isObject(found) && typeof found.$ref === 'string')
      found = left.hops-- > 0 ? this.target(found.$ref, left) : undefined;
    return isObject(found) ? found : undefined;
  }

  /** A schema without examples or extensions, in a shape that the rest can trust. */
  schema(value: unknown): Json {
    const schema = this.trim(value);
    for (let ref = this.pending.pop(); ref; ref = this.pending.pop())
      this.definitions.set(ref, this.trim(this.target(ref)));
    return schema;
  }

  private target(ref: string, left = { hops: MOST_HOPS }): unknown {
    const parts = ref.startsWith('#/') ? ref.slice(2).split('/').map(unescaped) : undefined;
    const found = parts?.reduce((at, part) => {
      // A whole section may stand in another file.
      const holder = at?.$ref && !Object.hasOwn(at, part) ? this.follow(at, left) : at;
      return holder && Object.hasOwn(holder, part) ? holder[part] : undefined;
    }, this.document);
    if (found === undefined) this.unresolved.add(plainText(ref, 120));
    return found;
  }

  private trim(value: unknown): Json {
    if (!isObject(value)) return {};
    const kept: Json = {};
    if (typeof value.$ref === 'string') {
      kept.$ref = value.$ref;
      if (!this.definitions.has(value.$ref)) this.pending.push(value.$ref);
      this.definitions.set(value.$ref, this.definitions.get(value.$ref) ?? {});
    }
    for (const key of PLAIN_KEYWORDS) if (key in value && typeof value[key] !== 'object') kept[key] = value[key];
    // Handwritten descriptions put these in quotes, and capitalise types.
    for (const key of FLAGS) if (key in value) kept[key] = isTrue(value[key]);
    for (const key of BOUNDS) if (/^-?[\d.]+(?:e[+-]?\d+)?$/i.test(value[key])) kept[key] = Number(value[key]);
    if (typeof value.pattern === 'string') kept.sample = sampleForPattern(value);
    // As OpenAPI 3.1 marks a file.
    if (value.contentMediaType && !value.contentEncoding && !/json/.test(value.contentMediaType))
      kept.format = 'binary';
    const types = [value.type].flat().flatMap((type) => (typeof type === 'string' ? type.trim().toLowerCase() : []));
    if (types.length > 0) kept.type = types.length === 1 ? types[0] : types;
    const choices = 'const' in value ? [value.const] : value.enum;
    if (Array.isArray(choices) && choices.every((each) => each === null || typeof each !== 'object'))
      kept.enum = choices;
    if (Array.isArray(value.required)) kept.required = value.required.map(String);
    if (value.description) kept.description = plainText(value.description, 300);
    if (isObject(value.xml)) {
      const { name, prefix, namespace, attribute, wrapped } = value.xml;
      const names = Object.entries({ name, prefix, namespace }).filter(([, each]) => each && typeof each === 'string');
      kept.xml = { ...Object.fromEntries(names), attribute: isTrue(attribute), wrapped: isTrue(wrapped) };
    }
    if (value.items) kept.items = this.trim(value.items);
    if (isObject(value.additionalProperties)) kept.additionalProperties = this.trim(value.additionalProperties);
    if (isObject(value.properties))
      kept.properties = Object.fromEntries(
        Object.entries(value.properties).map(([name, each]) => [name, this.trim(each)]),
      );
    for (const key of ['allOf', 'oneOf', 'anyOf'])
      if (Array.isArray(value[key])) kept[key] = value[key].map((each) => this.trim(each));
    return kept;
  }
}
