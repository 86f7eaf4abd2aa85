import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { createMcpServer } from '../endpoints/mcp/server.ts';
import { toolSets } from '../endpoints/mcp/sets.ts';
import type { ToolSet } from '../endpoints/mcp/tool.ts';
import type { Query, Run } from '../gateway/graph.ts';
import { createLog } from '../platform/log.ts';
import type { Backend } from '../platform/network/backend.ts';
import { badReply } from '../platform/network/backend-problems.ts';
import { toProblem } from '../platform/problem.ts';
import { withGraph } from './client.ts';

const HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };

/** Sends one message, and resolves to the event stream that answers it. */
type Post = (message: JSONRPCMessage) => Promise<string>;

/** Through `/mcp` and not `/graphql`, so that the server knows that a model is asking, whoever's key it holds. */
const toServer =
  (backend: Backend, tools?: string): Post =>
  async (json) => {
    const { status, body } = await backend.send('/mcp', { query: { tools }, json, headers: HEADERS });
    if (status !== 202 && !body.includes('data: {')) throw badReply(backend.options, 'not MCP');
    return body.toString();
  };

function inProcess(sets: ToolSet[], run: Run, query: Query): Post {
  const log = createLog('error');
  return async (message) => {
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createMcpServer(sets, run, query, log).connect(transport);
    const request = new Request('stdio:', { method: 'POST', headers: HEADERS });
    return (await transport.handleRequest(request, { parsedBody: message })).text();
  };
}

async function repliesTo(message: JSONRPCMessage, post: Post): Promise<JSONRPCMessage[]> {
  try {
    const events = (await post(message)).split('\n').filter((line) => line.startsWith('data: {'));
    return events.map((line) => JSON.parse(line.slice('data: '.length)));
  } catch (error) {
    if (!isJSONRPCRequest(message)) return [];
    const [{ id, method }, { text }] = [message, toProblem(error)];
    // A model reads a tool's result, but seldom a protocol error.
    return method === 'tools/call'
      ? [{ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }], isError: true } }]
      : [{ jsonrpc: '2.0', id, error: { code: ErrorCode.InternalError, message: text } }];
  }
}

/** Speaks MCP on standard input and output, until the input ends and all that it asked is answered. */
export async function bridgeMcp(tools?: string): Promise<void> {
  const sets = toolSets(tools);
  await withGraph(
    async (run, server, query) => {
      const post = server ? toServer(server.backend, tools) : inProcess(sets, run, query as Query);
      const stdio = new StdioServerTransport();
      const running = new Set<Promise<unknown>>();
      stdio.onmessage = (message) => {
        const answered: Promise<unknown> = repliesTo(message, post)
          .then((replies) => Promise.all(replies.map((reply) => stdio.send(reply))))
          .finally(() => running.delete(answered));
        running.add(answered);
      };
      await stdio.start();
      await once(process.stdin, 'end');
      await Promise.all(running);
    },
    { caller: { role: 'agent' }, face: 'mcp' },
  );
}
