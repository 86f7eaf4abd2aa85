import { isInteger, LosslessNumber } from 'lossless-json';
import type { Json } from '../formats/openapi/json.ts';
import { flatten, isFile, propertiesOf, type Resolve, requiredOf, typeOf } from './schemas.ts';

const DEEPEST = 8;
const MOST_VALUES = 200;
const MOST_ITEMS = 10;
const MOST_CHARS = 200;

/** Values that are valid but clearly fake, so that a template sent unchanged names no real record. */
const BY_FORMAT = new Map([
  ['uuid', '00000000-0000-4000-8000-000000000000'],
  ['date-time', '2000-01-01T00:00:00Z'],
  ['date', '2000-01-01'],
  ['time', '00:00:00Z'],
  ['duration', 'PT1M'],
  ['email', 'name@example.org'],
  ['uri', 'https://example.org/'],
  ['url', 'https://example.org/'],
  ['hostname', 'example.org'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['byte', 'AA=='],
]);

export const sampleText = ({ format, minLength = 0, maxLength }: Json): string =>
  BY_FORMAT.get(format) ?? 'string'.padEnd(Math.min(minLength, MOST_CHARS), 'x').slice(0, maxLength);

function sampleNumber(flat: Json): number {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum: above, exclusiveMaximum: below } = flat;
  // Before OpenAPI 3.1 these two were flags on the bounds.
  const [floor, ceiling] = [above === true ? minimum : above, below === true ? maximum : below];
  const isAllowed = (each: number) =>
    each >= minimum &&
    each <= maximum &&
    !(floor !== false && each <= floor) &&
    !(ceiling !== false && each >= ceiling);
  const [low, high] = [typeof floor === 'number' ? floor : minimum, typeof ceiling === 'number' ? ceiling : maximum];
  const step = flat.multipleOf || 1;
  const steps = [
    Math.ceil(low / step),
    Math.floor(low / step) + 1,
    Math.floor(high / step),
    Math.ceil(high / step) - 1,
  ];
  return [0, ...steps.map((each) => each * step), (low + high) / 2].filter(Number.isFinite).find(isAllowed) ?? 0;
}

/** A value that a schema accepts, with the fields that it requires, or a few if it requires none. */
export function sampleOf(schema: unknown, resolve: Resolve, depth = 0, left = { values: MOST_VALUES }): unknown {
  const inner = (each: unknown) => sampleOf(each, resolve, depth + 1, left);
  const flat = flatten(schema, resolve);
  const type = typeOf(flat);
  if (flat.enum?.length > 0) {
    const choice = flat.enum.includes(flat.default) ? flat.default : flat.enum[0];
    return type === 'integer' && /^-?[1-9]/.test(choice) && isInteger(String(choice))
      ? new LosslessNumber(String(choice))
      : choice;
  }
  if (isFile(flat)) return { filename: 'file', contentType: 'application/octet-stream', text: 'content' };
  const isSpent = left.values-- < 0 || depth > DEEPEST;
  const [choice] = flat.oneOf ?? flat.anyOf ?? [];
  if (choice && !isSpent) return inner({ allOf: [{ ...flat, oneOf: undefined, anyOf: undefined }, choice] });
  if (type === 'array')
    return Array.from({ length: isSpent ? 0 : Math.min(flat.minItems || 1, MOST_ITEMS) }, () => inner(flat.items));
  if (type === 'boolean') return flat.default === true;
  if (type === 'integer' || type === 'number')
    return depth > 0 && typeof flat.default === 'number' ? flat.default : sampleNumber(flat);
  if (type !== 'object') return flat.sample ?? sampleText(flat);
  const fields = new Map(propertiesOf(flat));
  const isWritten = (name: string) => !flatten(fields.get(name), resolve).readOnly;
  const required = requiredOf(flat).filter(isWritten);
  const optional = [...fields.keys()].filter(isWritten).slice(0, [6, 2, 2][depth] ?? 0);
  const shown = isSpent ? [] : required.length > 0 ? required.slice(0, MOST_VALUES) : optional;
  return Object.fromEntries(shown.map((name) => [name, inner(fields.get(name))]));
}
