import { type Callable, type HttpDetail, isObject, type Json, type Parameter, refusal } from '../model.ts';
import { flatten, isFile, propertiesOf, type Resolve, requiredOf, typeOf } from '../schemas.ts';
import { type Body, bodyOf, textsOf } from './bodies.ts';

/** Headers that say who is asking, or where and how a request goes. */
const RESERVED =
  /^(host|authorization|cookie|forwarded|connection|upgrade|te|expect|transfer-encoding|content-(length|type)|proxy-.*|x-(forwarded|original|rewrite|http-method|method).*|.*(api-?key|auth|token).*)$/i;
const FIX = 'See its slice for the inputs. Nothing was sent.';

/** A request without its destination or credentials. */
export interface Request {
  method: string;
  path: string;
  query: Array<[string, string]>;
  headers: Record<string, string>;
  body?: Body;
}

const TYPE_CHECKS: Record<string, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  integer: Number.isInteger,
  number: (value) => typeof value === 'number',
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  object: isObject,
};

function faultsOf(value: unknown, schema: unknown, place: string, resolve: Resolve, depth = 0): string[] {
  const flat = flatten(schema, resolve);
  const types = [flat.type ?? typeOf(flat) ?? []].flat();
  if (depth > 16 || isFile(flat) || (value === null && (flat.nullable || types.includes('null')))) return [];
  if (types.length > 0 && !types.some((type) => type !== 'null' && (TYPE_CHECKS[type]?.(value) ?? true)))
    return [`${place} must be of type ${types.join(' or ')}`];
  if (flat.enum && typeof value !== 'object' && !flat.enum.some((each: unknown) => String(each) === String(value)))
    return [`${place} must be one of ${flat.enum.slice(0, 20).join(', ')}`];
  if (typeof value === 'number' && (value < flat.minimum || value > flat.maximum))
    return [`${place} must be ${value < flat.minimum ? `at least ${flat.minimum}` : `at most ${flat.maximum}`}`];
  if (typeof value === 'string' && (value.length < flat.minLength || value.length > flat.maxLength))
    return [`${place} is too ${value.length < flat.minLength ? 'short' : 'long'}`];
  const inner = (each: unknown, part: unknown, name: string) => faultsOf(each, part, name, resolve, depth + 1);
  if (Array.isArray(value)) return value.flatMap((each, at) => inner(each, flat.items, `${place}[${at}]`));
  if (!isObject(value)) return [];
  const missing = requiredOf(flat).filter((name) => !Object.hasOwn(value, name) && !flat.properties?.[name]?.readOnly);
  return [
    ...missing.map((name) => `${place}.${name} is required`),
    ...propertiesOf(flat).flatMap(([name, part]) =>
      Object.hasOwn(value, name) ? inner(value[name], part, `${place}.${name}`) : [],
    ),
  ];
}

/** A parameter travels as text, so "5" will do for 5, 5 for "5", and one item for a list. */
function asDeclared(value: unknown, schema: unknown, resolve: Resolve): unknown {
  const flat = flatten(schema, resolve);
  const type = typeOf(flat);
  if (type === 'array')
    return [value]
      .flat()
      .map((each) => (typeOf(flatten(flat.items, resolve)) === 'array' ? each : asDeclared(each, flat.items, resolve)));
  if (typeof value === 'object') return value;
  if (type === 'string') return String(value);
  if (type === 'boolean' && /^(true|false)$/.test(String(value))) return String(value) === 'true';
  return (type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : value;
}

/** Some servers decode a path before they route it, so no form of a dot segment may hide in a value. */
const climbs = (text: string) =>
  text
    .replace(/%(25)*2e/gi, '.')
    .split(/[/\\;]|%(?:25)*(?:2f|5c)/i)
    .some((piece) => /^\.{1,2}$/.test(piece.trim()));

function pathOf(template: string, values: Map<string, string>): string {
  const path = template.replace(/[?#].*/, '').replace(/\{([^{}]+)\}/g, (_, name) => {
    const value = values.get(name) ?? '';
    if (value === '' || climbs(value))
      throw refusal(`${name} cannot be empty, nor hold "." or ".." as a path segment.`, FIX);
    return encodeURIComponent(value);
  });
  if (!path.startsWith('/') || path.startsWith('//') || path.includes('\\') || climbs(path))
    throw refusal("The operation's path would leave the profile's base URL.", 'Nothing was sent.');
  return path;
}

/** Checks inputs against an operation: parameters by name, and its body as `body`. */
export function buildRequest(
  { method = 'GET', path = '' }: Callable,
  http: HttpDetail,
  inputs: Json,
  resolve: Resolve,
  credential = '',
): Request {
  const credentials = [...http.credentials, credential].map((name) => name.toLowerCase());
  const isReserved = ({ name, in: place }: Parameter) =>
    place !== 'path' &&
    (place === 'cookie' || credentials.includes(name.toLowerCase()) || (place === 'header' && RESERVED.test(name)));
  const open = http.parameters.filter((each) => !isReserved(each));
  const names = [...open.map(({ name }) => name), ...(http.body ? ['body'] : [])];
  const given = (name: string) => (Object.hasOwn(inputs, name) ? (inputs[name] ?? undefined) : undefined);
  const faults = Object.keys(inputs).flatMap((name) =>
    names.includes(name) ? [] : [`${name.slice(0, 60)} is not an input that a caller can set`],
  );
  const request: Request = { method, path, query: [], headers: {} };
  const inPath = new Map<string, string>();
  for (const { name, in: place, required, schema, separator } of open) {
    const value = given(name);
    if (value === undefined) {
      if (required) faults.push(`${name} is required`);
      continue;
    }
    faults.push(...faultsOf(asDeclared(value, schema, resolve), schema, name, resolve));
    const texts = textsOf(value);
    if (place === 'path') inPath.set(name, texts.join());
    else if (place === 'query')
      for (const text of separator ? [texts.join(separator)] : texts) request.query.push([name, text]);
    else if (/[^ -~]/.test(texts.join()) || !/^[\w-]+$/.test(name)) faults.push(`${name} must be one line of ASCII`);
    else request.headers[name.toLowerCase()] = texts.join();
  }
  const body = given('body');
  if (http.body && body !== undefined) faults.push(...faultsOf(body, http.body.schema, 'body', resolve));
  else if (http.body?.required) faults.push('body is required');
  if (faults.length > 0) throw refusal(`${faults.slice(0, 8).join('; ')}.`, FIX);
  if (http.body && body !== undefined) {
    const { properties = {} } = flatten(http.body.schema, resolve);
    request.body = bodyOf(body, http.body.mediaType, (name) => {
      const field = flatten(properties[name], resolve);
      return isFile(field) || isFile(flatten(field.items, resolve));
    });
    request.headers['content-type'] = request.body.type;
  }
  return { ...request, path: pathOf(path, inPath) };
}
