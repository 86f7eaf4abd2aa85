import type { Command } from 'commander';
import { AskInFullDocument } from '../generated/operations.ts';
import { splitList } from '../platform/config/setting.ts';
import { forTerminal, styled } from './style.ts';
import { print } from './terminal.ts';

const WIDEST = 110;

export const askCommand = (program: Command) =>
  program
    .command('ask')
    .description('answer a question; exits with 1 if no source could')
    .argument('<question...>')
    .option('-s, --source <name>', 'ask this source, or several with commas between', 'auto')
    .option('--brief', 'print the answer alone, as it would be read aloud')
    .option('--json', 'print the answer as JSON, with its sections')
    .action(async (words: string[], options: { source: string; brief?: boolean; json?: boolean }) => {
      const { withGraph } = await import('./client.ts');
      const fusionSources = options.source.includes(',') ? splitList(options.source) : undefined;
      const variables = { query: words.join(' '), source: fusionSources ? 'fusion' : options.source, fusionSources };
      const { search } = await withGraph((run) => run(AskInFullDocument, variables));
      if (!search.success) process.exitCode = 1;
      if (options.json) return print(JSON.stringify(search, null, 2));
      if (options.brief) return print(search.speech);
      if (!process.stdout.isTTY) return print(search.text);
      const sources = [...new Set(search.sections.map(({ source }) => source))].join(', ');
      console.log(forTerminal(search.text, Math.min(process.stdout.columns || WIDEST, WIDEST)));
      if (search.success) console.log(styled('dim', `\nFrom ${sources}${search.cached ? ', cached' : ''}`));
    });
