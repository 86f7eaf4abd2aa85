import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { HOUR } from '../platform/clock.ts';
import { surplusOf } from '../platform/storage/rotation.ts';
import { stampOf, timeOfStamp } from '../platform/storage/stamps.ts';
import { storedNames, WORKSPACE } from './files.ts';

export type BackupKind = 'daily' | 'manual' | 'download';

export interface StoredFile {
  name: string;
  path: string;
  sizeBytes: number;
  modifiedAt: number;
}

async function describe(path: string): Promise<StoredFile> {
  const [file, log] = await Promise.all([stat(path), stat(`${path}-wal`).catch(() => undefined)]);
  return {
    name: basename(path),
    path,
    sizeBytes: file.size + (log?.size ?? 0),
    modifiedAt: Math.max(file.mtimeMs, log?.mtimeMs ?? 0),
  };
}

/** The archives under DATA_DIR/backups. Each kind is rotated apart, so that downloads never push out the others. */
export class Backups {
  private readonly backupFolder: string;

  constructor(private readonly folder: string) {
    this.backupFolder = join(folder, 'backups');
  }

  pathFor(kind: BackupKind, now: number): string {
    return join(this.backupFolder, `hearthgraph-${kind}-${stampOf(now)}.tar.gz`);
  }

  /** Newest first. */
  async list(kind?: BackupKind): Promise<StoredFile[]> {
    const names = (await this.entries()).filter(
      (name) => name.startsWith(`hearthgraph-${kind ?? ''}`) && name.endsWith('.tar.gz'),
    );
    const files = await Promise.all(names.map((name) => describe(join(this.backupFolder, name))));
    return files.sort((a, b) => b.modifiedAt - a.modifiedAt);
  }

  /** The live files that a backup would hold. */
  async dataFiles(): Promise<StoredFile[]> {
    const names = (await storedNames(this.folder)).filter((name) => name !== WORKSPACE);
    return Promise.all(names.map((name) => describe(join(this.folder, name))));
  }

  /** Called only once a new archive has been verified. Also clears what a killed run left behind. */
  async rotate(kind: BackupKind, newest: string, latest: number, trustedNow: number): Promise<StoredFile> {
    const dated = (await this.list(kind)).map(({ name, path }) => ({ path, at: timeOfStamp(name) }));
    const rule = { latest, spaced: kind === 'daily', trustedNow };
    for (const { path } of surplusOf(dated, rule)) if (path !== newest) await rm(path);
    for (const name of (await this.entries()).filter((each) => each.startsWith('.scratch-'))) {
      const { path, modifiedAt } = await describe(join(this.backupFolder, name));
      if (Date.now() - modifiedAt > HOUR) await rm(path, { recursive: true, force: true });
    }
    return describe(newest);
  }

  private entries(): Promise<string[]> {
    return readdir(this.backupFolder).catch(() => []);
  }
}
