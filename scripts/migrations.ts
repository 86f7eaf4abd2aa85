// Gives each feature's and source's tables.ts a migration for whatever changed in it, and records each new migration's checksum.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { CHECKSUMS_FILE, migrationsOf, recordedLines, storedFeatures } from './migration-checksums.ts';

const folders = ['src', 'src/sources'].flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`));
for (const folder of folders.filter((each) => existsSync(`${each}/tables.ts`))) {
  const options = [
    '--dialect=sqlite',
    `--schema=${folder}/tables.ts`,
    `--out=migrations/${basename(folder)}`,
    '--name=tables',
  ];
  const output = execFileSync(process.execPath, ['node_modules/drizzle-kit/bin.cjs', 'generate', ...options], {
    encoding: 'utf8',
  });
  if (!output.includes('No schema changes')) console.log(output);
}

// Only ever appended to, so that an edited or removed migration fails test/upkeep/stored-data.test.ts.
const recorded = new Set(recordedLines().map((line) => line.split(' ')[0]));
for (const { name, line } of storedFeatures().flatMap(migrationsOf))
  if (!recorded.has(name)) appendFileSync(CHECKSUMS_FILE, `${line}\n`);
