import { cutToTokens, estimateTokens } from '../platform/text/search-budget.ts';
import { few } from './cards.ts';
import type { Callable, Detail, HttpDetail, Json } from './model.ts';
import { flatten, isFile, propertiesOf, type Resolve, requiredOf, typeOf } from './schemas.ts';

const DEEPEST = 3;
const MOST_SHAPES = 1500;
const MOST_BLANKS = 200;

/** Writes schemas in TypeScript's notation, which takes a third of the tokens of JSON Schema. */
function shaper(resolve: Resolve) {
  let left = MOST_SHAPES;
  return function shapeOf(schema: unknown, depth: number, within: string[] = []): string {
    const flat = flatten(schema, resolve);
    const { title = '' } = flat;
    if (flat.enum)
      return few(
        flat.enum.map((value: unknown) => JSON.stringify(value)),
        12,
      ).replaceAll(', ', '|');
    if (left-- < 0 || within.length > 8 || (title && within.includes(title))) return title || 'object';
    const inner = (each: unknown, levels = depth) => shapeOf(each, levels, [...within, title]);
    const choices: unknown[] | undefined = flat.oneOf ?? flat.anyOf;
    if (choices)
      return `(${choices
        .slice(0, 6)
        .map((each) => inner(each))
        .join(' | ')})`;
    if (flat.items) return `Array<${inner(flat.items)}>`;
    if (!flat.properties) return flat.format ?? typeOf(flat) ?? (title || 'any');
    if (depth === 0) return title || 'object';
    const fields = propertiesOf(flat).map(
      ([name, each]) => `${name}${requiredOf(flat).includes(name) ? '' : '?'}: ${inner(each, depth - 1)}`,
    );
    return `{ ${fields.join(', ')} }`;
  };
}

function httpLines({ parameters, body, responses }: HttpDetail, resolve: Resolve, depth: number): string[] {
  const shapeOf = shaper(resolve);
  const inputs = parameters
    .toSorted((a, b) => Number(b.required) - Number(a.required))
    .map((each) => {
      const about =
        each.description && (depth > 1 || each.required) ? ` — ${cutToTokens(each.description, 15 * depth)}` : '';
      return `${each.in} ${each.name}${each.required ? '' : '?'}: ${shapeOf(each.schema, 1)}${about}`;
    });
  return [
    ...inputs,
    ...(body ? [`body${body.required ? '' : '?'} (${body.mediaType}): ${shapeOf(body.schema, depth)}`] : []),
    ...responses.map(
      ({ status, description, schema }) => `${status}: ${schema ? shapeOf(schema, depth) : description}`,
    ),
  ];
}

function codeLines({ declaration, uses }: NonNullable<Detail['code']>, resolve: Resolve, depth: number): string[] {
  const names = new Set(uses);
  for (let level = 1; level < depth; level++)
    for (const name of [...names]) for (const used of resolve(name)?.uses ?? []) names.add(used);
  return [declaration, ...[...names].map((name) => resolve(name)?.text)];
}

/** All that is needed to use a callable, with references resolved as deeply as the budget allows. */
export function sliceOf(
  callable: Callable,
  { description, http, code }: Detail,
  resolve: Resolve,
  budget: number,
): string {
  const { signature, summary, auth, deprecated } = callable;
  const about = description.startsWith(summary.replace(/…$/, '')) ? description : `${summary}\n${description}`.trim();
  const head = [
    signature + (deprecated ? ' (deprecated)' : ''),
    cutToTokens(about, budget / 4),
    auth.length > 0 && `auth: ${auth.join(' or ')}`,
  ];
  let slice = '';
  for (let depth = DEEPEST; depth > 0; depth--) {
    const lines = http ? httpLines(http, resolve, depth) : code ? codeLines(code, resolve, depth) : [];
    slice = [...new Set([...head, ...lines])].filter(Boolean).join('\n');
    if (estimateTokens(slice) <= budget) return slice;
  }
  return cutToTokens(slice, budget, '… (cut to fit the token budget)');
}

function blankOf(schema: unknown, resolve: Resolve, depth = 0, left = { blanks: MOST_BLANKS }): unknown {
  const inner = (each: unknown) => blankOf(each, resolve, depth + 1, left);
  const flat = flatten(schema, resolve);
  if (flat.enum) return `<${flat.enum.slice(0, 8).join('|')}>`;
  if (isFile(flat)) return { filename: '<name>', contentType: '<media type>', base64: '<content>' };
  if ((left.blanks-- < 0 && flat.properties) || depth > DEEPEST) return {};
  if (flat.items) return [inner(flat.items)];
  const [choice] = flat.oneOf ?? flat.anyOf ?? [];
  if (!flat.properties) return choice ? inner(choice) : `<${flat.format ?? typeOf(flat) ?? 'value'}>`;
  const fields = propertiesOf(flat).filter(([, each]) => !each.readOnly);
  const required = fields.filter(([name]) => requiredOf(flat).includes(name));
  const shown = required.length > 0 ? required.slice(0, 20) : fields.slice(0, depth === 0 ? 6 : 2);
  return Object.fromEntries(shown.map(([name, each]) => [name, inner(each)]));
}

/** A request with blanks for what it requires, or the lines that use a field or symbol. */
export function templateOf({ method, path }: Callable, { http, code }: Detail, resolve: Resolve): string {
  if (!http) return code?.usage ?? '';
  const required = (place: string) => http.parameters.filter((each) => each.required && each.in === place);
  const blank = (schema: Json) =>
    [blankOf(schema, resolve)].flat().map((each) => (typeof each === 'string' ? each : '<value>'));
  const query = required('query')
    .map(({ name, schema }) => `${name}=${blank(schema)}`)
    .join('&');
  return [
    `${method} ${path}${query && `?${query}`}`,
    ...required('header').map(({ name, schema }) => `${name}: ${blank(schema)}`),
    ...(http.body
      ? [`Content-Type: ${http.body.mediaType}`, '', JSON.stringify(blankOf(http.body.schema, resolve))]
      : []),
  ].join('\n');
}
