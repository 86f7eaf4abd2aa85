import Sqlite from 'better-sqlite3';
import { addsNothing, type KnownState, type SnapshotInput } from '../src/changes/known.ts';
import { runJob } from '../src/platform/job.ts';
import type { Observation } from '../src/sources/observation.ts';

function knownStates({ databasePath, source }: SnapshotInput): Map<string, KnownState> {
  const database = new Sqlite(databasePath, { readonly: true });
  try {
    const rows = database
      .prepare<[string], KnownState & { key: string }>(
        'select key, name, state, newest_at as newestAt, seen_at as seenAt from known_states where source = ?',
      )
      .all(source);
    return new Map(rows.map((row) => [row.key, row]));
  } finally {
    database.close();
  }
}

// Most of a snapshot is as it was. Sifting that out here leaves the main thread a handful of rows to compare and write.
await runJob<SnapshotInput>(async (input, ask) => {
  const observations = await ask<Observation[]>('snapshot');
  const known = knownStates(input);
  return ask(
    'commit',
    observations.filter((observation) => !addsNothing(known.get(observation.key), observation, input.now)),
  );
});
