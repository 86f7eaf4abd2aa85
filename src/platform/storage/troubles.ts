import { rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, SECOND } from '../clock.ts';
import { Listeners } from '../listeners.ts';
import { Problem } from '../problem.ts';
import { damagedCopiesIn, EXPENDABLE } from './files.ts';
import { damaged, isCorruption, lost } from './problems.ts';
import { DatabaseRegister } from './register.ts';
import { writePrivate } from './small-files.ts';

const LEAST_FREE_BYTES = 1024 * 1024;
const TRIAL_BYTES = 64 * 1024;
/** On a nearly full disk small writes pass between large ones that fail, so one success does not end the trouble. */
const CALM_MS = 15 * SECOND;

export interface StorageTrouble {
  /** The same for as long as the trouble lasts: `disk`, or a file's name. */
  id: string;
  kind: 'FULL' | 'UNWRITABLE' | 'DAMAGED' | 'LOST';
  problem: Problem;
  since: number;
}

type TroubleReport = Omit<StorageTrouble, 'since'>;

const FULL: TroubleReport = {
  id: 'disk',
  kind: 'FULL',
  problem: new Problem('STORAGE', 'The disk is full, so nothing new is stored.', 'Free some space for DATA_DIR.'),
};
const UNWRITABLE: TroubleReport = {
  id: 'disk',
  kind: 'UNWRITABLE',
  problem: new Problem(
    'STORAGE',
    'DATA_DIR cannot be written, so nothing new is stored.',
    "Check its free space, its files' owner and its disk.",
  ),
};

function diskFinding(error: unknown): TroubleReport | undefined {
  const code = String((error as { code?: unknown } | undefined)?.code);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return FULL;
  return /^(SQLITE_(IOERR|READONLY|CANTOPEN)|EROFS|EIO|EFBIG|EACCES|ENOENT)/.test(code) ? UNWRITABLE : undefined;
}

const setAside = (file: string): TroubleReport => ({
  id: file,
  kind: 'DAMAGED',
  problem: new Problem(
    'STORAGE',
    `A damaged database was set aside as ${file}, and an empty one begun.`,
    'Restore a backup or add again what it held, then delete that file from DATA_DIR.',
  ),
});

/** What is wrong with the data folder. It is held in memory, so it can be told when nothing can be written. */
export class StorageTroubles {
  /** Fires with all present troubles whenever one begins or ends, but never inside the write that failed. */
  readonly changed = new Listeners<[StorageTrouble[]]>();
  private present: StorageTrouble[] = [];
  private readonly damagedNames = new Set<string>();
  private failedWrite?: { finding: TroubleReport; at: number };
  private seen: TroubleReport[] = [];

  constructor(
    private readonly folder: string,
    private readonly clock: Clock,
  ) {}

  list(): StorageTrouble[] {
    return this.present;
  }

  /** Every error of an open database comes here by itself. One that is no fault of storage is ignored. */
  report(error: unknown, name: string): void {
    if (isCorruption(error)) this.setDamaged(name, true);
    const finding = diskFinding(error);
    if (!finding) return;
    this.failedWrite = { finding, at: this.clock.elapsed() };
    this.publish();
  }

  setDamaged(name: string, isDamaged: boolean): void {
    this.damagedNames[isDamaged ? 'add' : 'delete'](name);
    this.publish();
  }

  /** Looks at the folder, without reading any database. A server does so four times a minute. */
  check(): StorageTrouble[] {
    try {
      if (this.failedWrite && this.clock.elapsed() - this.failedWrite.at >= CALM_MS) this.tryWriting();
      const { bavail, blocks, bsize } = statfsSync(this.folder);
      this.seen = [
        ...(blocks > 0 && bavail * bsize < LEAST_FREE_BYTES ? [FULL] : []),
        ...new DatabaseRegister(this.folder)
          .lost()
          .map((name): TroubleReport => ({ id: `${name}.db`, kind: 'LOST', problem: lost([name]) })),
        ...damagedCopiesIn(this.folder)
          .filter((file) => /\d$/.test(file) && !EXPENDABLE.some((name) => file.startsWith(`${name}.`)))
          .map(setAside),
      ];
    } catch (error) {
      this.seen = [diskFinding(error) ?? UNWRITABLE];
    }
    this.publish();
    return this.present;
  }

  private tryWriting(): void {
    const path = join(this.folder, '.trial');
    writePrivate(path, '.'.repeat(TRIAL_BYTES));
    rmSync(path);
    this.failedWrite = undefined;
  }

  private publish(): void {
    const findings: TroubleReport[] = [
      ...(this.failedWrite ? [this.failedWrite.finding] : []),
      ...[...this.damagedNames].map(
        (name): TroubleReport => ({ id: `${name}.db`, kind: 'DAMAGED', problem: damaged(name) }),
      ),
      ...this.seen,
    ];
    const before = new Map(this.present.map((trouble) => [trouble.id, trouble]));
    const present = [...new Map(findings.map((finding) => [finding.id, finding])).values()].map((finding) => ({
      ...finding,
      since: before.get(finding.id)?.since ?? this.clock.now(),
    }));
    this.present = present;
    if (present.length !== before.size || present.some(({ id }) => !before.has(id)))
      queueMicrotask(() => this.changed.emit(present));
  }
}
