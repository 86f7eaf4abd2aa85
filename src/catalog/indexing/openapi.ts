import type { Json } from '../../formats/openapi/json.ts';
import { isObject } from '../../formats/openapi/json.ts';
import { explainReference } from '../../formats/openapi/parts.ts';
import { refusal } from '../../platform/problem.ts';
import { isXml } from '../calling/xml.ts';
import type { Entry, HttpDetail, Login, Parameter, Parsed } from '../model.ts';
import { METHODS } from '../model.ts';
import type { Resolve } from '../schemas.ts';
import { flatten, isFile, propertiesOf, requiredOf } from '../schemas.ts';
import { basePathOf, entriesOf, isTrue, loginOf, preferredContent, styleOf } from './openapi-fields.ts';
import { plainText, summaryOf } from './prose.ts';
import { References } from './references.ts';

const PLACES = ['path', 'query', 'header', 'cookie', 'body', 'formdata'];
const MOST_EXAMPLE_CHARS = 4000;

class Reader {
  readonly references: References;
  readonly warnings: string[] = [];
  private readonly schemes: Json;

  constructor(private readonly document: Json) {
    this.references = new References(document);
    const { references } = this;
    const schemes = references.follow(document.components)?.securitySchemes ?? document.securityDefinitions;
    this.schemes = Object.fromEntries(
      entriesOf(references.follow(schemes)).map(([name, scheme]) => [name, references.follow(scheme)]),
    );
  }

  entry(method: string, path: string, item: Json, operation: unknown): Entry {
    if (!isObject(operation)) throw new Error('it is not an object');
    const { resolve } = this.references;
    const given = this.parameters(path, item, operation);
    const schemes = this.security(operation);
    const http: HttpDetail = {
      parameters: given.filter((each) => each.in !== 'body' && each.in !== 'formdata'),
      body: this.body(operation, given),
      responses: this.responses(operation),
      credentials: Object.values(this.schemes).flatMap((scheme) =>
        scheme?.type === 'apiKey' ? [String(scheme.name)] : [],
      ),
      login: this.login(operation),
      basePath: basePathOf(operation.servers ?? item.servers ?? this.document.servers, this.document.basePath),
    };
    const body = flatten(http.body?.schema, resolve);
    const description = plainText(operation.description);
    const inputs: Array<[string, Json]> = [
      ...http.parameters.map(({ name, schema }): [string, Json] => [name, schema]),
      ...propertiesOf(body),
    ];
    const signature = `${method} ${path}`;
    return {
      outline: {
        kind: 'HTTP',
        key: signature,
        name: plainText(operation.operationId, 120) || signature,
        signature,
        method,
        path,
        summary: plainText(operation.summary, 140) || summaryOf(description),
        requiredInputs: [
          ...http.parameters.filter((each) => each.required).map(({ name }) => name),
          ...requiredOf(body),
        ],
        responseFields: fieldsOf(http, resolve),
        auth: schemes,
        deprecated: isTrue(operation.deprecated),
      },
      detail: { description, http },
      keywords: [
        ...[operation.tags].flat().map((tag) => plainText(tag, 60)),
        ...inputs.flatMap(([name, schema]) => [name, ...valuesOf(schema, resolve).slice(0, 12)]),
      ].join(' '),
    };
  }

