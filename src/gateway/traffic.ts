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

type Kind = Omit<Served, 'ms'>;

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

/** A logger for each kind of request, since a logger puts its fixed fields into JSON only once. */
function loggersByKind(log: Log) {
  const byRoute = new Map<string, Array<Kind & { log: Log }>>();
  return ({ method, route, status, role }: Kind): Log => {
    const kinds = byRoute.get(route) ?? [];
    const known = kinds.find((kind) => kind.status === status && kind.method === method && kind.role === role);
    if (known) return known.log;
    const kind = { method, route, status, role };
    const child = log.child(kind);
    byRoute.set(route, [...kinds, { ...kind, log: child }]);
    return child;
  };
}

/** Logs each request, and tells whoever counts them. */
export function watchTraffic(server: FastifyInstance, streams: Streams, log: Log): void {
  const served = new Listeners<[Served]>();
  const loggerFor = loggersByKind(log);
  server.decorate('traffic', { served, streams });
  server.addHook('onResponse', (request, reply, done) => {
    const { method, identity } = request;
    const route = request.routeOptions.url ?? '(none)';
    const status = reply.statusCode;
    const ms = Math.round(reply.elapsedTime * 10) / 10;
    const entry = { method, route, status, ms, role: identity?.role };
    served.emit(entry);
    if (status === 401 || status === 403) loggerFor(entry).warn({ ms, from: request.ip }, 'Refused');
    else loggerFor(entry)[POLLED.has(route) ? 'debug' : 'info']({ ms }, 'Served');
    done();
  });
}
