import Sqlite from 'better-sqlite3';
import { type Event, LOOKBACK_MS, mine } from '../src/patterns/miner.ts';
import type { MiningOptions } from '../src/patterns/model.ts';
import { runJob } from '../src/platform/job.ts';

const EVENTS = 'select event as type, at, name from changes where event is not null and at between ? and ?';

await runJob(async ({ journal, ...options }: MiningOptions & { journal: string }, ask) => {
  const database = new Sqlite(journal, { readonly: true });
  try {
    const events = database.prepare<number[], Event>(EVENTS).iterate(options.now - LOOKBACK_MS, options.now);
    return await ask('record', mine(events, options));
  } finally {
    database.close();
  }
});
