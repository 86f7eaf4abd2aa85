import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { hasRole } from '../platform/caller.ts';
import { readBounded } from '../platform/read-bounded.ts';
import { Turns } from '../platform/waiting.ts';
import { bodyTooLarge, MAX_BODY_BYTES, MAX_IMPORT_BYTES } from './limits.ts';

/**
 * Returns the function that reads a request's body into `request.body`, and then answers it. Imports take turns, from
 * their second mebibyte to their answer, since each needs several times its size in memory.
 */
export function bodyReader(server: FastifyInstance) {
  const imports = new Turns();
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(['application/json', '*'], (_, unread, done) => done(null, unread));

  return async <Answer>(
    request: FastifyRequest,
    reply: FastifyReply,
    answer: () => Promise<Answer>,
  ): Promise<Answer> => {
    if (!request.body) return answer();
    const maxBytes = hasRole(request.caller, 'agent') ? MAX_IMPORT_BYTES : MAX_BODY_BYTES;
    let turn: Promise<() => void> | undefined;
    const reading =
      Number(request.headers['content-length']) > maxBytes
        ? Promise.reject(bodyTooLarge())
        : readBounded(request.raw, { maxBytes, tooLarge: bodyTooLarge, whenLarge: () => (turn = imports.take()) });
    try {
      request.body = await reading.catch((error) => {
        // The rest of the body may never end.
        reply.header('connection', 'close');
        throw Object.assign(error, { statusCode: error.statusCode ?? 400 });
      });
      return await answer();
    } finally {
      turn?.then((end) => end());
    }
  };
}
