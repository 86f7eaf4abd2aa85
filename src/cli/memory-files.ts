// The commands that touch this machine's files. The server offers none of this.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import type { Run } from '../gateway/graph.ts';
import { MemoryExportPageDocument } from '../generated/operations.ts';
import { mirror } from '../memory/maintenance/mirror.ts';
import { refusal } from '../memory/model.ts';
import { Workspace } from '../memory/workspace.ts';
import { SECOND } from '../platform/clock.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { noteCopy } from '../platform/storage/copies.ts';
import { plural } from '../platform/text/phrasing.ts';
import { within } from '../platform/waiting.ts';
import { withGraph } from './client.ts';
import { print } from './terminal.ts';

export const settings = () => loadConfig(readEnvironment(), [{ settings: generalSettings }]).of(generalSettings);
const memories = (count: number) => plural(count, 'memory', 'memories');

export function onDisk<T>(path: string, work: () => T): T {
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
