import type { Command } from 'commander';
import { accessSettings, keysAreSet, keysRequired } from '../platform/config/access.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { print } from './terminal.ts';

const TOOLS_OPTION = [
  '--tools <sets>',
  'tool sets to add, with commas between: watches, memory, catalog, graph',
] as const;

async function printSettings(client: string, options: { url?: string; tools?: string }): Promise<void> {
  const [{ serverOf }, { setupsFor, shownAddress }, { KEY_PLACEHOLDER }, { toolSets }] = await Promise.all([
    import('./client.ts'),
    import('../clients/index.ts'),
    import('../clients/recipes.ts'),
    import('../endpoints/mcp/sets.ts'),
  ]);
  toolSets(options.tools);
  const environment = readEnvironment();
  const config = loadConfig(environment, [{ settings: generalSettings }, { settings: accessSettings }]);
  const access = config.of(accessSettings);
  const server = serverOf(environment);
  const base = shownAddress(options.url ?? (server.named ? server.url : (access.PUBLIC_URL ?? server.url)));
  const keyed = keysRequired(config) || (server.key !== undefined && !access.ANONYMOUS_ROLE);
  const setups = setupsFor(config, base, splitList(options.tools ?? ''), keyed);
  const chosen = setups.filter(({ id }) => `${id}-`.startsWith(`${client.toLowerCase()}-`));
  if (chosen.length === 0)
    throw new Problem(
      'BAD_INPUT',
      `There is no client named "${client}".`,
      `Choose from ${setups.map(({ id }) => id).join(', ')}.`,
    );
  const whichKey = keysAreSet(access) ? 'a key' : 'the key from `hearthgraph key`';
  // Only the snippets go to standard output, so that they can be piped into a file.
  for (const { name, instructions, snippet } of chosen) {
    const aboutKey = snippet.includes(KEY_PLACEHOLDER) ? ` Put ${whichKey} in place of ${KEY_PLACEHOLDER}.` : '';
    console.error(`\n${name}. ${instructions}${aboutKey}\n`);
    print(snippet);
  }
}

export function mcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('speak MCP on standard input and output, for clients that start a command')
    .option(...TOOLS_OPTION)
    .action(async ({ tools }: { tools?: string }) => (await import('./mcp-bridge.ts')).bridgeMcp(tools));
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
