import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { MnemolisImportDocument } from '../generated/operations.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Problem } from '../platform/problem.ts';
import { noteCopy } from '../platform/storage/copies.ts';
import { stampOf } from '../platform/storage/stamps.ts';
import { storedNames } from '../upkeep/files.ts';
import { print } from './terminal.ts';

const dataFolder = () =>
  resolve(loadConfig(readEnvironment(), [{ settings: generalSettings }]).of(generalSettings).DATA_DIR);

const databaseName = (given: string) => given.replace(/\.db$/, '');

/** A folder gets a dated file in it. An older archive may be replaced on request, but no other file. */
function archivePath(given: string, replace: boolean): string {
  const there = statSync(given, { throwIfNoEntry: false });
  if (there?.isDirectory() || /[\\/]$/.test(given))
    return archivePath(join(given, `hearthgraph-${stampOf(Date.now())}.tar.gz`), replace);
  if (there && !/\.t?gz$/i.test(given))
    throw new Problem('BAD_INPUT', `${given} exists, and is not an archive.`, 'Name a folder, or a .tar.gz file.');
  if (there && !replace) throw new Problem('BAD_INPUT', `${given} exists.`, 'Name another file, or add --replace.');
  return resolve(given);
}

async function backUp(place = '.', { replace = false }) {
  const file = archivePath(place, replace);
  const { writeArchive } = await import('../upkeep/archive.ts');
  const folder = dataFolder();
  if ((await storedNames(folder).catch(() => [])).length === 0) {
    throw new Problem(
      'BAD_INPUT',
      `There is nothing to back up in ${folder}.`,
      "Set DATA_DIR to the server's data folder.",
    );
  }
  console.error(`Copying, packing and verifying ${folder}…`);
  await writeArchive(folder, file, Date.now(), (name) =>
    console.error(`${name}.db is damaged, and cannot be backed up.`),
  );
  noteCopy(folder, 'backup', file);
  print(`Wrote ${file}`);
}

async function restoreFrom(file: string, { only, withErased }: { only?: string[]; withErased?: boolean }) {
  const { restore } = await import('../upkeep/restore.ts');
  console.error('Checking the archive…');
  const options = { only: only?.map(databaseName), withErased };
  const { manifest, keptIn, leftOut } = await restore(resolve(file), dataFolder(), Date.now(), options);
  noteCopy(dataFolder(), 'backup', file);
  print(`Restored the backup of ${manifest.createdAt}.${keptIn ? ` What it replaced is in ${keptIn}` : ''}`);
  if (leftOut.length > 0) print(`Left out ${leftOut.join(' and ')}. To bring back what was erased, add --with-erased.`);
}

async function beginWithout(names: string[]) {
  const { beginAnew } = await import('../upkeep/begin-anew.ts');
  const kept = await beginAnew(names.map(databaseName), dataFolder(), Date.now());
  print(`The next start begins with an empty ${names.map(databaseName).join(', ')}.`);
  for (const path of kept) print(`Kept until you delete it: ${path}`);
}

async function importFrom(path: string) {
  const { withGraph } = await import('./client.ts');
  const place = resolve(path);
  console.error(`Reading ${place}…`);
  print(
    (await withGraph((run) => run(MnemolisImportDocument, { path: place }), { inProcess: true, only: ['upkeep'] }))
      .mnemolisImport,
  );
}

export function dataCommands(program: Command) {
  program
    .command('backup')
    .description('write a verified backup of DATA_DIR, also while the server runs')
    .argument('[file-or-folder]')
    .option('--replace', 'overwrite an archive of that name')
    .action(backUp);
  program
    .command('restore')
    .description('put a backup in place, keeping what it replaces')
    .argument('<file>')
    .option('--only <databases>', 'restore only these, such as memory,watches', splitList)
    .option('--with-erased', 'also bring back what was purged or cleared since')
    .action(restoreFrom);
  program
    .command('begin-anew')
    .description('do without a database that is lost or damaged, keeping what is left of it')
    .argument('<database...>', 'such as memory')
    .action(beginWithout);
  program
    .command('import')
    .description("take in Mnemolis's log, history, patterns and findings")
    .argument('<backup-or-folder>')
    .action(importFrom);
}
