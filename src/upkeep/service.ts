import type { BackupKind, Backups, StoredFile } from './backups.ts';

export interface UpkeepService {
  backups: Backups;
  backUp(kind: BackupKind): Promise<StoredFile>;
  /** Imports a Mnemolis backup or data folder, and says what came of it. Local files are named only by commands. */
  importFrom(path: string): Promise<string>;
}
