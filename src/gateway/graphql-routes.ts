import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { GraphQLSchema } from 'graphql';
import type { Log } from '../platform/log.ts';
import type { Graph } from './graph.ts';
import type { serveSchema } from './yoga.ts';

type Yoga = ReturnType<typeof serveSchema>;

/** The supergraph at /graphql, and each subgraph at /subgraphs/NAME. */
export const graphqlRoutes = (graph: Graph, log: Log) => async (server: FastifyInstance) => {
  const endpoints = new Map<string, Promise<Yoga>>();

  async function serve(
    path: string,
    schema: () => Promise<GraphQLSchema> | GraphQLSchema,
    request: FastifyRequest,
    reply: FastifyReply,
  ) {
    const endpoint =
      endpoints.get(path) ?? import('./yoga.ts').then(({ serveSchema }) => serveSchema(schema, path, log));
    endpoints.set(path, endpoint);
    const response = await (await endpoint).handleNodeRequestAndResponse(request, reply, {
      caller: request.caller,
      face: 'graphql',
    });
    reply.status(response.status).headers(Object.fromEntries(response.headers));
    const streams = /event-stream|multipart/.test(response.headers.get('content-type') ?? '');
    return reply.send(streams ? Readable.from(response.body as ReadableStream) : await response.text());
  }

  // Yoga parses the body, so that its errors follow the GraphQL over HTTP specification.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  server.all('/graphql', (request, reply) => serve('/graphql', () => graph.supergraph(), request, reply));
  server.all<{ Params: { name: string } }>('/subgraphs/:name', (request, reply) => {
    const schema = graph.subgraph(request.params.name);
    return schema ? serve(`/subgraphs/${request.params.name}`, () => schema, request, reply) : reply.callNotFound();
  });
};
