import type { Command } from 'commander';
import type { App, AppOptions } from '../app.ts';
import { ListSourcesDocument, type ListSourcesQuery } from '../generated/operations.ts';
import { OPERATOR } from '../platform/caller.ts';
import { accessSettings, keysRequired } from '../platform/config/access.ts';
import { type Environment, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { print } from './terminal.ts';
import { optimiseOnlyAfterStart } from './v8.ts';

const WHERE_SETTINGS_GO =
  'Settings, such as PORT, go in the environment or in a .env file in this folder. .env.example lists them all.';

async function listen(app: App): Promise<string> {
  try {
    return await app.listen();
  } catch (error) {
    await app.close();
    const { code, port } = error as NodeJS.ErrnoException & { port?: number };
    if (code === 'EADDRINUSE')
      throw new Problem('MISCONFIGURED', `Port ${port} is in use.`, 'Stop what uses it, or set PORT.');
    if (code) throw new Problem('MISCONFIGURED', `The port could not be opened (${code}).`, 'Check HOST and PORT.');
    throw error;
  }
}

function greeting(address: string, { sources }: ListSourcesQuery): string {
  const width = Math.max(...sources.map(({ name }) => name.length));
  return [
    `Hearthgraph is serving ${address}`,
    `  Dashboard  ${address}/`,
    `  GraphQL    ${address}/graphql`,
    `  REST       ${address}/docs`,
    `  MCP        ${address}/mcp`,
    '',
    'Sources:',
    ...sources.map(
      ({ name, configured, about, setup }) =>
        `  ${name.padEnd(width)}  ${configured ? `on   ${about}` : `off  ${setup}`}`,
    ),
    ...(sources.every(({ configured }) => configured) ? [] : ['', WHERE_SETTINGS_GO]),
  ].join('\n');
}

/** The key is shown only by the start that made it, since what a server prints is often kept. */
function aboutAccess({ server: { keyring }, platform: { config } }: App): string {
  const { ANONYMOUS_ROLE } = config.of(accessSettings);
  const open = ANONYMOUS_ROLE ? [`Without a key, anyone who reaches it has the role ${ANONYMOUS_ROLE}.`] : [];
  const own = keyring.newKey
    ? `No key is set, so it made an operator's key: ${keyring.newKey}\n\`hearthgraph key\` shows it again.`
    : !keyring.configured && keysRequired(config) && 'It asks for a key, which `hearthgraph key` shows.';
  return [...open, ...(own ? [own] : [])].map((line) => `\n\n${line}`).join('');
}

/** Resolves once it is serving, which it does until a signal asks it to stop. */
export async function serve(
  environment: Environment,
  afterClose?: () => Promise<void>,
  { only }: Pick<AppOptions, 'only'> = {},
): Promise<App> {
  optimiseOnlyAfterStart();
  const { createApp } = await import('../app.ts');
  const app = await createApp({ environment, only });
  // This builds the search subgraph, which is better done before there are requests to hold up.
  const sources = only ? undefined : await app.graph.runAs({ caller: OPERATOR, face: 'cli' })(ListSourcesDocument, {});
  const address = await listen(app);
  let stopping = false;
  // npm passes on the terminal's own Ctrl-C, so a second signal must not cut the draining short.
  const stop = async () => {
    if (stopping) return;
    stopping = true;
    await app.close();
    await afterClose?.();
    process.exit(0);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const serving = sources
    ? greeting(address, sources)
    : `Hearthgraph is serving ${address}${only?.map((name) => `\n  ${address}/subgraphs/${name}`).join('')}`;
  print(serving + aboutAccess(app));
  return app;
}

export const serveCommand = (program: Command) =>
  program
    .command('serve')
    .description('serve the dashboard, GraphQL, REST and MCP on one port')
    .addHelpText('after', `\n${WHERE_SETTINGS_GO}`)
    .showHelpAfterError(WHERE_SETTINGS_GO)
    .option('--only <names>', 'serve only these subgraphs, with commas between, for a gateway to join', splitList)
    .action(async (options: { only?: string[] }) => void (await serve(readEnvironment(), undefined, options)));
