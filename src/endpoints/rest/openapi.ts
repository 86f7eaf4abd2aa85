import * as z from 'zod';
import { version } from '../../platform/package.ts';
import type { Route } from './route.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // Replies may gain fields, and every integer would otherwise spell out the safe range.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return converted;
}

/** A query string is all text, so a parameter is described by what it is read as. */
export function parametersOf({ query }: Route) {
  return Object.entries(query instanceof z.ZodObject ? (query.shape as Record<string, z.ZodType>) : {}).map(
    ([name, field]) => {
      const absent = field.safeParse(undefined);
      const schema = {
        ...jsonSchemaOf(field, 'input'),
        ...jsonSchemaOf(field, 'output'),
        default: absent.data,
      } as JsonSchema;
      return { name, in: 'query', required: !absent.success, schema };
    },
  );
}

function operationOf(route: Route) {
  const json = (schema: JsonSchema) => ({ 'application/json': { schema } });
  const content = route.sends ? { [route.sends]: {} } : json(jsonSchemaOf(route.reply, 'output'));
  return {
    operationId: `${route.method.toLowerCase()}${route.path.replace(/\W/g, '_')}`,
    summary: route.summary,
    parameters: parametersOf(route),
    ...(route.body && { requestBody: { required: true, content: json(jsonSchemaOf(route.body, 'input')) } }),
    ...(route.public && { security: [{}, { key: [] }, { bearer: [] }] }),
    responses: {
      200: { description: 'The reply.', content },
      ...(!route.public && {
        401: { description: 'Keys are set, and none of them was sent.' },
        403: { description: "The key's role, the host name or the origin is not allowed." },
      }),
      ...((route.body || route.query) && {
        422: { description: 'The request is invalid; `detail` lists each mistake.' },
      }),
    },
  };
}

/** The spec, from the schemas that validate. */
export function openApiOf(routes: Route[]) {
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Hearthgraph', version },
    security: [{ key: [] }, { bearer: [] }],
    components: {
      securitySchemes: {
        key: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
        bearer: { type: 'http', scheme: 'bearer' },
      },
    },
    paths,
  };
}
