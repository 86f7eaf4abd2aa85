import type { FastifyError, FastifyInstance } from 'fastify';
import type { Graph } from '../../gateway/graph.ts';
import { splitList } from '../../platform/config/setting.ts';
import type { Log } from '../../platform/log.ts';
import { catalogTools } from './catalog.ts';
import { memoryTools } from './memory.ts';
import { searchTool } from './search.ts';
import { watchTools } from './watches.ts';

/** Only `search` is listed unasked, because every definition costs a model's context. */
const OPTIONAL_SETS = new Map(Object.entries({ watches: watchTools, memory: memoryTools, catalog: catalogTools }));

const rpcError = (code: number, message: string) => ({ jsonrpc: '2.0', id: null, error: { code, message } });

/** MCP over Streamable HTTP. The SDK loads on the first call. */
export const mcpFace = (graph: Graph, log: Log) => async (server: FastifyInstance) => {
  server.setErrorHandler((error: FastifyError, _, reply) =>
    reply.status(error.statusCode ?? 500).send(rpcError(-32700, error.message)),
  );

  for (const path of ['/mcp', '/mcp/']) {
    server.all<{ Querystring: { tools?: string | string[] } }>(
      path,
      { config: { sameOrigin: true } },
      async (request, reply) => {
        if (request.method !== 'POST') {
          return reply
            .status(405)
            .header('allow', 'POST')
            .send(rpcError(-32000, 'This server is stateless: use POST.'));
        }
        const asked = [...new Set(splitList(String(request.query.tools ?? '')))].filter((name) => name !== 'search');
        const unknown = asked.find((name) => !OPTIONAL_SETS.has(name));
        if (unknown) {
          const message = `Unknown tool set: ${unknown}. Sets: ${[...OPTIONAL_SETS.keys()].join(', ')}.`;
          return reply.status(400).send(rpcError(-32602, message));
        }
        const sets = [{ tools: [searchTool] }, ...asked.flatMap((name) => OPTIONAL_SETS.get(name) ?? [])];
        const { serveMcp } = await import('./server.ts');
        reply.hijack();
        await serveMcp(
          sets,
          request.raw,
          reply.raw,
          request.body,
          graph.runAs({ caller: request.caller, face: 'mcp' }),
          log,
        );
      },
    );
  }
};