  private parameters(path: string, item: Json, operation: Json): Parameter[] {
    const found = new Map<string, Parameter>();
    const inPath = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name = '']) => name);
    for (const name of inPath)
      found.set(`path ${name}`, { name, in: 'path', required: true, description: '', schema: {} });
    for (const list of [item.parameters ?? [], operation.parameters ?? []]) {
      if (!Array.isArray(list)) throw new Error('its `parameters` are not a list');
      for (const raw of list.map((each) => this.references.follow(each))) {
        const [name, place] = [plainText(raw?.name, 120), plainText(raw?.in).toLowerCase()];
        if (!raw || !name || !place || (place === 'path' && !inPath.includes(name))) continue;
        if (!PLACES.includes(place)) {
          this.warnings.push(
            `Left out the parameter ${name} of ${path}: "${place.slice(0, 40)}" is not one of the values of \`in\`.`,
          );
          continue;
        }
        const schema = this.references.schema(raw.schema ?? preferredContent(raw.content)?.[1]?.schema ?? raw);
        found.set(`${place} ${name}`, {
          name,
          in: place,
          required: place === 'path' || isTrue(raw.required),
          description: plainText(raw.description ?? schema.description, 300),
          schema,
          ...styleOf(raw, place, Boolean(this.document.swagger)),
        });
      }
    }
    return [...found.values()];
  }

  private body(operation: Json, parameters: Parameter[]): HttpDetail['body'] {
    const body = this.references.follow(operation.requestBody);
    const [mediaType, content] = preferredContent(body?.content) ?? [];
    if (mediaType) {
      const styled = entriesOf(content?.encoding).filter(([, each]) => each?.style || each?.explode !== undefined);
      const styles = Object.fromEntries(styled.map(([name, each]) => [name, styleOf(each, 'query', false)]));
      const [[, named] = []] = entriesOf(content?.examples);
      const example = content?.example ?? this.references.follow(named)?.value ?? content?.schema?.example;
      const isDocument = typeof example === 'string' && /^\s*</.test(example) && example.length <= MOST_EXAMPLE_CHARS;
      const schema = this.references.schema(content?.schema);
      return { mediaType, required: isTrue(body?.required), schema, styles, ...(isDocument && { example }) };
    }
    const whole = parameters.find((each) => each.in === 'body');
    const consumes = [operation.consumes ?? this.document.consumes].flat().map(String);
    const onlyXml = consumes.some((each) => /json/.test(each)) ? undefined : consumes.find(isXml);
    if (whole) return { mediaType: onlyXml ?? 'application/json', required: whole.required, schema: whole.schema };
    const fields = parameters.filter((each) => each.in === 'formdata');
    if (fields.length === 0) return undefined;
    const required = fields.filter((field) => field.required).map(({ name }) => name);
    const consumed = consumes.join();
    const isMultipart =
      fields.some(({ schema }) => isFile(schema)) || (/multipart/.test(consumed) && !/urlencoded/.test(consumed));
    return {
      mediaType: isMultipart ? 'multipart/form-data' : 'application/x-www-form-urlencoded',
      required: required.length > 0,
      styles: Object.fromEntries(fields.map(({ name, separator }) => [name, { separator }])),
      schema: {
        type: 'object',
        required,
        properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
      },
    };
  }

  private responses(operation: Json): HttpDetail['responses'] {
    return entriesOf(operation.responses).map(([status, given]) => {
      const response = this.references.follow(given);
      const schema =
        /^(2|default)/.test(status) && (response?.schema ?? preferredContent(response?.content)?.[1]?.schema);
      return {
        status: plainText(status, 10),
        description: plainText(response?.description, 100),
        schema: schema ? this.references.schema(schema) : undefined,
      };
    });
  }

  private schemeNames(operation: Json): string[] {
    return [operation.security ?? this.document.security]
      .flat()
      .flatMap((each) => entriesOf(each).map(([name]) => name));
  }

  /** A key in a header is preferred, since it is what people make for a script. */
  private login(operation: Json): Login | undefined {
    const logins = this.schemeNames(operation).flatMap((name) =>
      isObject(this.schemes[name]) ? [loginOf(this.schemes[name])] : [],
    );
    const inHeader = logins.filter((each) => each.in === 'header');
    return inHeader.find(({ prefix }) => !prefix) ?? inHeader[0] ?? logins[0];
  }

  private security(operation: Json): string[] {
    const kinds = this.schemeNames(operation).map((name) => {
      const scheme = this.schemes[name];
      return plainText(scheme?.type === 'http' ? String(scheme.scheme).toLowerCase() : (scheme?.type ?? name), 40);
    });
    return [...new Set(kinds)];
  }
}

/** The values that an input may take, if they are a closed set. */
export function valuesOf(schema: Json, resolve: Resolve): string[] {
  const flat = flatten(schema, resolve);
  return ((flat.enum ?? flatten(flat.items, resolve).enum ?? []) as unknown[]).filter(
    (each) => typeof each === 'string',
  );
}

export const successOf = ({ responses }: HttpDetail) => responses.find(({ schema }) => schema)?.schema;

function fieldsOf(http: HttpDetail, resolve: Resolve): string[] {
  const flat = flatten(successOf(http), resolve);
  const fields = propertiesOf(flat.items ? flatten(flat.items, resolve) : flat);
  return fields.slice(0, 60).map(([name]) => plainText(name, 60));
}

/** Every operation of an OpenAPI 3 or Swagger 2 description. */
export function parseOpenApi(document: Json): Parsed {
  const reader = new Reader(document);
  const entries: Entry[] = [];
  const { warnings } = reader;
  for (const [written, given] of entriesOf(reader.references.follow(document.paths)).filter(
    ([path]) => !path.startsWith('x-'),
  )) {
    const path = written.replace(/\p{Cc}/gu, '').trim();
    const item = reader.references.follow(given);
    if (!item)
      warnings.push(`Skipped ${path}: ${given?.$ref ? 'its reference leads nowhere' : 'it is not an object'}.`);
    for (const [key, operation] of entriesOf(item)) {
      const method = key.toUpperCase();
      if (!item || !METHODS.includes(method)) continue;
      try {
        entries.push(reader.entry(method, path, item, reader.references.follow(operation)));
      } catch (error) {
        warnings.push(`Skipped ${method} ${path}: ${(error as Error).message}.`);
      }
    }
  }
  const { definitions, unresolved } = reader.references;
  const reasons = [...unresolved].map((ref) => explainReference(ref, document));
  if (entries.length === 0) {
    const hint =
      [...unresolved].some((ref) => !ref.startsWith('#')) &&
      'Add it by its path or address, with its other files beside it.';
    const fix = [reasons[0] ?? warnings[0] ?? 'Check that it is whole.', hint].filter(Boolean).join(' ');
    throw refusal('The description has no readable operation under `paths`.', fix);
  }
  warnings.push(...reasons);
  const { title, version } = document.info ?? {};
  return {
    title: plainText(title, 100) || null,
    version: plainText(version, 40) || null,
    entries,
    definitions,
    warnings,
  };
}
