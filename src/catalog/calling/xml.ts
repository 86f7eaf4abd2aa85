import { escapeUTF8 } from 'entities';
import { isObject, type Json } from '../../formats/openapi/json.ts';
import { refusal } from '../../platform/problem.ts';
import { flatten, propertiesOf, type Resolve } from '../schemas.ts';

export const isXml = (mediaType: string) => /[/+]xml\b/i.test(mediaType);

/** A character that no name may hold is written as SQL/XML and .NET write it. */
const xmlName = (name: string) =>
  name.replace(/^[^\p{L}_]|[^\p{L}\d_.:-]/gu, (each) => `_x${each.codePointAt(0)?.toString(16).padStart(4, '0')}_`);

/** A parser would change a line's end, or a tab in an attribute, that stood as it is. */
function xmlText(value: unknown): string {
  const text = escapeUTF8(String(value)).replace(/[\t\n\r]/g, (each) => `&#${each.charCodeAt(0)};`);
  if (/[^ -\u{10ffff}]/u.test(text)) throw refusal('XML cannot hold a control character.', 'Take it out of the body.');
  return text;
}

const nameOf = ({ name, prefix }: Json, usual: string) => xmlName(`${prefix ? `${prefix}:` : ''}${name ?? usual}`);

const declarationOf = ({ prefix, namespace }: Json) =>
  namespace ? [` xmlns${prefix ? `:${xmlName(prefix)}` : ''}="${xmlText(namespace)}"`] : [];

function element(hints: Json, usual: string, content: string, attributes: string[] = []): string {
  const name = nameOf(hints, usual);
  return `<${name}${[...new Set([...declarationOf(hints), ...attributes])].join('')}>${content}</${name}>`;
}

function elementsOf(value: unknown, flat: Json, name: string, resolve: Resolve): string {
  const { xml = {} } = flat;
  if (value === null) return '';
  if (Array.isArray(value)) {
    const itemName = (xml.wrapped && xml.name) || name;
    const items = value.map((each) => elementsOf(each, flatten(flat.items, resolve), itemName, resolve)).join('');
    return xml.wrapped ? element(xml, name, items) : items;
  }
  if (!isObject(value)) return element(xml, name, xmlText(value));
  const choices: Json[] = (flat.oneOf ?? flat.anyOf ?? []).map((each: unknown) => flatten(each, resolve));
  const declared = new Map([flat, ...choices].flatMap(propertiesOf));
  const [attributes, children]: [string[], string[]] = [[], []];
  // In the schema's order, which an XML schema's sequence demands.
  for (const key of new Set([...declared.keys(), ...Object.keys(value)])) {
    if (!Object.hasOwn(value, key) || value[key] === null) continue;
    const field = flatten(declared.get(key) ?? flat.additionalProperties, resolve);
    if (field.xml?.attribute)
      attributes.push(...declarationOf(field.xml), ` ${nameOf(field.xml, key)}="${xmlText(value[key])}"`);
    else children.push(elementsOf(value[key], field, key, resolve));
  }
  return element(xml, name, children.join(''), attributes);
}

/** A value as a document, by OpenAPI's `xml` hints. The root is named after its schema. */
export function xmlOf(value: unknown, schema: unknown, resolve: Resolve): string {
  const flat = flatten(schema, resolve);
  const [first] = flat.oneOf ?? flat.anyOf ?? [];
  const root = first && !flat.title && !flat.xml ? { ...flatten(first, resolve), ...flat } : flat;
  const name = root.title ?? 'root';
  if (!Array.isArray(value)) return elementsOf(value, root, name, resolve);
  const item = flatten(root.items, resolve);
  const items = value.map((each) => elementsOf(each, item, item.title ?? 'item', resolve));
  return element(root.xml ?? {}, name, items.join(''));
}
