import Sqlite from 'better-sqlite3';
import { index, type Outcome, remove } from '../src/catalog/indexing/writing.ts';
import { runJob } from '../src/platform/job.ts';

await runJob<'catalog'>(async (input, ask) => {
  const database = new Sqlite(input.database, { timeout: 60_000 });
  try {
    database.pragma('synchronous = NORMAL');
    if (input.remove) remove(database, input.remove);
    const outcomes: Outcome[] = [];
    for (const task of input.tasks) outcomes.push(await index(database, task, input.now));
    await ask('indexed');
    return outcomes;
  } finally {
    database.close();
  }
});
