import type { FastifyInstance } from 'fastify';
import type { Role } from '../platform/caller.ts';
import { Listeners } from '../platform/listeners.ts';
import type { Log } from '../platform/log.ts';
import type { Streams } from './streams.ts';

/** A finished request. It holds the route and never the address, which can carry a question or a key. */
export interface Served {
  method: string;
  route: string;
  status: number;
  role?: Role;
  ms: number;
}

export interface Traffic {
  served: Listeners<[Served]>;
  streams: Streams;
}

declare module 'fastify' {
  interface FastifyInstance {
    traffic: Traffic;
  }
}

/** Machines call these all day. */
const POLLED = new Set(['/health', '/metrics', '/summary']);

/** Logs each request, and tells whoever counts them. */
export function watchTraffic(server: FastifyInstance, streams: Streams, log: Log): void {
  const served = new Listeners<[Served]>();
  server.decorate('traffic', { served, streams });
  server.addHook('onResponse', (request, reply, done) => {
    const { method, identity } = request;
    const route = request.routeOptions.url ?? '(none)';
    const status = reply.statusCode;
    const ms = Math.round(reply.elapsedTime * 10) / 10;
    const entry = { method, route, status, role: identity?.role, ms };
    served.emit(entry);
    if (status === 401 || status === 403) log.warn({ ...entry, from: request.ip }, 'Refused');
    else log[POLLED.has(route) ? 'debug' : 'info'](entry, 'Served');
    done();
  });
}
