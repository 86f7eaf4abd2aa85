import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { readOwnKey } from '../gateway/own-key.ts';
import { OPERATOR } from '../platform/caller.ts';
import { accessSettings } from '../platform/config/access.ts';
import { readEnvironment } from '../platform/config/load.ts';
import { Problem } from '../platform/problem.ts';
import { serve } from './serve.ts';
import { print } from './terminal.ts';

/** Only these carry over, so that the demo never touches a real backend, a real channel or real data. */
const CARRIED_OVER = ['PORT', 'HOST', 'TZ', 'LOCAL_TIMEZONE', 'UNITS', ...Object.keys(accessSettings)];

/** DATA_DIR is not carried over, so advice to set it would lead nowhere. */
function namingOwnFolder(error: unknown): never {
  if (!(error instanceof Problem)) throw error;
  throw new Problem(error.code, error.message, error.fix.replace('DATA_DIR', 'DEMO_DATA_DIR'), { cause: error.cause });
}

export const demoCommand = (program: Command) =>
  program
    .command('demo')
    .description('serve a sample homelab, with no set-up')
    .addHelpText('after', '\nIt keeps its data in DEMO_DATA_DIR, which is demo-data unless set.')
    .action(async () => {
      const [{ startLivedHomelab }, { startSimulation }, { seedDemo }] = await Promise.all([
        import('../demo/homelab.ts'),
        import('../demo/simulation.ts'),
        import('../demo/seed.ts'),
      ]);
      const given = readEnvironment();
      const homelab = await startLivedHomelab(given.LOCAL_TIMEZONE || given.TZ);
      const own = {
        ...Object.fromEntries(CARRIED_OVER.map((name) => [name, given[name]])),
        LOG_LEVEL: given.LOG_LEVEL ?? 'warning',
        DATA_DIR: given.DEMO_DATA_DIR || 'demo-data',
      };
      print('SAMPLE DATA: this is a made-up homelab on loopback. None of it describes your home.\n');
      let stopLife = () => {};
      const isNew = !existsSync(own.DATA_DIR);
      const app = await serve(Object.assign({}, ...Object.values(homelab.settings), own), () => {
        stopLife();
        return homelab.close();
      }).catch(namingOwnFolder);
      stopLife = startSimulation(homelab.backends);
      if (isNew) await seedDemo(app.graph.runAs({ caller: OPERATOR, face: 'cli' }));
      const tries = ['ask "is everything up"', 'changes --follow'];
      // Commands look for the server's own key in DATA_DIR.
      const lines = readOwnKey(own.DATA_DIR)
        ? [...tries, 'key'].map((command) => `DATA_DIR=${JSON.stringify(own.DATA_DIR)} npx hearthgraph ${command}`)
        : tries.map((command) => `npx hearthgraph ${command}`);
      print(['\nTry, in another terminal:', ...lines].join('\n  '));
    });
