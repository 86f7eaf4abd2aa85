// The commands that touch this machine's files. The server offers none of this.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { accepted } from '../compat/memory-text.ts';
import type { Run } from '../gateway/graph.ts';
import {
  MemoryExportPageDocument,
  MemoryImportLinesDocument,
  MemoryKeepTurnsDocument,
} from '../generated/operations.ts';
import { mirror } from '../memory/mirror.ts';
import { refusal } from '../memory/model.ts';
import { type Line, readLines, readTranscript } from '../memory/transcript.ts';
import { readRecord } from '../memory/transfer.ts';
import { Workspace } from '../memory/workspace.ts';
import { SECOND } from '../platform/clock.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { noteCopy } from '../platform/copies.ts';
import { decodeText } from '../platform/text/decoding.ts';
import { plural } from '../platform/text/phrasing.ts';
import { withinBudget } from '../platform/text/search-budget.ts';
import { within } from '../platform/waiting.ts';
import { withGraph } from './client.ts';
import type { Options } from './lazy-action.ts';
import { print } from './terminal.ts';

const LINES_NAMED = 20;
const BATCH = 500;
const BATCH_CHARACTERS = 2_000_000;

const settings = () => loadConfig(readEnvironment(), [{ settings: generalSettings }]).of(generalSettings);
const memories = (count: number) => plural(count, 'memory', 'memories');

const linesInWords = (numbers: number[]) =>
  `${numbers.length > 1 ? 'lines' : 'line'} ${numbers.slice(0, LINES_NAMED).join(', ')}${numbers.length > LINES_NAMED ? ` and ${numbers.length - LINES_NAMED} more` : ''}`;

function onDisk<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw syscall
      ? refusal(`${path} could not be used (${code}).`, 'Check the path, its permissions and the free space.')
      : error;
  }
}

async function exported(run: Run): Promise<string[]> {
  const lines: string[] = [];
  for (let after: string | null = ''; after !== null; ) {
    const page: { lines: string[]; endCursor: string | null } = (await run(MemoryExportPageDocument, { after }))
      .memoryExport;
    lines.push(...page.lines);
    after = page.endCursor;
  }
  return lines;
}

