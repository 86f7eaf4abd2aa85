import { isInteger, isNumber, LosslessNumber, parse } from 'lossless-json';
import { isObject, type Json } from '../../formats/openapi/json.ts';
import { refusal } from '../../platform/problem.ts';
import type { HttpDetail, Parameter } from '../model.ts';
import { flatten, isFile, propertiesOf, type Resolve, requiredOf, typeOf } from '../schemas.ts';

const DEEPEST = 16;

/** A number stays as it was written wherever JavaScript would change a digit. */
const exact = (digits: string) => (String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits));
const isNumeric = (value: unknown) => typeof value === 'number' || value instanceof LosslessNumber;

export function parseInputs(text: string): Json {
  let fault = '';
  try {
    const inputs = parse(text.trim() || '{}', null, exact);
    if (isObject(inputs)) return inputs;
  } catch (error) {
    fault = `: ${(error as Error).message.slice(0, 100)}`;
  }
  throw refusal(`The inputs are not a JSON object${fault}.`, 'Write them as {"id": "42", "body": {…}}.');
}

/** A parameter that is called `body` beside a body, or that shares its name, also goes by its place: `query.body`. */
export function inputName(parameter: Parameter, { parameters, body }: HttpDetail): string {
  const { name, in: place } = parameter;
  const isShared = (body && name === 'body') || parameters.some((each) => each !== parameter && each.name === name);
  return isShared ? `${place}.${name}` : name;
}

const TYPE_CHECKS: Record<string, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  integer: (value) => isNumeric(value) && isInteger(String(value)),
  number: isNumeric,
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  object: isObject,
};

export function faultsOf(value: unknown, schema: unknown, place: string, resolve: Resolve, depth = 0): string[] {
  const flat = flatten(schema, resolve);
  const types = [flat.type ?? typeOf(flat) ?? []].flat();
  if (depth > DEEPEST || isFile(flat) || (value === null && (flat.nullable || types.includes('null')))) return [];
  if (types.length > 0 && !types.some((type) => type !== 'null' && (TYPE_CHECKS[type]?.(value) ?? true)))
    return [`${place} must be of type ${types.join(' or ')}`];
  const number = isNumeric(value) ? Number(String(value)) : Number.NaN;
  const isChoice = (each: unknown) => String(each) === String(value) || each === number;
  if (flat.enum && (typeof value !== 'object' || isNumeric(value)) && !flat.enum.some(isChoice))
    return [`${place} must be one of ${flat.enum.slice(0, 20).join(', ')}`];
  if (number < flat.minimum) return [`${place} must be at least ${flat.minimum}`];
  if (number > flat.maximum) return [`${place} must be at most ${flat.maximum}`];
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

/**
 * A value in the types of its schema. Digits in quotes will do for a number, since many callers can hold a long id in no
 * other way. In a parameter, which travels as text, 5 will also do for "5", and one item for a list.
 */
export function asDeclared(value: unknown, schema: unknown, resolve: Resolve, isText: boolean, depth = 0): unknown {
  if (value === null || depth > DEEPEST) return value;
  const flat = flatten(schema, resolve);
  const type = typeOf(flat);
  const inner = (each: unknown, part: unknown) => asDeclared(each, part, resolve, isText, depth + 1);
  if (Array.isArray(value)) return value.map((each) => inner(each, flat.items));
  if (type === 'array' && isText) return [inner(value, flat.items)];
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [
        name,
        inner(each, flat.properties?.[name] ?? flat.additionalProperties),
      ]),
    );
  const text = String(value);
  if (isText && type === 'string') return text;
  if (isText && type === 'boolean' && /^(true|false)$/.test(text)) return text === 'true';
  if ((type !== 'integer' && type !== 'number') || [flat.type].flat().includes('string')) return value;
  if (isText && /^0\d+$/.test(text)) return new LosslessNumber(text.replace(/^0+(?=\d)/, ''));
  if (!isNumber(text)) return value;
  if (type === 'number') return exact(text);
  // Such as 1e3 and 5.0, which many servers refuse for an integer.
  return /^-?\d+e\+?\d+$/i.test(text) && Number.isSafeInteger(Number(text))
    ? Number(text)
    : exact(text.replace(/\.0+$/, ''));
}
