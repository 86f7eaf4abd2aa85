import { type SnapshotInput, takeSnapshot } from '../src/memory/maintenance/snapshots.ts';
import { runJob } from '../src/platform/job.ts';

await runJob(async (input: SnapshotInput, ask) => {
  const snapshot = takeSnapshot(input);
  await ask('taken');
  return snapshot;
});
