import { statSync } from 'node:fs';
import { join } from 'node:path';
import { adversarial } from '../adversarial/index.ts';
import { changes } from '../changes/index.ts';
import { patterns } from '../patterns/index.ts';
import { DAY, MINUTE } from '../platform/clock.ts';
import { setting } from '../platform/config/setting.ts';
import { defineModule } from '../platform/module.ts';
import { toProblem } from '../platform/problem.ts';
import { MNEMOLIS_DATABASES } from '../platform/storage/files.ts';
import { scheduler } from '../scheduler/index.ts';
import type { Job } from '../scheduler/job.ts';
import { search } from '../search/index.ts';
import { type BackupKind, Backups, type StoredFile } from './backups.ts';
import { ImportMarks } from './import-marks.ts';
import type { UpkeepService } from './service.ts';
import { upkeepSubgraph } from './subgraph.ts';

const MANUAL_BACKUPS_KEPT = 3;
const VOLUME_MARK = 'volume';

/** Changes when Mnemolis has written to the folder again, as it does if someone goes back to it for a while. */
const volumeSignature = (folder: string) =>
  MNEMOLIS_DATABASES.flatMap((name) => [name, `${name}-wal`])
    .flatMap((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? [])
    .join();

export const upkeep = defineModule({
  name: 'upkeep',
  settings: {
    BACKUPS_KEPT: setting.integer(
      'How many daily backups to keep in DATA_DIR/backups, besides weekly and monthly ones. 0 makes none.',
      7,
      { min: 0 },
    ),
  },
  start({ settings, storage, clock, log, serving, use, onStop }): UpkeepService {
    const { folder } = storage;
    const { cache, queryLog } = use(search);
    const marks = new ImportMarks(storage.open('upkeep'));
    const targets = {
      queryLog,
      marks,
      changes: use(changes),
      patterns: use(patterns).store,
      findings: use(adversarial).store,
    };
    const backups = new Backups(folder);
    const kept = { daily: settings.BACKUPS_KEPT, manual: MANUAL_BACKUPS_KEPT, download: MANUAL_BACKUPS_KEPT };
    const backupJob = (kind: BackupKind): Job => ({
      name: kind === 'daily' ? 'backup' : `backup:${kind}`,
      worker: 'backup',
      everyMs: DAY,
      timeoutMs: 30 * MINUTE,
      input() {
        cache.flush();
        queryLog.flush();
        return { folder, file: backups.pathFor(kind, clock.now()), now: clock.now() };
      },
      handlers: {
        written: (file: string) => backups.rotate(kind, file, kept[kind], storage.trustedNow()),
        damaged: (name: string) => storage.foundDamaged(name),
      },
    });
    const jobs = use(scheduler);
    jobs.add({ ...backupJob('daily'), enabled: settings.BACKUPS_KEPT > 0 });

    const stopping = new AbortController();
    async function importFrom(path: string): Promise<string> {
      const { importMnemolis, reportInWords } = await import('./mnemolis/import.ts');
      return reportInWords(await importMnemolis(path, folder, targets, stopping.signal));
    }
    async function importVolume(signature: string): Promise<void> {
      log.info(await importFrom(folder));
      marks.set(VOLUME_MARK, signature);
    }
    const signature = serving ? volumeSignature(folder) : '';
    if (signature && signature !== marks.get(VOLUME_MARK)) {
      const importing = importVolume(signature).catch(
        (error) => stopping.signal.aborted || log.error({ err: error }, toProblem(error).text),
      );
      onStop(() => importing);
    }
    onStop(() => stopping.abort());

    return { backups, importFrom, backUp: (kind) => jobs.once<StoredFile>(backupJob(kind)) };
  },
  subgraph: upkeepSubgraph,
});
