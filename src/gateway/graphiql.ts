import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { packagePath } from '../platform/package.ts';

export const wantsGraphiql = ({ method, headers }: FastifyRequest) =>
  method === 'GET' && !!headers.accept?.includes('text/html');

/** The page that the build made, straight from disk. */
export function sendGraphiql({ headers }: FastifyRequest, reply: FastifyReply): FastifyReply {
  const packed = createReadStream(packagePath('dist/graphiql.html.gz'));
  reply.type('text/html').header('vary', 'accept, accept-encoding');
  if (/\bgzip\b/.test(String(headers['accept-encoding']))) return reply.header('content-encoding', 'gzip').send(packed);
  // Fastify learns of a failure from the stream itself.
  return reply.send(pipeline(packed, createGunzip(), () => {}));
}
