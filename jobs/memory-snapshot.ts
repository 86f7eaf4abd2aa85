import { takeSnapshot } from '../src/memory/maintenance/snapshots.ts';
import { runJob } from '../src/platform/job.ts';

await runJob<'memory-snapshot'>(async (input, ask) => {
  const snapshot = takeSnapshot(input);
  await ask('taken');
  return snapshot;
});
