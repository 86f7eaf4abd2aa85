import { isObject, type Json } from '../../formats/openapi/json.ts';
import type { Login, Style } from '../model.ts';
import { plainText } from './prose.ts';

const SEPARATORS = new Map(
  Object.entries({ ssv: ' ', tsv: '\t', pipes: '|', spaceDelimited: ' ', pipeDelimited: '|' }),
);

export const entriesOf = (value: unknown) => (isObject(value) ? Object.entries(value) : []);
export const isTrue = (value: unknown) => /^(true|yes)$/i.test(String(value));

export function preferredContent(content: unknown): [string, Json | undefined] | undefined {
  const offered = entriesOf(content);
  return offered.find(([type]) => /json/.test(type)) ?? offered[0];
}

export function styleOf(raw: Json, place: string, isSwagger: boolean): Style {
  const { style, collectionFormat, explode } = raw;
  if (raw.content) return { style: /json/.test(preferredContent(raw.content)?.[0] ?? '') ? 'json' : undefined };
  const isForm = (style ?? (place === 'path' || place === 'header' ? 'simple' : 'form')) === 'form';
  const explodes = isSwagger ? collectionFormat === 'multi' : isTrue(explode ?? isForm);
  return {
    style: typeof style === 'string' ? style : undefined,
    separator: explodes ? undefined : (SEPARATORS.get(collectionFormat ?? style) ?? ','),
    explode: explodes || undefined,
  };
}

/** The path of the first server's address, with its variables at their defaults. */
export function basePathOf(servers: unknown, basePath: unknown): string | undefined {
  const { url = basePath, variables } = (Array.isArray(servers) && servers[0]) || {};
  const path = String(url)
    .replace(/\{([^{}]+)\}/g, (whole, name) => variables?.[name]?.default ?? whole)
    .replace(/^[^/]*\/\/[^/]*|^[^/]+|\/+$/g, '');
  return /^(?:\/[\w.~%:@-]+)+$/.test(path) ? path : undefined;
}

export function loginOf({ type, scheme, name, in: place }: Json): Login {
  if (type === 'apiKey') return { in: plainText(place), name: plainText(name, 120), prefix: '' };
  return { in: 'header', name: 'Authorization', prefix: /^basic$/i.test(scheme ?? type) ? 'Basic ' : 'Bearer ' };
}
