import type { IncomingMessage, ServerResponse } from 'node:http';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  type Tool as Listed,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Query, Run } from '../../gateway/graph.ts';
import type { Log } from '../../platform/log.ts';
import { version } from '../../platform/package.ts';
import { toProblem } from '../../platform/problem.ts';
import type { Tool, ToolSet } from './tool.ts';

/** The SDK would build Ajv for each server, only to check forms that we never send. */
const jsonSchemaValidator = {
  getValidator(): never {
    throw new Error('This server asks for no input, so it has no validator.');
  },
};
/** Some releases of Home Assistant hang up after five seconds of silence. */
const KEEP_ALIVE_MS = 2000;
const RESULT_SCHEMA = { type: 'object', properties: { result: { type: 'string' } }, required: ['result'] };

async function listed(tool: Tool, run: Run): Promise<Listed[]> {
  const description = await tool.describe(run);
  if (!description) return [];
  const { $schema, ...inputSchema } = z.toJSONSchema(tool.input, { io: 'input' });
  const output = tool.structured && { outputSchema: RESULT_SCHEMA };
  return [
    { name: tool.name, description, inputSchema, annotations: { readOnlyHint: tool.readOnly }, ...output } as Listed,
  ];
}

const failure = (text: string): CallToolResult => ({ content: [{ type: 'text', text }], isError: true });

async function call(
  tools: Tool[],
  name: string,
  given: Record<string, unknown>,
  run: Run,
  query: Query,
  log: Log,
): Promise<CallToolResult> {
  const tool = tools.find((each) => each.name === name);
  if (!tool) return failure(`Unknown tool: ${name}. Tools: ${tools.map((each) => each.name).join(', ')}.`);
  try {
    const input = tool.input.safeParse(tool.repairInput?.(given) ?? given);
    if (!input.success) return failure(`Invalid arguments for ${name}:\n${z.prettifyError(input.error)}`);
    const text = await tool.call(input.data, run, query);
    return {
      content: [{ type: 'text', text }],
      ...(tool.structured && { structuredContent: { result: text } }),
      isError: false,
    };
  } catch (error) {
    const problem = toProblem(error);
    if (problem.code === 'INTERNAL') log.error({ err: problem.cause }, `The tool ${name} failed.`);
    return failure(problem.text);
  }
}

export function createMcpServer(sets: ToolSet[], run: Run, query: Query, log: Log): Server {
  // Clients that were set up for Mnemolis may have stored its name.
  const info = { name: 'mnemolis', title: 'Hearthgraph', version };
  const tools = sets.flatMap((set) => set.tools);
  const prompts = sets.flatMap((set) => set.prompts ?? []);
  const instructions = sets.flatMap((set) => set.instructions ?? []).join('\n') || undefined;
  const capabilities = { tools: { listChanged: false }, prompts: {} };
  const server = new Server(info, { capabilities, instructions, jsonSchemaValidator });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: prompts.map(({ text, ...prompt }) => prompt) }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const text = prompts.find(({ name }) => name === params.name)?.text;
    if (!text) throw new McpError(ErrorCode.InvalidParams, `Unknown prompt: ${params.name}.`);
    return { messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await Promise.all(tools.map((tool) => listed(tool, run)))).flat(),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    call(tools, params.name, params.arguments ?? {}, run, query, log),
  );
  return server;
}

/** Stateless: a server and a transport live for one request. */
export async function serveMcp(server: Server, request: IncomingMessage, response: ServerResponse, body: unknown) {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, keepAliveMs: KEEP_ALIVE_MS });
  response.on('close', () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, body);
}
