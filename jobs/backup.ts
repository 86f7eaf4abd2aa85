import { runJob } from '../src/platform/job.ts';
import { toProblem } from '../src/platform/problem.ts';
import { writeArchive } from '../src/upkeep/archive.ts';

await runJob<'backup'>(async ({ folder, file, now }, ask) => {
  await writeArchive(folder, file, now, (name) => ask('damaged', name)).catch((error) => {
    throw new Error(toProblem(error).text, { cause: error });
  });
  return ask('written', file);
});
