import type { Json } from '../formats/openapi/json.ts';
import { isObject } from '../formats/openapi/json.ts';
import { bodyOf, takesFile } from './calling/bodies.ts';
import { inputName } from './calling/inputs.ts';
import { isReserved } from './calling/requests.ts';
import { escaped, joined, jsonOf, pairsOf, textsOf } from './calling/styles.ts';
import { isXml } from './calling/xml.ts';
import type { Callable, Detail, HttpDetail } from './model.ts';
import { sampleOf } from './samples.ts';
import type { Resolve } from './schemas.ts';
import { flatten, typeOf } from './schemas.ts';

export const TEMPLATE_FORMATS = {
  HTTP: 'A request as it is sent.',
  CURL: 'A shell command. It reads the variables SERVER and API_KEY.',
  INPUTS: 'The `inputs` of `catalogPrepare`.',
} as const;

type DeclaredBody = NonNullable<HttpDetail['body']>;

const isJson = ({ mediaType }: DeclaredBody) => /json|^\*\/\*$/.test(mediaType);
const isForm = ({ mediaType }: DeclaredBody) => /^multipart\/form-data|x-www-form-urlencoded/i.test(mediaType);
const shellWord = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const oneLine = (text: string) => text.replace(/\p{Cc}/gu, ' ');
const concrete = (mediaType: string) =>
  oneLine(
    mediaType
      .replace(/^image\/\*/, 'image/png')
      .replace(/^text\/\*/, 'text/plain')
      .replace(/.*\*.*/, 'application/octet-stream'),
  );

const takesXml = ({ mediaType, schema }: DeclaredBody, resolve: Resolve) =>
  isXml(mediaType) && !takesFile(schema, resolve);

function sampleBody(body: DeclaredBody, resolve: Resolve): unknown {
  const sample = sampleOf(body.schema, resolve);
  if (isJson(body)) return typeof sample === 'string' && !typeOf(flatten(body.schema, resolve)) ? {} : sample;
  if (isForm(body)) return isObject(sample) ? sample : {};
  // Where the schema gives no fields, only the description's example can say what the document holds.
  if (takesXml(body, resolve))
    return typeof sample === 'object' && Object.keys(sample ?? {}).length > 0 ? sample : (body.example ?? '<root/>');
  return { filename: 'file', contentType: concrete(body.mediaType), text: 'content' };
}

/** The target and headers of a request, with a sample for each parameter that it requires. */
function headOf({ path = '' }: Callable, http: HttpDetail, resolve: Resolve) {
  const isLogin = (name: string) => name.toLowerCase() === http.login?.name.toLowerCase();
  const required = (place: string) =>
    http.parameters
      .filter((each) => each.required && each.in === place && !isLogin(each.name))
      .map((each) => [each.name, sampleOf(each.schema, resolve), each] as const);
  const inPath = new Map(required('path').map((each) => [each[0], joined(...each, true)]));
  const filled = path
    .replace(/#.*/, '')
    .replace(/\{([^{}]+)\}|[^!-~]+/g, (text, name) => inPath.get(name) ?? escaped(text));
  const query = required('query').flatMap((each) => pairsOf(...each));
  const cookies = required('cookie').flatMap((each) => pairsOf(...each));
  return {
    target: (http.basePath ?? '') + query.reduce(withPair, filled.replace(/^\/?/, '/')),
    headers: [
      ...required('header')
        .filter(([name]) => !/^(host|content-(type|length))$/i.test(name))
        .map((each) => oneLine(`${each[0]}: ${joined(...each, false)}`)),
      ...(cookies.length > 0 ? [`Cookie: ${cookies.join('; ')}`] : []),
    ],
  };
}

const withPair = (target: string, pair: string) => `${target}${target.includes('?') ? '&' : '?'}${pair}`;

/** The same, ending where the credential goes. */
function withLogin({ login }: HttpDetail, target: string): { target: string; header?: string } {
  if (!login) return { target };
  if (login.in === 'query') return { target: withPair(target, `${escaped(login.name)}=`) };
  return { target, header: login.in === 'cookie' ? `Cookie: ${login.name}=` : `${login.name}: ${login.prefix}` };
}

function asHttp(callable: Callable, http: HttpDetail, resolve: Resolve): string {
  const head = headOf(callable, http, resolve);
  const { target, header } = withLogin(http, head.target);
  const body = http.body && bodyOf(sampleBody(http.body, resolve), http.body, resolve, 'boundary');
  return [
    `${callable.method} ${target}${http.login && !header ? 'API_KEY' : ''}`,
    ...(header ? [`${header}API_KEY`] : []),
    ...head.headers,
    ...(body ? [`Content-Type: ${oneLine(body.type)}`, '', body.bytes.toString()] : []),
  ].join('\n');
}

/** No text of a description may reach an option that reads a file, so only a file's own field is given with `-F`. */
function curlBody(declared: DeclaredBody, resolve: Resolve): string[] {
  const sample = sampleBody(declared, resolve);
  if (/^multipart\/form-data/i.test(declared.mediaType)) {
    const { properties = {} } = flatten(declared.schema, resolve);
    return Object.entries(sample as Json).flatMap(([written, value]) => {
      const name = oneLine(written).replaceAll('=', '%3D');
      if (takesFile(properties[written], resolve)) return [`-F ${shellWord(`${name}=@file`)}`];
      return textsOf(value).map((text) => `--form-string ${shellWord(`${name}=${text}`)}`);
    });
  }
  const { type, bytes } = bodyOf(sample, declared, resolve);
  const data =
    isJson(declared) || isForm(declared) || takesXml(declared, resolve)
      ? `--data-raw ${shellWord(bytes.toString())}`
      : '--data-binary @file';
  return [`-H ${shellWord(`Content-Type: ${oneLine(type)}`)}`, data];
}

function asCurl(callable: Callable, http: HttpDetail, resolve: Resolve): string {
  const head = headOf(callable, http, resolve);
  const { target, header } = withLogin(http, head.target);
  const method = callable.method === 'HEAD' ? '--head' : `-X ${callable.method}`;
  const address = `"\${SERVER:?}"${shellWord(target)}${http.login && !header ? '"$API_KEY"' : ''}`;
  // To curl, a header that starts with @ names a file.
  const option = (line: string) => `-H ${shellWord(line.replace(/^@/, '%40'))}`;
  return [
    `curl ${/[[\]{}]/.test(target) ? '--globoff ' : ''}${method} ${address}`,
    ...(header ? [`${option(header)}"$API_KEY"`] : []),
    ...head.headers.map(option),
    ...(http.body ? curlBody(http.body, resolve) : []),
  ].join(' \\\n  ');
}

function asInputs(_: Callable, http: HttpDetail, resolve: Resolve): string {
  const required = http.parameters.filter((each) => each.required && !isReserved(each, http.credentials));
  return jsonOf({
    ...Object.fromEntries(required.map((each) => [inputName(each, http), sampleOf(each.schema, resolve)])),
    ...(http.body && { body: sampleBody(http.body, resolve) }),
  });
}

/** A valid request with sample values for what it requires, or the lines that use a field or symbol. */
export function templateOf(
  callable: Callable,
  { http, code }: Detail,
  resolve: Resolve,
  format: keyof typeof TEMPLATE_FORMATS = 'HTTP',
): string {
  if (!http) return code?.usage ?? '';
  return { HTTP: asHttp, CURL: asCurl, INPUTS: asInputs }[format](callable, http, resolve);
}
