import { spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { startLab, temporaryFolder } from '../support/lab.ts';
import { BIN, runCommand } from '../support/process.ts';
import { freePort } from '../support/reference.ts';

const SAVE = { name: 'memory_save', arguments: { text: 'The stopcock is in the cellar.' } };
const AUTHORS = '{ memoryRecall { nodes { memory { history { by } } } } }';
const BY_AN_AGENT = { memoryRecall: { nodes: [{ memory: { history: [{ by: 'agent' }] } }] } };

async function connect({ args, env }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, ...args], env, cwd: temporaryFolder() }),
  );
  onTestFinished(() => client.close());
  return client;
}

it('bridges MCP to standard input and output, set up as `mcp-config` says', async () => {
  const lab = await startLab({ only: ['uptime'], settings: { READ_API_KEYS: 'hunter2' } });
  const { stdout, stderr } = await runCommand(['mcp-config', '--url', lab.url], { API_KEYS: 'hunter2' });
  expect(stdout).not.toContain('hunter2');
  expect(stderr).toContain('For a client on another computer');
  const client = await connect(JSON.parse(stdout.replace('YOUR_KEY', 'hunter2')).mcpServers.hearthgraph);
  const ask = () => client.callTool({ name: 'search', arguments: { query: 'is everything up' } });
  expect((await client.listTools()).tools).toMatchObject([{ description: expect.stringContaining('uptime') }]);
  expect((await ask()).content[0].text).toContain('Jellyfin');

  await lab.app.close();
  expect(await ask()).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('HEARTHGRAPH_URL') }] });
  await lab.start({ PORT: new URL(lab.url).port });
  expect((await ask()).isError).toBe(false);
});

it('never lets a model act as an operator on the server', async () => {
  const lab = await startLab({ only: [] });
  await (await connect({ args: ['mcp', '--tools', 'memory'], env: { HEARTHGRAPH_URL: lab.url } })).callTool(SAVE);
  expect(await lab.data(AUTHORS)).toEqual(BY_AN_AGENT);
});

it('works as an agent with no server too, and answers what was asked before the input ended', async () => {
  const DATA_DIR = temporaryFolder();
  const { stdout } = spawnSync(process.execPath, [BIN, 'mcp', '--tools', 'memory'], {
    cwd: DATA_DIR,
    env: { DATA_DIR, PORT: String(await freePort()) },
    input: `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: SAVE })}\n`,
  });
  expect(JSON.parse(stdout)).toMatchObject({ id: 1, result: { isError: false } });
  expect(await (await startLab({ only: [], settings: { DATA_DIR } })).data(AUTHORS)).toEqual(BY_AN_AGENT);
});
