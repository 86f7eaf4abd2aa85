import { copyFileSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { DAY, MINUTE } from '../platform/clock.ts';
import { localTime } from '../platform/text/phrasing.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import { refusal } from './model.ts';
import { copyStore, listSnapshots, type Snapshot, snapshotPath, withDatabase } from './snapshots.ts';
import type { Store } from './store.ts';
import { replaceWith } from './transfer.ts';

/** Schedules the daily snapshot, and restores from one. */
export function keepSnapshots(scheduler: Scheduler, store: Store, zone: string) {
  const path = store.db.name;
  const today = () => localTime(store.clock.now(), zone).toFormat('yyyy-MM-dd');
  const { run: take } = scheduler.add<Snapshot>({
    name: 'memory_snapshot',
    worker: 'memory-snapshot',
    everyMs: DAY,
    timeoutMs: 10 * MINUTE,
    input: () => ({ path, name: today() }),
  });

  function restore(name: string): number {
    const names = listSnapshots(path).map((snapshot) => snapshot.name);
    if (!names.includes(name))
      throw refusal(
        'There is no such snapshot.',
        names.length > 0 ? `Choose from ${names.join(', ')}.` : 'None has been taken yet.',
      );
    // Set aside, because the snapshot of how things are may take its very name.
    const aside = `${snapshotPath({ path, name })}.restoring`;
    copyFileSync(snapshotPath({ path, name }), aside);
    try {
      copyStore({ path, name: `${today()}-before-restore` });
      const count = withDatabase(aside, (snapshot) => replaceWith(store, snapshot));
      store.replaced.emit();
      return count;
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error;
      throw refusal(`The snapshot could not be restored (${error.message}), and nothing was changed.`, 'Try another.');
    } finally {
      rmSync(aside);
    }
  }

  return { take, restore };
}
