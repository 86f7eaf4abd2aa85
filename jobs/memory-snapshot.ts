import { type SnapshotInput, takeSnapshot } from '../src/memory/snapshots.ts';
import { runJob } from '../src/platform/job.ts';

await runJob((input: SnapshotInput) => takeSnapshot(input));
