import { stringify } from 'lossless-json';
import { isObject } from '../../formats/openapi/json.ts';
import type { Style } from '../model.ts';

export const jsonOf = (value: unknown) => stringify(value) ?? '';

const textOf = (value: unknown) =>
  (isObject(value) || Array.isArray(value) ? jsonOf(value) : String(value)).toWellFormed();

export const textsOf = (value: unknown) => [value].flat().map(textOf);

export const escaped = (value: unknown) => encodeURIComponent(textOf(value));

const fieldsOf = (value: object) => Object.entries(value).filter(([, each]) => each !== null);

/** A list's items, or an object's names and values by turns. */
const itemsOf = (value: unknown): unknown[] => (isObject(value) ? fieldsOf(value).flat() : [value].flat());

function deepPairs(name: string, value: unknown): Array<[string, unknown]> {
  if (isObject(value)) return fieldsOf(value).flatMap(([key, each]) => deepPairs(`${name}[${key}]`, each));
  if (!Array.isArray(value)) return [[name, value]];
  return value.flatMap((each, at) => deepPairs(`${name}[${isObject(each) ? at : ''}]`, each));
}

/** A value as the `name=value` pairs of a query or a form, already escaped. */
export function pairsOf(name: string, value: unknown, { style, separator }: Style): string[] {
  const pair = ([key, each]: [string, unknown]) => `${escaped(key)}=${escaped(each)}`;
  if (style === 'json') return [pair([name, jsonOf(value)])];
  if (style === 'deepObject') return deepPairs(name, value).map(pair);
  // A bare comma divides items, and an escaped one is part of an item.
  if (separator) return [`${escaped(name)}=${itemsOf(value).map(escaped).join(encodeURI(separator))}`];
  const fields: Array<[string, unknown]> = isObject(value) ? fieldsOf(value) : [[name, value]];
  return fields.flatMap(([key, each]) => [each].flat().map((item) => pair([key, item])));
}

/** A value as one piece of text: escaped for a path, or as it is for a header. */
export function joined(name: string, value: unknown, { style, explode, separator = ',' }: Style, inPath: boolean) {
  const write = inPath ? escaped : textOf;
  if (style === 'json') return write(jsonOf(value));
  const isNamed = explode && isObject(value);
  const items = isNamed ? fieldsOf(value).map((field) => field.map(write).join('=')) : itemsOf(value).map(write);
  if (style === 'label') return `.${items.join(explode ? '.' : ',')}`;
  if (style !== 'matrix') return items.join(inPath ? encodeURI(separator) : separator);
  return (explode ? items : [items.join()]).map((item) => (isNamed ? `;${item}` : `;${write(name)}=${item}`)).join('');
}
