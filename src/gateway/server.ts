import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import Fastify, { type FastifyInstance } from 'fastify';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { accessSettings } from '../platform/config/access.ts';
import type { Platform } from '../platform/module.ts';
import { guard } from './access.ts';
import { boundBodies } from './bodies.ts';
import type { Graph } from './graph.ts';
import { graphqlRoutes } from './graphql-routes.ts';
import { Incoming, withoutPrefixes } from './incoming.ts';
import { Keyring } from './keyring.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { Streams } from './streams.ts';
import { watchTraffic } from './traffic.ts';

/** An answer's default deadline fits inside this, and this inside the ten seconds that Docker waits. */
const DRAIN_MS = 8.5 * SECOND;

/**
 * Starts together the requests that arrive in one turn of the event loop. Each step then runs for all of them before any
 * reply is written, while its code is still in the processor's caches, which about halves the cost of a request under load.
 */
function gatherRequests(server: FastifyInstance): void {
  const waiting: Array<[IncomingMessage, ServerResponse]> = [];
  const startAll = () => {
    for (const [request, response] of waiting.splice(0)) server.routing(request, response);
  };
  server.server.removeAllListeners('request').on('request', (request, response) => {
    if (waiting.push([request, response]) === 1) setImmediate(startAll);
  });
}

/** Sends WebSocket handshakes through the router, so that they meet the same checks as any request. */
function routeHandshakes(server: FastifyInstance): void {
  server.server.on('upgrade', (request: Incoming, socket: Socket, rest: Buffer) => {
    request.handshakeRest = rest;
    socket.on('error', () => socket.destroy());
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    response.assignSocket(socket);
    response.once('finish', () => socket.destroySoon());
    server.routing(request, response);
  });
}

/** On closing, ends the streams and lets requests finish. Their connections then go idle, and must not be waited for. */
function drainOnClose(server: FastifyInstance, streams: Streams): void {
  const connections = new Set<Socket>();
  server.server.on('connection', (socket) => connections.add(socket.once('close', () => connections.delete(socket))));
  server.addHook('preClose', async () => {
    streams.endAll();
    // Browsers open connections ahead of need, and Node does not count those as idle.
    for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
    if (!server.server.listening) return;
    const sweep = setInterval(() => server.server.closeIdleConnections(), 20);
    const giveUp = setTimeout(() => server.server.closeAllConnections(), DRAIN_MS);
    server.server.once('close', () => {
      clearInterval(sweep);
      clearTimeout(giveUp);
    });
  });
}

/** The one HTTP server, with the graph on it and the access rules before everything. Faces register their own routes. */
export function createServer(graph: Graph, platform: Platform, supergraph: boolean): FastifyInstance {
  const { config, log } = platform;
  const settings = config.of(accessSettings);
  const subPath = settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).pathname.replace(/\/$/, '') : '';
  const server: FastifyInstance = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 2 * MINUTE,
    exposeHeadRoutes: false,
    forceCloseConnections: 'idle',
    http: { IncomingMessage: Incoming as never },
    rewriteUrl: (request) => withoutPrefixes(request as Incoming, subPath),
  });
  const keyring = new Keyring(platform);
  server.decorate('keyring', keyring).addHook('onReady', async () => keyring.open());
  const streams = new Streams();
  gatherRequests(server);
  watchTraffic(server, streams, log);
  guard(server, keyring, settings);
  boundBodies(server);
  routeHandshakes(server);
  drainOnClose(server, streams);
  server.register(graphqlRoutes, { graph, keyring, streams, log, supergraph });
  return server;
}
