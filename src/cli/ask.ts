import type { Command } from 'commander';
import { AskDocument } from '../generated/operations.ts';
import { print } from './terminal.ts';

export const askCommand = (program: Command) =>
  program
    .command('ask')
    .description('answer a question; exits with 1 if no source could')
    .argument('<question...>')
    .option('-s, --source <name>', 'ask this source, or several with commas between', 'auto')
    .option('--json', 'print the answer as JSON')
    .action(async (words: string[], options: { source: string; json?: boolean }) => {
      const { withGraph } = await import('./client.ts');
      const fusionSources = options.source.includes(',') ? options.source.split(',') : undefined;
      const variables = { query: words.join(' '), source: fusionSources ? 'fusion' : options.source, fusionSources };
      const { search } = await withGraph((run) => run(AskDocument, variables));
      print(options.json ? JSON.stringify(search, null, 2) : search.text);
      if (!search.success) process.exitCode = 1;
    });
