import Fastify, { type FastifyInstance } from 'fastify';
import { type Caller, OPERATOR } from '../platform/caller.ts';
import type { Log } from '../platform/log.ts';
import type { Graph } from './graph.ts';
import { graphqlRoutes } from './graphql-routes.ts';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

export const MAX_BODY_BYTES = 1024 * 1024;

/** The one HTTP server, with the graph on it. Faces register their own routes. */
export function createServer(graph: Graph, log: Log): FastifyInstance {
  const server = Fastify({ bodyLimit: MAX_BODY_BYTES, exposeHeadRoutes: false, forceCloseConnections: 'idle' });
  server.decorateRequest('caller');
  server.addHook('onRequest', (request, _, done) => {
    request.caller = OPERATOR;
    done();
  });
  server.register(graphqlRoutes(graph, log));
  return server;
}
