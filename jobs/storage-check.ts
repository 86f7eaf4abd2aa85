import { statSync } from 'node:fs';
import { join } from 'node:path';
import { runJob } from '../src/platform/job.ts';
import { databasesIn } from '../src/platform/storage/files.ts';
import { isSound } from '../src/platform/storage/problems.ts';

await runJob<'storage-check'>(async (folder, ask) => {
  for (const name of databasesIn(folder)) {
    const path = join(folder, `${name}.db`);
    // Opening an emptied file would delete the write-ahead log beside it, which may hold all that is left.
    if (statSync(path).size > 0 && !isSound(path)) await ask('damaged', name);
  }
});
