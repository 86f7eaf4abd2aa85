import type { FastifyError, FastifyInstance } from 'fastify';
import type { Graph } from '../../gateway/graph.ts';
import type { Log } from '../../platform/log.ts';

const rpcError = (code: number, message: string) => ({ jsonrpc: '2.0', id: null, error: { code, message } });

/** MCP over Streamable HTTP. The SDK loads on the first call. */
export const mcpFace = (graph: Graph, log: Log) => async (server: FastifyInstance) => {
  server.setErrorHandler((error: FastifyError, _, reply) =>
    reply.status(error.statusCode ?? 500).send(rpcError(-32700, error.message)),
  );

  for (const path of ['/mcp', '/mcp/']) {
    server.all(path, async (request, reply) => {
      if (request.method !== 'POST') {
        return reply.status(405).header('allow', 'POST').send(rpcError(-32000, 'This server is stateless: use POST.'));
      }
      const { serveMcp } = await import('./server.ts');
      reply.hijack();
      await serveMcp(request.raw, reply.raw, request.body, graph.runAs({ caller: request.caller, face: 'mcp' }), log);
    });
  }
};
