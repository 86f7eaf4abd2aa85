import type { Json } from '../../formats/openapi/json.ts';
import { refusal } from '../../platform/problem.ts';
import type { Callable, HttpDetail, Parameter } from '../model.ts';
import type { Resolve } from '../schemas.ts';
import { type Body, bodyOf } from './bodies.ts';
import { asDeclared, faultsOf, inputName } from './inputs.ts';
import { joined, pairsOf } from './styles.ts';
import { isXml } from './xml.ts';

/** Headers that say who is asking, or where and how a request goes. */
const RESERVED =
  /^(host|authorization|cookie|forwarded|connection|upgrade|te|expect|transfer-encoding|content-(length|type)|proxy-.*|x-(forwarded|original|rewrite|http-method|method).*|.*(api-?key|auth|token).*)$/i;
const FIX = 'See its slice for the inputs. Nothing was sent.';

/** A request without its destination or credentials. */
export interface Request {
  method: string;
  path: string;
  /** Each `name=value`, escaped. */
  query: string[];
  headers: Record<string, string>;
  body?: Body;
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
    if (value === '' || climbs(decodeURIComponent(value)))
      throw refusal(`${name} cannot be empty, nor hold "." or ".." as a path segment.`, FIX);
    return value;
  });
  if (!path.startsWith('/') || path.startsWith('//') || path.includes('\\') || climbs(path))
    throw refusal("The operation's path would leave the profile's base URL.", 'Nothing was sent.');
  return path;
}

export const isReserved = ({ name, in: place }: Pick<Parameter, 'name' | 'in'>, credentials: string[]) =>
  place !== 'path' &&
  (place === 'cookie' ||
    credentials.some((each) => each.toLowerCase() === name.toLowerCase()) ||
    (place === 'header' && RESERVED.test(name)));

/** Checks inputs against an operation: parameters by name, and its body as `body`. */
export function buildRequest(
  { method = 'GET', path = '' }: Callable,
  http: HttpDetail,
  inputs: Json,
  resolve: Resolve,
  credential = '',
): Request {
  const credentials = [...http.credentials, credential];
  const open = http.parameters.filter((each) => !isReserved(each, credentials));
  const namesOf = (each: Parameter) => [
    inputName(each, http),
    ...(http.body && each.name === 'body' ? [] : [each.name]),
  ];
  const names = [...open.flatMap(namesOf), ...(http.body ? ['body'] : [])];
  const given = (name: string) => (Object.hasOwn(inputs, name) ? (inputs[name] ?? undefined) : undefined);
  const notSettable = (name: string) => `${name.slice(0, 60)} is not an input that a caller can set`;
  const faults = Object.keys(inputs).flatMap((name) => (names.includes(name) ? [] : [notSettable(name)]));
  const request: Request = { method, path, query: [], headers: {} };
  const inPath = new Map<string, string>();
  for (const parameter of open) {
    const { name, in: place, required, schema, style } = parameter;
    const written = namesOf(parameter)
      .map(given)
      .find((each) => each !== undefined);
    if (written === undefined) {
      if (required) faults.push(`${inputName(parameter, http)} is required`);
      continue;
    }
    const value = asDeclared(written, schema, resolve, style !== 'json');
    faults.push(...faultsOf(value, schema, inputName(parameter, http), resolve));
    if (place === 'query') {
      request.query.push(...pairsOf(name, value, parameter));
      continue;
    }
    const text = joined(name, value, parameter, place === 'path');
    if (place === 'path') inPath.set(name, text);
    else if (/[^ -~]/.test(text) || !/^[\w-]+$/.test(name)) faults.push(`${name} must be one line of ASCII`);
    else request.headers[name.toLowerCase()] = text;
  }
  // An object's fields become names in the query.
  const keys = new Set(request.query.map((pair) => decodeURIComponent(pair.split('=')[0] ?? '')));
  faults.push(...[...keys].filter((key) => isReserved({ name: key, in: 'query' }, credentials)).map(notSettable));
  const body = given('body') === undefined ? undefined : asDeclared(inputs.body, http.body?.schema, resolve, false);
  const isDocument = typeof body === 'string' && isXml(http.body?.mediaType ?? '') && /^\s*</.test(body);
  if (body === undefined && http.body?.required) faults.push('body is required');
  if (body !== undefined && http.body && !isDocument) faults.push(...faultsOf(body, http.body.schema, 'body', resolve));
  if (faults.length > 0) throw refusal(`${faults.slice(0, 8).join('; ')}.`, FIX);
  if (http.body && body !== undefined) {
    request.body = bodyOf(body, http.body, resolve);
    request.headers['content-type'] = request.body.type;
  }
  return { ...request, path: pathOf(path, inPath) };
}
