import type { Command } from 'commander';
import type { App, AppOptions } from '../app.ts';
import { ListSourcesDocument } from '../generated/operations.ts';
import { OPERATOR } from '../platform/caller.ts';
import { type Environment, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { print } from './terminal.ts';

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

async function greeting(app: App, address: string): Promise<string> {
  const { sources } = await app.graph.runAs({ caller: OPERATOR, face: 'cli' })(ListSourcesDocument, {});
  const width = Math.max(...sources.map(({ name }) => name.length));
  return [
    `Hearthgraph is serving ${address}`,
    `  GraphQL  ${address}/graphql`,
    `  REST     ${address}/search`,
    `  MCP      ${address}/mcp`,
    '',
    'Sources:',
    ...sources.map(
      ({ name, configured, about, setup }) =>
        `  ${name.padEnd(width)}  ${configured ? `on   ${about}` : `off  ${setup}`}`,
    ),
  ].join('\n');
}

/** Serves until a signal asks it to stop. */
export async function serve(
  environment: Environment,
  afterClose?: () => Promise<void>,
  { only }: Pick<AppOptions, 'only'> = {},
): Promise<void> {
  const { createApp } = await import('../app.ts');
  const app = await createApp({ environment, only });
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
  print(
    only
      ? `Hearthgraph is serving ${address}\n${only.map((name) => `  ${address}/subgraphs/${name}`).join('\n')}`
      : await greeting(app, address),
  );
}

export const serveCommand = (program: Command) =>
  program
    .command('serve')
    .description('serve GraphQL, REST and MCP on one port')
    .option('--only <names>', 'serve only these subgraphs, with commas between, for a gateway to join', splitList)
    .action((options: { only?: string[] }) => serve(readEnvironment(), undefined, options));
