import { createHash, randomUUID } from 'node:crypto';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { Graph } from '../../gateway/graph.ts';
import { bodyTooLarge } from '../../gateway/limits.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import { version } from '../../platform/package.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import { MODELS, readChat, replyTo } from './conversation.ts';

const DETAILS = { format: '', family: 'hearthgraph', families: [], parameter_size: '', quantization_level: '' };

const pullSchema = z.object({ model: z.string(), name: z.string() }).partial().catch({});

/** Ollama's and OpenAI's chat protocols, answered by search, so that a client can pick Hearthgraph as its model. */
export const chatFace =
  (graph: Graph, { clock, log }: Platform) =>
  async (server: FastifyInstance) => {
    const startedAt = clock.now();

    // Ollama reads JSON whatever the content type, and its own examples rely on that.
    server.removeAllContentTypeParsers();
    server.addContentTypeParser('*', { parseAs: 'string' }, async (_: FastifyRequest, body: string) => {
      try {
        return JSON.parse(body);
      } catch {
        throw new Problem('BAD_INPUT', 'The body is not JSON.', 'Send a JSON object.');
      }
    });

    server.setErrorHandler((error: FastifyError, request, reply) => {
      const problem = toProblem(error);
      const status = error.statusCode ?? (problem.code === 'BAD_INPUT' ? 422 : 500);
      if (status >= 500) log.error({ err: problem.cause }, 'A chat request failed.');
      const message = error.statusCode ? (status === 413 ? bodyTooLarge() : error).message : problem.text;
      const type = status >= 500 ? 'server_error' : 'invalid_request_error';
      return reply.status(status).send({ error: request.url.startsWith('/v1/') ? { message, type } : message });
    });

    async function answer(request: FastifyRequest) {
      const chat = readChat(request.body);
      const content = await replyTo(chat, graph.runAs({ caller: request.caller, face: 'chat' }));
      return { model: chat.model, stream: chat.stream, message: { role: 'assistant', content } };
    }

    server.get('/api/version', async () => ({ version }));
    server.get('/api/ps', async () => ({ models: [] }));
    server.post('/api/show', async () => ({ details: DETAILS, model_info: {}, capabilities: ['completion'] }));
    server.get('/api/tags', async () => ({
      models: MODELS.map((name) => ({
        name: `${name}:latest`,
        model: `${name}:latest`,
        modified_at: new Date(startedAt).toISOString(),
        size: 0,
        digest: createHash('sha256').update(`${name} ${version}`).digest('hex'),
        details: DETAILS,
      })),
    }));

    // Home Assistant pulls any model whose name is not exactly as listed, such as one typed without `:latest`.
    server.post('/api/pull', async (request, reply) => {
      const { model, name } = pullSchema.parse(request.body);
      if (MODELS.some((ours) => ours === (model ?? name)?.replace(/:latest$/, ''))) return { status: 'success' };
      return reply.status(404).send({ error: `There is no such model. Choose ${MODELS.join(' or ')}.` });
    });

    server.post('/api/chat', async (request, reply) => {
      const { model, stream, message } = await answer(request);
      const head = { model, created_at: new Date(clock.now()).toISOString() };
      const end = { done: true, done_reason: 'stop' };
      if (stream === false) return { ...head, message, ...end };
      const chunks = [
        { ...head, message, done: false },
        { ...head, message: { ...message, content: '' }, ...end },
      ];
      return reply
        .type('application/x-ndjson')
        .send(Buffer.from(chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join('')));
    });

    server.get('/v1/models', async () => ({
      object: 'list',
      data: MODELS.map((id) => ({
        id,
        object: 'model',
        created: Math.floor(startedAt / SECOND),
        owned_by: 'hearthgraph',
      })),
    }));

    server.post('/v1/chat/completions', async (request, reply) => {
      const { model, stream, message } = await answer(request);
      const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(clock.now() / SECOND), model };
      if (!stream) {
        const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
        return { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason: 'stop' }], usage };
      }
      const chunk = (delta: object, finish_reason: string | null) =>
        JSON.stringify({ ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });
      const events = [chunk(message, null), chunk({}, 'stop'), '[DONE]'];
      return reply.type('text/event-stream').send(events.map((data) => `data: ${data}\n\n`).join(''));
    });
  };
