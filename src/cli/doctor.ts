import type { Command } from 'commander';
import { readEnvFile, readEnvironment } from '../platform/config/load.ts';
import { withoutCredentials } from '../platform/network/backend.ts';
import type { Check } from './checkup.ts';
import { styled } from './style.ts';
import { print } from './terminal.ts';

const COLOURS = { ok: 'green', off: 'dim', note: 'yellow', failed: 'red' } as const;

function report(checks: Check[]): void {
  const width = Math.max(...checks.map(({ name }) => name.length));
  for (const { name, status, message, fix } of checks) {
    process.stdout.write(`${styled(COLOURS[status], status.padEnd(6))}  `);
    print(`${name.padEnd(width)}  ${message}`);
    if (fix) print(`${''.padEnd(width + 10)}${fix}`);
  }
  const failed = checks.filter(({ status }) => status === 'failed').map(({ name }) => name);
  print(failed.length > 0 ? `\nTo fix: ${failed.join(', ')}.` : '\nEverything that is set up works.');
}

export const doctorCommand = (program: Command) =>
  program
    .command('doctor')
    .description('try each backend, and name the setting to fix; exits with 1 if there is one')
    .option('--local', "try the settings as they are now, and not the running server's")
    .option('--json', 'print the checks as JSON')
    .action(async (options: { local?: boolean; json?: boolean }) => {
      const [{ withGraph }, { checkBackends, checkSettings }, { declarationsOf }] = await Promise.all([
        import('./client.ts'),
        import('./checkup.ts'),
        import('../app.ts'),
      ]);
      const environment = readEnvironment();
      const checks = await withGraph(
        async (run, server) => {
          const where = server
            ? `of the server at ${withoutCredentials(server.url).replace(/\/k\/.*/, '')}`
            : 'with the settings here';
          if (!options.json) print(`Trying the backends ${where}…\n`);
          if (server?.named) return checkBackends(run, {});
          const settings = checkSettings(declarationsOf(), environment, Object.keys(readEnvFile()));
          return [...(await checkBackends(run, environment)), ...settings];
        },
        { inProcess: options.local },
      );
      if (options.json) print(JSON.stringify(checks, null, 2));
      else report(checks);
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = 1;
    });
