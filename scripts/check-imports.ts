// Fails if a file in src/ imports what its layer may not, or if imports form a circle.
import { readdirSync, readFileSync } from 'node:fs';
import { importFaults } from './layers.ts';

const paths = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.[jt]sx?$/.test(path));
const faults = importFaults(Object.fromEntries(paths.map((path) => [path, readFileSync(`src/${path}`, 'utf8')])));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
