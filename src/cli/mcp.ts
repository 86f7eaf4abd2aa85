import { once } from 'node:events';
import type { Command } from 'commander';
import type { Run } from '../gateway/graph.ts';
import { accessSettings, keysRequired } from '../platform/config/access.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { print } from './terminal.ts';

const TOOLS_OPTION = ['--tools <sets>', 'tool sets to add, with commas between: watches, memory, catalog'] as const;

async function serveStdio({ tools }: { tools?: string }): Promise<void> {
  const [{ withGraph }, { toolSets }, { createMcpServer }, { StdioServerTransport }, { createLog }] = await Promise.all(
    [
      import('./client.ts'),
      import('../compat/mcp/sets.ts'),
      import('../compat/mcp/server.ts'),
      import('@modelcontextprotocol/sdk/server/stdio.js'),
      import('../platform/log.ts'),
    ],
  );
  const sets = toolSets(tools);
  await withGraph(async (run) => {
    const running = new Set<Promise<unknown>>();
    const tracked: Run = (document, variables) => {
      const result = run(document, variables);
      const settled: Promise<unknown> = result.catch(() => {}).then(() => running.delete(settled));
      running.add(settled);
      return result;
    };
    await createMcpServer(sets, tracked, createLog('error')).connect(new StdioServerTransport());
    await once(process.stdin, 'end');
    // A client may close its end as soon as it has asked.
    do await Promise.all([...running]).then(() => new Promise(setImmediate));
    while (running.size > 0);
  });
}

async function printSettings(client: string, options: { url?: string; tools?: string }): Promise<void> {
  const [{ serverOf }, { shownAddress }, { clientSetups, KEY_PLACEHOLDER }, { toolSets }] = await Promise.all([
    import('./client.ts'),
    import('../clients/index.ts'),
    import('../clients/recipes.ts'),
    import('../compat/mcp/sets.ts'),
  ]);
  toolSets(options.tools);
  const environment = readEnvironment();
  const access = loadConfig(environment, [{ settings: accessSettings }]).of(accessSettings);
  const server = serverOf(environment);
  const base = shownAddress(options.url ?? (server.named ? server.url : (access.PUBLIC_URL ?? server.url)));
  const keyed = keysRequired(access) || server.key !== undefined;
  const setups = clientSetups(base, keyed, splitList(options.tools ?? ''));
  const chosen = setups.filter(({ id }) => id === client || id.startsWith(`${client}-`));
  if (chosen.length === 0)
    throw new Problem(
      'BAD_INPUT',
      `There is no client named "${client}".`,
      `Choose from ${setups.map(({ id }) => id).join(', ')}.`,
    );
  // Only the snippets go to standard output, so that they can be piped into a file.
  for (const { name, instructions, snippet } of chosen) {
    console.error(`\n${name}. ${instructions}${keyed ? ` Put a key in place of ${KEY_PLACEHOLDER}.` : ''}\n`);
    print(snippet);
  }
}

export function mcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('speak MCP on standard input and output, for clients that start a command')
    .option(...TOOLS_OPTION)
    .action(serveStdio);
  program
    .command('mcp-config')
    .description("print a client's settings, ready to paste")
    .argument(
      '[client]',
      'claude-desktop, claude-code, mcp, open-webui, home-assistant, homepage or glance',
      'claude-desktop',
    )
    .option('--url <address>', 'the address at which the client reaches this server')
    .option(...TOOLS_OPTION)
    .action(printSettings);
}
