import { addsNothing, type KnownState, type ObservationKey } from '../src/changes/known.ts';
import { readFrom } from '../src/changes/worker-reading.ts';
import { runJob } from '../src/platform/job.ts';

const KNOWN = 'select key, name, state, newest_at as newestAt, seen_at as seenAt from known_states where source = ?';

// Most of a snapshot is unchanged. Filtering that out here leaves the main thread only a few rows to compare and write.
await runJob<'snapshot'>(async ({ databasePath, source, now }, ask) => {
  const observed = await ask<ObservationKey[]>('snapshot');
  const rows = readFrom<KnownState & { key: string }>(databasePath, KNOWN, source);
  const known = new Map(Array.from(rows, (row) => [row.key, row]));
  const isNews = observed.map((observation) => !addsNothing(known.get(observation.key), observation, now));
  return ask('commit', isNews);
});
