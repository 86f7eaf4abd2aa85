import type { Command } from 'commander';
import { AskInFullDocument } from '../generated/operations.ts';
import { splitList } from '../platform/config/setting.ts';
import { printAnswer, styled } from './style.ts';
import { print } from './terminal.ts';

const NO_SERVER = 'No server was found, so the settings here were used. For one elsewhere, set HEARTHGRAPH_URL.';

async function ask(words: string[], options: { source: string; brief?: boolean; json?: boolean }): Promise<void> {
  const { withGraph } = await import('./client.ts');
  const named = splitList(options.source.toLowerCase());
  const fusionSources = named.length > 1 ? named : undefined;
  const variables = { query: words.join(' '), source: fusionSources ? 'fusion' : named[0], fusionSources };
  const { search, server } = await withGraph(async (run, server) => ({
    ...(await run(AskInFullDocument, variables)),
    server,
  }));
  if (!search.success) process.exitCode = 1;
  if (options.json) return print(JSON.stringify(search, null, 2));
  printAnswer(options.brief ? search.speech : search.text);

  const asked = [...new Set(search.sections.map(({ source }) => source))];
  if (search.success && !options.brief && process.stdout.isTTY)
    console.log(styled('dim', `\nFrom ${asked.join(', ')}${search.cached ? ', cached' : ''}`));
  const leftOut = fusionSources?.filter((name) => !asked.includes(name)) ?? [];
  if (leftOut.length > 0) console.error(`Left out: ${leftOut.join(', ')}. \`hearthgraph doctor\` lists the sources.`);
  if (!server && search.sections.some(({ status }) => status === 'NOT_CONFIGURED')) console.error(NO_SERVER);
}

export const askCommand = (program: Command) =>
  program
    .command('ask')
    .description('answer a question; exits with 1 if no source could')
    .argument('<question...>')
    .option('-s, --source <name>', 'ask this source, or several with commas between', 'auto')
    .option('--brief', 'print the answer alone, as it would be read aloud')
    .option('--json', 'print the answer as JSON, with its sections')
    .action(ask);
