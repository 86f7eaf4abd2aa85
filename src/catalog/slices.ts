import { cutToTokens, estimateTokens } from '../platform/text/search-budget.ts';
import { inputName } from './calling/inputs.ts';
import { few } from './cards.ts';
import type { Callable, Detail, HttpDetail } from './model.ts';
import { flatten, propertiesOf, type Resolve, requiredOf, typeOf } from './schemas.ts';

const DEEPEST = 3;
const MOST_SHAPES = 1500;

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

function httpLines(http: HttpDetail, resolve: Resolve, depth: number): string[] {
  const { parameters, body, responses } = http;
  const shapeOf = shaper(resolve);
  const inputs = parameters
    .toSorted((a, b) => Number(b.required) - Number(a.required))
    .map((each) => {
      const about =
        each.description && (depth > 1 || each.required) ? ` — ${cutToTokens(each.description, 15 * depth)}` : '';
      return `${each.in} ${inputName(each, http)}${each.required ? '' : '?'}: ${shapeOf(each.schema, 1)}${about}`;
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
