import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SECOND } from '../../platform/clock.ts';
import { copiesOf } from '../../platform/storage/copies.ts';
import { damagedCopiesIn } from '../../platform/storage/files.ts';
import { timeOfStamp } from '../../platform/storage/stamps.ts';
import { strayBackups } from '../../platform/storage/stray-backups.ts';
import type { MemoryService } from '../service.ts';
import type { Viewer } from '../store/viewer.ts';
import { requireOperator } from '../writing/updating.ts';
import { erase, quoting } from './erasing.ts';

export interface Purged {
  erased: string[];
  stillHeldBy: string[];
}

/** The copies that were made since a time, and that a purge leaves as they are. */
function copiesSince(folder: string, since: number): string[] {
  const backupFolder = join(folder, 'backups');
  const own = [
    ...(existsSync(backupFolder) ? readdirSync(backupFolder) : [])
      .filter((file) => file.endsWith('.tar.gz'))
      .map((file) => join('backups', file)),
    ...readdirSync(folder).filter((entry) => entry.startsWith('replaced-')),
  ].filter((name) => timeOfStamp(name) + SECOND > since || statSync(join(folder, name)).mtimeMs >= since);
  const outside = [...copiesOf(folder), ...strayBackups(folder)].filter(
    ({ kind, at }) => kind !== 'mirror' && at >= since,
  );
  return [
    ...[...own, ...damagedCopiesIn(folder, 'search.')].map((name) => join(folder, name)),
    ...outside.map(({ path }) => path),
  ];
}

export async function purge(
  { store, records, storeFile }: MemoryService,
  viewer: Viewer,
  ids: string[],
): Promise<Purged> {
  requireOperator(viewer);
  const known = ids.map((id) => store.find(viewer, id) ?? store.require(viewer, id));
  // Done first, because the text is needed to find the questions that quote it. An interrupted purge can then be
  // repeated.
  await records().forget(quoting(store, known));
  const erased = (await store.inSlices(known, ({ id }) => erase(store, id, viewer.author))).flat();
  const since = known.reduce((earliest, { recordedAt }) => Math.min(earliest, recordedAt), Number.POSITIVE_INFINITY);
  return {
    erased,
    stillHeldBy: [...new Set([...(await storeFile.scrub()), ...copiesSince(dirname(store.db.name), since)])],
  };
}
