// The commands that touch this machine's files.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { mirror } from '../formats/notes/mirror-folder.ts';
import type { Run } from '../gateway/graph.ts';
import type { MemoryMirrorPagesQuery } from '../generated/operations.ts';
import {
  MemoryExportPageDocument,
  MemoryMirrorPagesDocument,
  WorkspaceDisableDocument,
  WorkspaceEnableDocument,
  WorkspaceScopesDocument,
} from '../generated/operations.ts';
import { SECOND } from '../platform/clock.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { refusal } from '../platform/problem.ts';
import { noteCopy } from '../platform/storage/copies.ts';
import { onDisk } from '../platform/storage/on-disk.ts';
import { plural } from '../platform/text/phrasing.ts';
import { within } from '../platform/waiting.ts';
import { withGraph } from './client.ts';
import { print } from './terminal.ts';

export const settings = () => loadConfig(readEnvironment(), [{ settings: generalSettings }]).of(generalSettings);
const memories = (count: number) => plural(count, 'memory', 'memories');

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

async function mirrorPages(run: Run): Promise<Map<string, string>> {
  const pages = new Map<string, string>();
  for (let after: string | null = ''; after !== null; ) {
    const { memoryMirror }: MemoryMirrorPagesQuery = await run(MemoryMirrorPagesDocument, { after });
    for (const { path, text } of memoryMirror.files) pages.set(path, text);
    after = memoryMirror.endCursor;
  }
  return pages;
}

export async function mirrorTo(folder: string) {
  const pages = await withGraph(mirrorPages);
  const { written, removed, leftAlone } = onDisk(folder, () => mirror(pages, folder));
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

const withWorkspace = <T>(work: (run: Run) => Promise<T>) => withGraph(work, { inProcess: true, only: ['memory'] });

export async function listScopes() {
  const { workspaceScopes } = await withWorkspace((run) => run(WorkspaceScopesDocument, {}));
  print(workspaceScopes.join('\n') || 'No scope is enabled.');
}

export async function enableScope(scope: string, { namespace }: { namespace?: string }) {
  await withWorkspace((run) => run(WorkspaceEnableDocument, { scope, namespace }));
  print(`Agents can now keep files in ${scope}.`);
}

export async function disableScope(scope: string) {
  await withWorkspace((run) => run(WorkspaceDisableDocument, { scope }));
  print(`The scope ${scope} is closed. Its files are kept.`);
}
