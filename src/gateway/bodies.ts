import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { hasRole } from '../platform/caller.ts';
import { SECOND } from '../platform/clock.ts';
import { readBounded } from '../platform/network/read-bounded.ts';
import { untilAborted } from '../platform/waiting.ts';
import { bodyTooLarge, MAX_BODY_BYTES, MAX_IMPORT_BYTES } from './limits.ts';
import { Semaphore } from './semaphore.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** An agent may send the larger body. */
    imports?: boolean;
  }
}

/** A body this small is no larger than headers may be, so it needs no slot. */
const SMALL_BYTES = 16 * 1024;
const BODIES_AT_ONCE = 16;
/** The queue is bounded, because even a waiting connection holds the bytes that Node has read ahead. */
const LONGEST_LINE = 128;

/** Time is counted in checks, so that a pause in our own process is not held against a sender. */
const CHECK_EVERY_MS = SECOND / 2;
const SILENT_CHECKS = 20;
/** While others wait, a sender must keep this pace: 32 KiB a second, with lapses under a second and a half. */
const BYTES_PER_CHECK = 16 * 1024;
const SLOW_CHECKS = 3;

const failure = (statusCode: number, message: string) => Object.assign(new Error(message), { statusCode });
const tooSlow = () => failure(408, 'The request body came too slowly. Send it again.');
const tooMany = () => failure(429, 'Too many request bodies are arriving at once. Send it again in a moment.');
const abandoned = () => failure(400, 'The request was abandoned.');

/** Rejects when the sender falls silent, or is slow while others wait. Time spent waiting on us does not count. */
function watchPace({ raw }: FastifyRequest, isInTheWay: () => boolean, until: AbortSignal): Promise<never> {
  let [read, silent, slow] = [raw.socket.bytesRead, 0, 0];
  return new Promise((_, reject) => {
    const timer = setInterval(() => {
      const arrived = raw.isPaused() ? Number.POSITIVE_INFINITY : raw.socket.bytesRead - read;
      read = raw.socket.bytesRead;
      silent = arrived === 0 ? silent + 1 : 0;
      slow = arrived < BYTES_PER_CHECK ? slow + 1 : 0;
      if (silent >= SILENT_CHECKS || (slow >= SLOW_CHECKS && isInTheWay())) reject(tooSlow());
    }, CHECK_EVERY_MS);
    until.addEventListener('abort', () => clearInterval(timer));
  });
}

/**
 * Reads every route's body within shared limits on memory and time. It allows a few bodies of up to 1 MiB at once, and
 * one import, which holds its slot until it is answered because it needs several times its size.
 */
export function boundBodies(server: FastifyInstance): void {
  const bodies = new Semaphore(BODIES_AT_ONCE, LONGEST_LINE, tooMany);
  const imports = new Semaphore(1, LONGEST_LINE, tooMany);
  const unanswered = new WeakMap<FastifyRequest, AbortController>();

  async function read(request: FastifyRequest, reply: FastifyReply): Promise<Buffer> {
    const { identity, routeOptions, headers, raw } = request;
    const mayImport = routeOptions.config.imports && identity && hasRole(identity, 'agent');
    const maxBytes = mayImport ? MAX_IMPORT_BYTES : MAX_BODY_BYTES;
    const declared = Number(headers['content-length']);
    if (declared > maxBytes) throw bodyTooLarge();
    if (raw.destroyed) throw abandoned();

    const [reading, answering] = [new AbortController(), new AbortController()];
    for (const each of [reading, answering]) reply.raw.once('close', () => each.abort(abandoned()));
    unanswered.set(request, answering);
    const held = new Set<Semaphore>();
    const take = async (places: Semaphore) => {
      if (!held.has(places)) await places.take((places === imports ? answering : reading).signal);
      held.add(places);
    };
    try {
      if (!(declared <= SMALL_BYTES)) await take(declared > MAX_BODY_BYTES ? imports : bodies);
      const body = readBounded(raw, { maxBytes, tooLarge: bodyTooLarge, whenLarge: () => take(imports) });
      const stalled = watchPace(request, () => [...held].some(({ wanted }) => wanted), reading.signal);
      return await untilAborted(Promise.race([body, stalled]), reading.signal);
    } finally {
      reading.abort();
      // Removing the listener frees what was read so far.
      raw.removeAllListeners('data');
    }
  }

  // Released here and not when the reply is fully sent, which a client that does not read could delay for ever.
  server.addHook('onSend', (request, _, __, done) => {
    unanswered.get(request)?.abort();
    done();
  });

  server.addHook('preParsing', (request, reply, _, done) => {
    // The usual body arrived with its headers, and is in memory already.
    if (request.raw.complete || request.method === 'GET' || request.method === 'HEAD') return done();
    read(request, reply).then(
      (body) => done(null, Readable.from([body], { objectMode: false })),
      (error) => {
        // The rest of the body may never end.
        reply.header('connection', 'close');
        done(Object.assign(error, { statusCode: error.statusCode ?? 400 }));
      },
    );
  });
}
