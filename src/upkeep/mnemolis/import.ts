import { existsSync } from 'node:fs';
import { copyFile, readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type * as z from 'zod';
import type { FindingStore } from '../../adversarial/store.ts';
import type { PastChange } from '../../changes/model.ts';
import type { ChangesService } from '../../changes/service.ts';
import { thingOf } from '../../patterns/model.ts';
import type { PatternStore } from '../../patterns/store.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import { MNEMOLIS_DATABASES } from '../../platform/storage/files.ts';
import { plural } from '../../platform/text/phrasing.ts';
import type { QueryLog } from '../../search/query-log.ts';
import { inScratch, unpack } from '../archive.ts';
import { MNEMOLIS_CACHES } from '../files.ts';
import type { ImportMarks } from '../import-marks.ts';
import { changeOf, SnapshotReader } from './history.ts';
import { eventRow, findingRow, patternRow, queryRow, snapshotRow } from './rows.ts';

/** How many rows are read in one turn of the event loop. A snapshot holds a whole house. */
const batchRowsOf = (table: string) => (table === 'snapshots' ? 2 : 50);

export interface ImportTargets {
  queryLog: QueryLog;
  changes: Pick<ChangesService, 'importHistory' | 'retentionMs' | 'clock'>;
  patterns: PatternStore;
  findings: FindingStore;
  marks: ImportMarks;
}

export interface ImportReport {
  added: { questions: number; changes: number; patterns: number; findings: number };
  leftOut: string[];
}

class Import {
  readonly report: ImportReport = { added: { questions: 0, changes: 0, patterns: 0, findings: 0 }, leftOut: [] };

  constructor(
    private readonly folder: string,
    private readonly targets: ImportTargets,
    private readonly signal?: AbortSignal,
  ) {}

  async run(): Promise<void> {
    const { added } = this.report;
    const { patterns, findings } = this.targets;
    await this.questions();
    await this.history();
    await this.each('temporal_patterns.db', 'temporal_patterns', patternRow, (rows) => {
      added.patterns += patterns.add(rows);
    });
    await this.each('adversarial_testing.db', 'adversarial_combinations', findingRow, (rows) => {
      findings.add(rows.filter(({ firstReason }) => firstReason === null));
      added.findings += findings.add(rows);
    });
  }

  /** Log rows have no ids, so progress is recorded for each log, which is identified by its first row. */
  private async questions(): Promise<void> {
    const { queryLog, marks } = this.targets;
    let [mark, seen] = ['', 0];
    await this.each('query_log.db', 'query_log', queryRow, (rows) => {
      mark ||= `query-log:${rows[0]?.at}`;
      const fresh = rows.slice(Math.max(0, Number(marks.get(mark) ?? 0) - seen));
      seen += rows.length;
      if (fresh.length === 0) return;
      for (const row of fresh) queryLog.record(row);
      queryLog.flush();
      marks.set(mark, String(seen));
      this.report.added.questions += fresh.length;
    });
    const excess = this.report.added.questions - queryLog.maxRows;
    if (excess <= 0) return;
    this.report.added.questions -= excess;
    this.report.leftOut.push(`the oldest ${plural(excess, 'logged question')}, beyond QUERY_LOG_MAX_ROWS`);
  }

  /** Snapshots are the better record, but go back only a week. Events fill in what came before them. */
  private async history(): Promise<void> {
    const reader = new SnapshotReader();
    const firstSnapshotAt = new Map<string, number>();
    const { importHistory, retentionMs, clock } = this.targets.changes;
    let expired = 0;
    const add = (changes: PastChange[]) => {
      const isKept = ({ at }: PastChange) => at >= clock.now() - retentionMs;
      const old = importHistory(changes.filter((change) => !isKept(change)));
      expired += old;
      this.report.added.changes += old + importHistory(changes.filter(isKept));
    };
    let unread = 0;
    await this.each('snapshots.db', 'snapshots', snapshotRow, (rows) => {
      for (const { source, content, timestamp } of rows) {
        const changes = reader.read(source, content, timestamp);
        if (!changes) unread++;
        else if (!firstSnapshotAt.has(source)) firstSnapshotAt.set(source, timestamp);
        if (changes?.length) add(changes);
      }
    });
    if (unread > 0)
      this.report.leftOut.push(`${plural(unread, 'snapshot')} of forecasts or error messages, which hold only prose`);
    await this.each('temporal_patterns.db', 'temporal_events', eventRow, (rows) => {
      const earlier = rows.filter(({ source, timestamp }) => timestamp <= (firstSnapshotAt.get(source) ?? timestamp));
      add(
        earlier.map(({ source, event_type, timestamp }) =>
          changeOf(source, event_type, timestamp, reader.names.get(thingOf(event_type))),
        ),
      );
    });
    if (expired > 0)
      this.report.leftOut.push(`once they are pruned, ${plural(expired, 'change')} older than CHANGES_RETENTION_DAYS`);
  }

  /** Hands over a table's readable rows a batch at a time. What cannot be read is reported, and spoils nothing else. */
  private async each<Row>(
    file: string,
    table: string,
    schema: z.ZodType<Row>,
    take: (rows: Row[]) => void,
  ): Promise<void> {
    if (!existsSync(join(this.folder, file))) return;
    const database = new Sqlite(join(this.folder, file));
    const page = (after: number) => {
      try {
        return database
          .prepare<[number], { row: number }>(
            `select rowid as row, * from ${table} where rowid > ? order by rowid limit ${batchRowsOf(table)}`,
          )
          .all(after);
      } catch (error) {
        this.report.leftOut.push(`${after > 0 ? 'the rest of ' : ''}${table} in ${file}: ${(error as Error).message}`);
        return [];
      }
    };
    let malformed = 0;
    try {
      for (let raw = page(0); raw.length > 0; raw = page(raw.at(-1)?.row ?? 0)) {
        const rows = raw.flatMap((row) => schema.safeParse(row).data ?? []) as Row[];
        malformed += raw.length - rows.length;
        if (rows.length > 0) take(rows);
        await nextTurn();
        this.signal?.throwIfAborted();
      }
    } finally {
      database.close();
    }
    if (malformed > 0) this.report.leftOut.push(`${plural(malformed, 'malformed row')} of ${table}`);
  }
}

/** Copies are read, because opening a database can write beside it. */
async function copyFrom(source: string, into: string): Promise<string[]> {
  const isFolder = await stat(source).then(
    (entry) => entry.isDirectory(),
    () => false,
  );
  if (!isFolder) unpack(source, into);
  // An archive that was made by hand may hold its files inside a folder.
  const paths = isFolder
    ? (await readdir(source)).map((name) => join(source, name))
    : (await readdir(into, { recursive: true })).map((name) => join(into, name));
  const isWanted = (path: string) => MNEMOLIS_DATABASES.includes(basename(path).replace(/-wal$/, ''));
  for (const path of paths.filter(isWanted))
    if (path !== join(into, basename(path))) await copyFile(path, join(into, basename(path)));
  return paths.map((path) => basename(path));
}

/** Takes in a Mnemolis backup or data folder. Repeating it adds nothing. */
export function importMnemolis(
  source: string,
  dataFolder: string,
  targets: ImportTargets,
  signal?: AbortSignal,
): Promise<ImportReport> {
  return inScratch(dataFolder, async (copies) => {
    const names = await copyFrom(source, copies);
    if (!names.some((name) => MNEMOLIS_DATABASES.includes(name) || MNEMOLIS_CACHES.includes(name))) {
      throw new Problem(
        'BAD_INPUT',
        `${source} holds none of Mnemolis's files.`,
        'Name its data folder or a backup. For a Hearthgraph backup, use `hearthgraph restore`.',
      );
    }
    const work = new Import(copies, targets, signal);
    await work.run();
    for (const name of MNEMOLIS_CACHES)
      if (names.includes(name)) work.report.leftOut.push(`${name}, a cache that fills again by itself`);
    return work.report;
  }).catch((error) => {
    throw toProblem(error);
  });
}

export function reportInWords({ added, leftOut }: ImportReport): string {
  const counts = [
    plural(added.questions, 'logged question'),
    plural(added.changes, 'change'),
    plural(added.patterns, 'pattern'),
    plural(added.findings, 'finding'),
  ];
  return [`Imported from Mnemolis: ${counts.join(', ')}.`, ...leftOut.map((what) => `Left out: ${what}.`)].join('\n');
}
