// Release 0.1.0 kept no record of the backups that it wrote, and people rename theirs, so they are also looked for.
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { type Copy, copiesOf } from './copies.ts';

/** The first file in every backup. */
export const MANIFEST = 'manifest.json';

function opensWithManifest(path: string): boolean {
  const [head, file] = [Buffer.alloc(1024), openSync(path, 'r')];
  try {
    const packed = head.subarray(0, readSync(file, head));
    return gunzipSync(packed, { finishFlush: constants.Z_SYNC_FLUSH }).indexOf(`${MANIFEST}\0`) === 0;
  } finally {
    closeSync(file);
  }
}

function unlessUnreadable<Item>(list: () => Item[]): Item[] {
  try {
    return list();
  } catch {
    return [];
  }
}

/** The backups in the data folder, beside it, where `hearthgraph backup` writes by default, and beside each known one. */
export function strayBackups(folder: string): Copy[] {
  const known = copiesOf(folder).flatMap(({ kind, path }) => (kind === 'backup' ? dirname(path) : []));
  return [...new Set([resolve(folder), resolve(folder, '..'), ...known])]
    .flatMap((place) => unlessUnreadable(() => readdirSync(place).map((name) => join(place, name))))
    .filter((path) => /\.t?gz$/i.test(path))
    .flatMap((path) =>
      unlessUnreadable((): Copy[] => {
        const stats = statSync(path);
        return stats.isFile() && opensWithManifest(path) ? [{ kind: 'backup', path, at: stats.mtimeMs }] : [];
      }),
    );
}
