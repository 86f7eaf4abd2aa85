// `npm run bench` runs every benchmark; `npm run bench -- NAME [ARGUMENTS]` runs one. Each gets a process of its own.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const [chosen, ...rest] = process.argv.slice(2);
if (chosen && !all.includes(chosen)) {
  console.error(`There is no benchmark called ${chosen}. Choose from: ${all.join(', ')}.`);
  process.exit(1);
}

for (const name of chosen ? [chosen] : all) {
  console.log(`\n== ${name}`);
  const file = join(import.meta.dirname, `${name}.bench.ts`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', file, ...rest], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
