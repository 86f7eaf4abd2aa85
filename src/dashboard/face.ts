import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { packagePath } from '../platform/package.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Every asset has its content's hash in its name. */
const ASSET_NAME = /^[\w-]+-[A-Z0-9]{8}\.(?:js|css|svg|woff2)$/;

const compress = promisify(gzip);
const readBuilt = (path: string) => readFile(packagePath('dist/dashboard', path)).catch(() => undefined);

async function send(reply: FastifyReply, name: string, body: Buffer, caching: string) {
  reply.headers({
    'content-type': TYPES[extname(name)],
    'cache-control': caching,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    vary: 'accept-encoding',
  });
  const compresses = !name.endsWith('.woff2') && /\bgzip\b/.test(String(reply.request.headers['accept-encoding']));
  return compresses ? reply.header('content-encoding', 'gzip').send(await compress(body)) : reply.send(body);
}

/** Serves the built client. It holds no data, so it needs no key; browsers keep the assets, so we do not. */
export const dashboardFace = async (server: FastifyInstance) => {
  const options = { config: { public: true }, exposeHeadRoute: true };

  server.get('/', options, async (_, reply) => {
    const page = await readBuilt('index.html');
    if (!page) return reply.status(503).send('The dashboard has not been built. Run `npm run build`.');
    return send(reply, 'index.html', page, 'no-cache');
  });

  server.get<{ Params: { name: string } }>('/assets/:name', options, async ({ params: { name } }, reply) => {
    const asset = ASSET_NAME.test(name) && (await readBuilt(`assets/${name}`));
    return asset ? send(reply, name, asset, 'public, max-age=31536000, immutable') : reply.callNotFound();
  });
};
