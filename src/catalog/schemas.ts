import { isObject, type Json } from '../formats/openapi/json.ts';

export type Resolve = (ref: string) => Json | undefined;

const MOST_REFERENCES = 64;

const refName = (ref: string) => ref.slice(ref.lastIndexOf('/') + 1);

/** A schema with its references followed and its `allOf` merged. `title` says what it was called. */
export function flatten(schema: unknown, resolve: Resolve, seen = new Set<string>()): Json {
  if (!isObject(schema)) return {};
  const { $ref, allOf, ...own } = schema;
  if (typeof $ref === 'string') {
    if (seen.has($ref) || seen.size > MOST_REFERENCES) return { title: refName($ref) };
    return { ...flatten(resolve($ref), resolve, seen.add($ref)), title: refName($ref), ...own };
  }
  const choices = (own.oneOf ?? own.anyOf)?.filter((choice: Json) => choice.type !== 'null');
  const parts: unknown[] | undefined = allOf ?? (choices?.length === 1 ? choices : undefined);
  if (!parts) return own;
  const flat = [...parts.map((part) => flatten(part, resolve, seen)), own];
  const merged = Object.assign({}, ...flat);
  if (!allOf) Object.assign(merged, { oneOf: undefined, anyOf: undefined, nullable: true });
  if (merged.properties) merged.properties = Object.assign({}, ...flat.map(({ properties }) => properties));
  return { ...merged, required: [...new Set(flat.flatMap(({ required = [] }) => required))] };
}

export const propertiesOf = (flat: Json): Array<[string, Json]> => Object.entries(flat.properties ?? {});

export const requiredOf = (flat: Json): string[] => flat.required ?? [];

export function typeOf(flat: Json): string | undefined {
  const named = [flat.type].flat().find((type) => type && type !== 'null');
  return named ?? (flat.properties ? 'object' : flat.items ? 'array' : undefined);
}

export const isFile = ({ type, format }: Json) => type === 'file' || format === 'binary';
