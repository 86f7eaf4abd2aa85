import type { Command } from 'commander';
import { readEnvironment } from '../platform/config/load.ts';
import { serve } from './serve.ts';
import { print } from './terminal.ts';

export const demoCommand = (program: Command) =>
  program
    .command('demo')
    .description('serve a sample homelab, with no set-up')
    .action(async () => {
      const { startHomelab } = await import('../demo/homelab.ts');
      const homelab = await startHomelab();
      // Only these carry over, so that the demo never touches a real backend or real data.
      const {
        PORT,
        HOST,
        TZ,
        LOCAL_TIMEZONE,
        UNITS,
        LOG_LEVEL = 'warning',
        API_KEYS,
        DEMO_DATA_DIR,
      } = readEnvironment();
      const own = {
        PORT,
        HOST,
        TZ,
        LOCAL_TIMEZONE,
        UNITS,
        LOG_LEVEL,
        API_KEYS,
        DATA_DIR: DEMO_DATA_DIR || 'demo-data',
      };
      print('SAMPLE DATA: this is a made-up homelab on loopback. None of it describes your home.\n');
      await serve(Object.assign({}, ...Object.values(homelab.settings), own), homelab.close);
      print('\nTry, in another terminal:\n  npx hearthgraph ask "is everything up"');
    });
