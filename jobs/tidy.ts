import Sqlite from 'better-sqlite3';
import { findChores, type TidyInput } from '../src/memory/chores.ts';
import { scrub } from '../src/memory/erasing.ts';
import { Store } from '../src/memory/store.ts';
import { runJob } from '../src/platform/job.ts';

const CHORES_A_TURN = 100;

await runJob(async (input: TidyInput, ask) => {
  const db = new Sqlite(input.path, { fileMustExist: true });
  try {
    const chores = findChores(new Store(db, { now: () => input.now }), input);
    let erased = false;
    while (chores.length > 0) erased = (await ask<boolean>('perform', chores.splice(0, CHORES_A_TURN))) || erased;
    const run = await ask('finish');
    if (erased) scrub(db);
    return run;
  } finally {
    db.close();
  }
});
