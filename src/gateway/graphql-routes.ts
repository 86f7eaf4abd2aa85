import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { DocumentNode, GraphQLSchema } from 'graphql';
import * as z from 'zod';
import { LOCALE_HEADER } from '../platform/locale.ts';
import type { Log } from '../platform/log.ts';
import { toProblem } from '../platform/problem.ts';
import type { Graph } from './graph.ts';
import { sendGraphiql, wantsGraphiql } from './graphiql.ts';
import type { Incoming } from './incoming.ts';
import type { Keyring } from './keyring.ts';
import { bodyTooLarge, IMPORTS, MAX_BODY_BYTES, MAX_IMPORT_BYTES } from './limits.ts';
import type { Operations } from './operations.ts';
import { type Streams, sendEvents, TOO_MANY_STREAMS } from './streams.ts';
import type { Call } from './yoga.ts';

export interface GraphqlRoutesOptions {
  graph: Graph;
  keyring: Keyring;
  streams: Streams;
  log: Log;
  /** False where this process holds only some subgraphs. */
  supergraph: boolean;
}

const paramsSchema = z.strictObject({
  query: z.string(),
  operationName: z.string().nullish(),
  variables: z.custom<Record<string, unknown>>((value) => typeof value === 'object' && !Array.isArray(value)).nullish(),
  extensions: z.object({}).nullish(),
});

/** Variables are checked in one go, and a compiled operation checks thousands several times faster. */
const BULK_BYTES = 64 * 1024;

/** What most clients accept. Yoga negotiates anything else. */
const PLAIN_ACCEPT = /^(\*\/\*|application\/json(, ?(text\/plain|\*\/\*)(;q=[\d.]+)?)*)$/;

const isHandshake = (request: FastifyRequest) =>
  request.method === 'GET' && (request.raw as Incoming).handshakeRest !== undefined;

function lazily<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => (loaded ??= load());
}

const sizeOf = ({ body }: FastifyRequest) => (Buffer.isBuffer(body) ? body.length : 0);

async function jsonParamsOf(request: FastifyRequest) {
  const { method, headers, body } = request;
  if (method !== 'POST' || !headers['content-type']?.startsWith('application/json')) return undefined;
  // Decoding, parsing and running an import each get their own turn of the event loop.
  const apart = <T>(step: () => T) => (sizeOf(request) > BULK_BYTES ? nextTurn().then(step) : step());
  try {
    const text = await apart(() => String(body));
    const json = await apart(() => JSON.parse(text));
    return await apart(() => paramsSchema.safeParse(json).data);
  } catch {
    return undefined;
  }
}

/** The supergraph at /graphql, and each subgraph at /subgraphs/NAME. Each transport loads on first use. */
export async function graphqlRoutes(server: FastifyInstance, options: GraphqlRoutesOptions) {
  const { graph, keyring, streams, log } = options;
  const http = lazily(async () => (await import('./yoga.ts')).createHttpTransport());
  const sockets = lazily(async () => (await import('./websocket.ts')).serveSockets(keyring, streams, log));
  const endpoint = (schemaFor: (document: DocumentNode) => GraphQLSchema | Promise<GraphQLSchema>) =>
    lazily(async () => new (await import('./operations.ts')).Operations(schemaFor, log));
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(['application/json', '*'], { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  const refuseStream = (reply: FastifyReply) => reply.status(503).send({ errors: [{ message: TOO_MANY_STREAMS }] });

  async function serveSocket(operations: Operations, request: FastifyRequest, reply: FastifyReply) {
    const accept = await sockets();
    if (streams.full) return refuseStream(reply);
    reply.hijack().raw.detachSocket(request.raw.socket);
    return accept(request, operations);
  }

  async function serveHttp(operations: Operations, request: FastifyRequest, reply: FastifyReply) {
    if (wantsGraphiql(request)) return sendGraphiql(request, reply);
    const graphContext = { caller: request.caller, face: 'graphql' };
    const params = await jsonParamsOf(request);
    const prepared = params && (await operations.prepare(params.query, params.operationName));
    const operation = prepared && !('errors' in prepared) ? prepared : undefined;
    const bytes = sizeOf(request);
    const isImport = operation?.type === 'mutation' && operation.rootFields.every((name) => IMPORTS.has(name));
    if (bytes > MAX_BODY_BYTES && !isImport) throw bodyTooLarge();
    if (bytes > BULK_BYTES && isImport) operations.compile(operation);
    // The usual request needs no negotiation, and is answered in a fraction of the time without it.
    if (operation && operation.type !== 'subscription' && PLAIN_ACCEPT.test(request.headers.accept ?? '*/*'))
      return operations.run(operation, params?.variables, graphContext);

    const call: Call = { operations, graphContext };
    const response = await (await http()).handleNodeRequestAndResponse(request, reply, { call });
    if (!call.events)
      return reply
        .status(response.status)
        .headers(Object.fromEntries(response.headers))
        .send(await response.text());
    if (!streams.full) return sendEvents(call.events, reply.hijack().raw, streams);
    await call.events.return?.();
    return refuseStream(reply);
  }

  const serve = (operations: Operations, request: FastifyRequest, reply: FastifyReply) =>
    isHandshake(request) ? serveSocket(operations, request, reply) : serveHttp(operations, request, reply);

  server.setErrorHandler((error: FastifyError, _, reply) => {
    if (error.statusCode && error.statusCode < 500)
      return reply.status(error.statusCode).send({ errors: [{ message: error.message }] });
    log.error({ err: error }, 'A request failed.');
    return reply.status(500).send({ errors: [{ message: toProblem(error).text }] });
  });

  // A socket may bring its key later, in the connection parameters.
  const isPublic = (request: FastifyRequest) => isHandshake(request) || wantsGraphiql(request);
  const route = { bodyLimit: MAX_IMPORT_BYTES, config: { public: isPublic, imports: true } };
  if (options.supergraph) {
    const whole = () => endpoint((document) => graph.schemaFor(document) ?? graph.supergraph());
    let operations = whole();
    // Prepared operations belong to the schema that they were checked against.
    graph.onRecomposed(() => {
      operations = whole();
    });
    server.all('/graphql', route, async (request, reply) => serve(await operations(), request, reply));
  }
  const subgraphs = new Map<string, () => Promise<Operations>>();
  server.all<{ Params: { name: string } }>('/subgraphs/:name', route, async (request, reply) => {
    const { name } = request.params;
    const schema = graph.subgraph(name);
    const offer = options.supergraph ? undefined : graph.offer(name);
    const schemaOf = schema ? () => schema : offer && lazily(offer);
    if (!schemaOf) return reply.status(404).send({ errors: [{ message: 'There is no such subgraph here.' }] });
    const locale = request.headers[LOCALE_HEADER];
    if (!options.supergraph && request.identity && typeof locale === 'string')
      graph.services.platform.locale.follow(locale);
    const operations = subgraphs.get(name) ?? endpoint(schemaOf);
    subgraphs.set(name, operations);
    return serve(await operations(), request, reply);
  });
}
