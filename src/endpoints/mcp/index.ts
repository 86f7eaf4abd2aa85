import type { FastifyError, FastifyInstance } from 'fastify';
import type { Graph } from '../../gateway/graph.ts';
import { bodyTooLarge, MAX_SEARCHES } from '../../gateway/limits.ts';
import type { Caller } from '../../platform/caller.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import { searchSettings } from '../../search/settings.ts';
import { toolSets } from './sets.ts';

/** Home Assistant allows a call 10 seconds in some releases, connecting included, and then drops the whole answer. */
const HOME_ASSISTANT_DEADLINE_MS = 8 * SECOND;

const rpcError = (code: number, message: string) => ({ jsonrpc: '2.0', id: null, error: { code, message } });

/** A model never acts as an operator, whoever's key it holds. */
const asModel = (caller: Caller): Caller => (caller.role === 'operator' ? { ...caller, role: 'agent' } : caller);

/** MCP over Streamable HTTP. The SDK loads on the first call. */
export const mcpFace =
  (graph: Graph, { config, log }: Platform) =>
  async (server: FastifyInstance) => {
    const isTooSlow = config.of(searchSettings).FUSION_TIMEOUT_SECONDS * SECOND > HOME_ASSISTANT_DEADLINE_MS;
    server.setErrorHandler((error: FastifyError, _, reply) => {
      if (error instanceof Problem) return reply.status(400).send(rpcError(-32602, error.text));
      if (error.statusCode === 413) return reply.status(413).send(rpcError(-32600, bodyTooLarge().message));
      if (error.statusCode && error.statusCode < 500)
        return reply.status(error.statusCode).send(rpcError(-32700, error.message));
      log.error({ err: error }, 'An MCP request failed.');
      return reply.status(500).send(rpcError(-32603, toProblem(error).text));
    });

    for (const path of ['/mcp', '/mcp/']) {
      server.all<{ Querystring: { tools?: string | string[] } }>(
        path,
        { config: { sameOrigin: true } },
        async (request, reply) => {
          if (request.method !== 'POST')
            return reply
              .status(405)
              .header('allow', 'POST')
              .send(rpcError(-32000, 'This server is stateless: use POST.'));
          if (Array.isArray(request.body) && request.body.length > MAX_SEARCHES)
            throw new Problem('BAD_INPUT', 'The batch is too long.', `Keep it to ${MAX_SEARCHES} messages.`);
          const hurries = isTooSlow && request.headers['user-agent']?.startsWith('HomeAssistant/');
          const sets = toolSets(String(request.query.tools ?? ''), hurries ? HOME_ASSISTANT_DEADLINE_MS : undefined);
          const { createMcpServer, serveMcp } = await import('./server.ts');
          const context = { caller: asModel(request.caller), face: 'mcp' };
          const mcp = createMcpServer(sets, graph.runAs(context), graph.queryAs(context), log);
          await serveMcp(mcp, request.raw, reply.hijack().raw, request.body);
        },
      );
    }
  };
