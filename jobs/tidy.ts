import Sqlite from 'better-sqlite3';
import { findChores } from '../src/memory/maintenance/chores.ts';
import { Store } from '../src/memory/store/store.ts';
import { stoppedAt } from '../src/platform/clock.ts';
import { runJob } from '../src/platform/job.ts';

const CHORES_A_TURN = 500;

await runJob<'tidy'>(async (input, ask) => {
  const db = new Sqlite(input.path, { fileMustExist: true, readonly: true });
  try {
    const chores = findChores(new Store(db, stoppedAt(input.now)), input);
    while (chores.length > 0) await ask('perform', chores.splice(0, CHORES_A_TURN));
    return await ask('finish');
  } finally {
    db.close();
  }
});