export async function exportAll(file: string | undefined) {
  const lines = await withGraph(exported);
  // JSON leaves these control characters bare, and a terminal would obey them.
  const text = lines
    .map((line) => `${line.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`)
    .join('');
  if (!file) return void process.stdout.write(text);
  onDisk(file, () => {
    if (existsSync(file) && !/^(?:\{"record":|$)/.test(readFileSync(file, 'utf8')))
      throw refusal(`${file} exists, and is not an export.`, 'Name another file.');
    writeFileSync(`${file}.part`, text, { mode: 0o600 });
    renameSync(`${file}.part`, file);
  });
  noteCopy(settings().DATA_DIR, 'export', file);
  print(`Wrote ${memories(lines.filter((line) => line.startsWith('{"record":"memory"')).length)} to ${file}.`);
}

export async function mirrorTo(folder: string) {
  const lines = await withGraph(exported);
  const { written, removed, leftAlone } = onDisk(folder, () => mirror(lines, folder));
  noteCopy(settings().DATA_DIR, 'mirror', folder);
  print(
    [
      `Wrote ${plural(written, 'file')} and removed ${removed}.`,
      ...leftAlone.map((path) => `Left ${path} alone: it was edited here.`),
    ].join('\n'),
  );
}

/** Sends items in batches, and adds up what each batch counts. */
async function sendAll<Item>(items: Item[], send: (batch: Item[]) => Promise<number>): Promise<number> {
  let total = 0;
  for (let from = 0; from < items.length; ) {
    const batch = withinBudget(
      items.slice(from, from + BATCH),
      BATCH_CHARACTERS,
      (item) => JSON.stringify(item).length,
    );
    total += await send(batch);
    from += batch.length;
  }
  return total;
}

async function importExport(run: Run, given: Line[]): Promise<string> {
  const checked = given.map(({ number, value }) => ({
    line: JSON.stringify(value),
    isMemory: readRecord(JSON.stringify(value), number).record === 'memory',
  }));
  const lines = checked.sort((a, b) => Number(b.isMemory) - Number(a.isMemory)).map(({ line }) => line);
  const leftOut: string[] = [];
  const added = await sendAll(lines, async (batch) => {
    const outcome = accepted((await run(MemoryImportLinesDocument, { lines: batch })).memoryImport);
    leftOut.push(...outcome.leftOut);
    return outcome.added;
  });
  const known = checked.filter(({ isMemory }) => isMemory).length - added - leftOut.length;
  return [`Imported ${memories(added)}; ${known} were here already.`, ...leftOut].join('\n');
}

async function importTranscript(run: Run, lines: Line[], file: string, namespace: string | undefined): Promise<string> {
  const { LOCAL_TIMEZONE, TZ } = settings();
  const { turns, leftOut } = readTranscript(lines, parse(file).name, LOCAL_TIMEZONE ?? TZ);
  if (turns.length === 0)
    throw refusal(
      `${file} holds no turn of a conversation.`,
      'Each line needs a role or speaker, and content or text.',
    );
  let erased = 0;
  const added = await sendAll(turns, async (batch) => {
    const episodes = batch.map((turn) => ({ ...turn, namespace, kind: 'EPISODE' as const, origin: 'IMPORT' as const }));
    const { results } = accepted((await run(MemoryKeepTurnsDocument, { memories: episodes })).memorySave);
    erased += results.filter(({ memory }) => memory.state === 'ERASED').length;
    return results.filter(({ created }) => created).length;
  });
  return [
    `Imported ${plural(added, 'turn')}; ${turns.length - added - erased} were here already.`,
    ...(erased > 0 ? [`Left out ${plural(erased, 'turn')} that had been erased here.`] : []),
    ...[...leftOut].map(([what, numbers]) => `Left out, for holding ${what}: ${linesInWords(numbers)}.`),
  ].join('\n');
}

/** The whole file is checked before any of it is sent. After an interruption, the same command picks up the rest. */
export async function importFile(file: string, { namespace, serverOnly }: Options<'namespace', 'serverOnly'>) {
  const { lines, unfinished } = readLines(decodeText(onDisk(file, () => readFileSync(file))));
  const isExport = z.object({ record: z.string() }).safeParse(lines[0]?.value).success;
  if (isExport && unfinished)
    throw refusal(`${file} ends in the middle of a line.`, 'Export it again. Nothing was imported.');
  if (isExport && namespace) throw refusal('An export keeps its own namespaces.', 'Leave --namespace out.');
  const send = (run: Run) => (isExport ? importExport(run, lines) : importTranscript(run, lines, file, namespace));
  print(await withGraph(send, { serverOnly }));
  if (unfinished) print('The last line is unfinished, and was left out.');
}

/** It must never hold up or fail the client, so the import runs on by itself. What one call misses, the next brings. */
export async function hook({ namespace }: { namespace?: string }) {
  try {
    const event = await within(
      2 * SECOND,
      () => new Error('Nothing came on standard input.'),
      () => json(process.stdin),
    );
    const { transcript_path } = z.object({ transcript_path: z.string() }).parse(event);
    const command = [
      process.argv[1] ?? '',
      'memory',
      'import',
      // A hook runs in whatever folder its client works in, where a store must not spring up.
      ...(readEnvironment().DATA_DIR ? [] : ['--server-only']),
      ...(namespace ? ['--namespace', namespace] : []),
      '--',
      transcript_path,
    ];
    spawn(process.execPath, command, { detached: true, stdio: 'ignore' })
      .on('error', () => {})
      .unref();
  } catch {
    process.stdin.destroy();
    console.error('Nothing was saved: the hook needs JSON with a transcript_path on standard input.');
  }
}

const workspace = () => new Workspace(settings().DATA_DIR);

export const listScopes = () => print(workspace().scopes({ within: null }).join('\n') || 'No scope is enabled.');

export function enableScope(scope: string, { namespace }: { namespace?: string }) {
  onDisk('DATA_DIR', () => workspace().enable(scope, namespace));
  print(`Agents can now keep files in ${scope}.`);
}

export function disableScope(scope: string) {
  workspace().disable(scope);
  print(`The scope ${scope} is closed. Its files are kept.`);
}
