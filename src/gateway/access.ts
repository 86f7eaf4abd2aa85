import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../platform/caller.ts';
import type { AccessSettings } from '../platform/config/access.ts';
import { Problem } from '../platform/problem.ts';
import type { Incoming } from './incoming.ts';
import { type Keyring, keysInHeaders } from './keyring.ts';
import { baseUrlOf, Origins } from './origins.ts';

declare module 'fastify' {
  interface FastifyInstance {
    keyring: Keyring;
  }
  interface FastifyRequest {
    /** Who is asking. Unset on a public route that was called without a right key. */
    identity?: Caller;
    /** `identity`, for code that must not run without one. */
    readonly caller: Caller;
    /** Where people reach this server. For links only. */
    readonly baseUrl: string;
  }
  interface FastifyContextConfig {
    /** Served without a key. Only for what says nothing of the home. */
    public?: boolean | ((request: FastifyRequest) => boolean);
    /** Refuses other sites' pages whatever the method. */
    sameOrigin?: boolean;
  }
}

/** The same message as Mnemolis gives. */
const NO_KEY = 'Invalid or missing X-API-Key header';
const KEY_FROM_SETTINGS = 'Send a key from API_KEYS, AGENT_API_KEYS or READ_API_KEYS.';
const OWN_KEY = 'Run `hearthgraph key` on the server to see its key, or set ANONYMOUS_ROLE to do without one.';
const FOREIGN_HOST = 'This server does not answer to that host name without a key. Add it to ALLOWED_HOSTS.';
const FOREIGN_LINK = 'Another site sent the browser here, and gave no key. Open the address yourself.';
const FOREIGN_ORIGIN =
  'Pages of that origin may not call this server. Add it to ALLOWED_ORIGINS, or set PUBLIC_URL if it is a reverse proxy.';

function refuse(request: FastifyRequest, reply: FastifyReply, status: 401 | 403, detail: string, fix?: string): void {
  const code = status === 401 ? 'UNAUTHENTICATED' : 'FORBIDDEN';
  const forGraphql = /^\/(graphql|subgraphs)\b/.test(request.url) && {
    errors: [{ message: detail, extensions: { code, fix } }],
  };
  reply.status(status).send({ detail, fix, ...forGraphql });
}

function allowPreflight(request: FastifyRequest, reply: FastifyReply): void {
  reply
    .status(204)
    .header('access-control-allow-methods', 'GET, POST')
    .header('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '')
    .header('access-control-max-age', '600')
    .send();
}

/** Checks the host, the origin and the key of every request, WebSocket handshakes included, before its body is read. */
export function guard(server: FastifyInstance, keyring: Keyring, settings: AccessSettings): void {
  const origins = new Origins(settings);

  /** Returns false if it has already sent a reply. */
  function admitsPage(origin: string, request: FastifyRequest, reply: FastifyReply): boolean {
    if (origins.isListed(origin)) {
      // On the raw reply, so that routes which write to it themselves carry them too.
      reply.raw.setHeader('access-control-allow-origin', origin).setHeader('vary', 'origin');
      if (request.method !== 'OPTIONS') return true;
      allowPreflight(request, reply);
      return false;
    }
    const onlyReads =
      request.method === 'GET' && !(request.raw as Incoming).handshakeRest && !request.routeOptions.config.sameOrigin;
    if (onlyReads || origins.isOwn(origin, request.headers)) return true;
    refuse(request, reply, 403, FOREIGN_ORIGIN);
    return false;
  }

  function refuseKeyless(request: FastifyRequest, reply: FastifyReply): void {
    // With keys set by the owner, `detail` holds exactly Mnemolis's message, which its clients expect.
    if (keyring.configured) refuse(request, reply, 401, NO_KEY, KEY_FROM_SETTINGS);
    else refuse(request, reply, 401, `${NO_KEY}. ${OWN_KEY}`, OWN_KEY);
  }

  server.decorateRequest('identity');
  server.decorateRequest('caller', {
    getter(this: FastifyRequest) {
      if (this.identity) return this.identity;
      throw new Problem('FORBIDDEN', 'This needs a key.', 'Send one as X-API-Key.');
    },
  });

  server.decorateRequest('baseUrl', {
    getter(this: FastifyRequest) {
      return baseUrlOf(this.headers, settings.PUBLIC_URL);
    },
  });

  server.addHook('onRequest', (request, reply, done) => {
    const { headers } = request;
    if (headers.origin !== undefined && !admitsPage(headers.origin, request, reply)) return;
    const { pathKey } = request.raw as Incoming;
    const keys = [...(pathKey ? [pathKey] : []), ...keysInHeaders(headers)];
    request.identity = keyring.holderOf(keys);
    if (request.identity) return done();

    // Any host is allowed when a key is always needed, since DNS rebinding then gets no further than the sign-in page.
    const anyHost = keyring.configured && !keyring.admitsAnonymous;
    if (!anyHost && !origins.answersTo(headers.host)) return refuse(request, reply, 403, FOREIGN_HOST);
    const open = request.routeOptions.config.public;
    const isPublic = request.is404 || (typeof open === 'function' ? open(request) : open);
    const anonymous = keyring.refuses(keys) ? undefined : keyring.anonymousCaller(request.raw);
    if (anonymous && !isPublic && origins.isSentByOtherSite(headers)) return refuse(request, reply, 403, FOREIGN_LINK);
    request.identity = anonymous;
    const proceed = () => (anonymous || isPublic ? done() : refuseKeyless(request, reply));
    if (anonymous || keys.length === 0) proceed();
    else keyring.penalise(request.ip).then(proceed);
  });
}
