// Trains the router on the built-in sources' examples, in the order that a server lists them, and saves it in dist/.
import { existsSync } from 'node:fs';
import { registry } from '../src/registry.ts';
import { saveTraining } from '../src/search/planning/training.ts';

const files = registry
  .flatMap(({ name }) => [`../src/sources/${name}/examples.ts`, `../src/${name}/examples.ts`])
  .map((path) => new URL(path, import.meta.url))
  .filter((file) => existsSync(file));

await saveTraining(await Promise.all(files.map(async (file) => (await import(file.href)).examples)));
