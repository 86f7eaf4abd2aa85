// Gives each feature's tables.ts a migration for whatever changed in it.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';

for (const feature of readdirSync('src').filter((folder) => existsSync(`src/${folder}/tables.ts`))) {
  const options = [
    '--dialect=sqlite',
    `--schema=src/${feature}/tables.ts`,
    `--out=migrations/${feature}`,
    '--name=tables',
  ];
  const output = execFileSync(process.execPath, ['node_modules/drizzle-kit/bin.cjs', 'generate', ...options], {
    encoding: 'utf8',
  });
  if (!output.includes('No schema changes')) console.log(output);
}
