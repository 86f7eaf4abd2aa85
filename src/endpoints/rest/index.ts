import type { FastifyError, FastifyInstance } from 'fastify';
import type { Graph } from '../../gateway/graph.ts';
import { bodyTooLarge } from '../../gateway/limits.ts';
import type { Log } from '../../platform/log.ts';
import { type ProblemCode, toProblem } from '../../platform/problem.ts';
import { routes } from './routes.ts';
import { InvalidRequest, parseJson, validate } from './validation.ts';

const METHODS = ['GET', 'POST'] as const;
const STATUS_BY_CODE: Partial<Record<ProblemCode, number>> = { FORBIDDEN: 403, INTERNAL: 500 };

/** Mnemolis's REST API. */
export const restFace = (graph: Graph, log: Log) => async (server: FastifyInstance) => {
  server.removeAllContentTypeParsers();
  // Fastify remembers its choice of parser only for a type that is named.
  server.addContentTypeParser(['application/json', '*'], { parseAs: 'string' }, (request, body, done) => {
    try {
      const isJson = /^application\/(.+\+)?json\b/i.test(request.headers['content-type'] ?? 'application/json');
      done(null, isJson ? parseJson(String(body)) : body);
    } catch (error) {
      done(error as Error);
    }
  });

  server.setErrorHandler((error: FastifyError, _, reply) => {
    if (error instanceof InvalidRequest) return reply.status(422).send({ detail: error.detail });
    if (error.statusCode === 413) return reply.status(413).send({ detail: bodyTooLarge().message });
    if (error.statusCode && error.statusCode < 500)
      return reply.status(error.statusCode).send({ detail: error.message });
    const { code, cause, text } = toProblem(error);
    if (code === 'BAD_INPUT')
      return reply.status(422).send({ detail: [{ type: 'value_error', loc: ['body'], msg: text, input: null }] });
    if (code === 'INTERNAL') log.error({ err: cause }, 'A request failed.');
    return reply.status(STATUS_BY_CODE[code] ?? 502).send({ detail: text });
  });

  server.setNotFoundHandler((request, reply) => {
    const [path = '', query] = request.url.split(/\?(.*)/s);
    const url = path.replace(/(.)\/$/, '$1');
    const allowed = METHODS.filter((method) => server.hasRoute({ method, url }));
    if (allowed.length === 0) return reply.status(404).send({ detail: 'Not Found' });
    // Relative, so that a proxy's sub-path and a key in the path carry over.
    if (url !== path) return reply.redirect(`../${url.split('/').at(-1)}${query ? `?${query}` : ''}`, 307);
    return reply.status(405).header('allow', allowed.join(', ')).send({ detail: 'Method Not Allowed' });
  });

  const page = { config: { public: true } };
  server.get('/openapi.json', page, async () => (await import('./openapi.ts')).openApiOf(routes));
  for (const path of ['/docs', '/redoc']) {
    server.get(path, page, async (_, reply) =>
      reply.type('text/html; charset=utf-8').send((await import('./docs-page.ts')).docsPageOf(routes)),
    );
  }

  for (const route of routes) {
    server.route({
      method: route.method,
      url: route.path,
      config: { public: route.public },
      handler: (request, reply) =>
        route.handle({
          body: validate(route.body, 'body', request.body),
          query: validate(route.query, 'query', request.query),
          run: (document, variables) => graph.runAs({ caller: request.caller, face: 'rest' })(document, variables),
          request,
          reply,
        }),
    });
  }
};
