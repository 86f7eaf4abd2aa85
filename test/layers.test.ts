import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importFaults } from '../scripts/layers.ts';
import { packagePath } from '../src/platform/package.ts';
import { temporaryFolder } from './support/lab.ts';

it.each([
  ['platform/clock.ts', "import { a } from '../upkeep/files.ts';"],
  ['platform/text/words.ts', "import type {\n  A,\n} from '../../search/model.ts';"],
  ['cli/memory.ts', "await import('../memory/workspace.ts');"],
  ['cli/data.ts', "export { a } from '../upkeep/index.ts';"],
  ['sources/ha/history/trail.ts', "import '../../uptime/model.ts';"],
  ['sources/contract.ts', "import { a } from './ha/model.ts';"],
  ['search/index.ts', "import { a } from '../../test/support/lab.ts';"],
  ['garden/index.ts', "import { a } from '../platform/clock.ts';"],
  ['registry.ts', "import { a } from './garden/index.ts';"],
])('refuses in %s: %s', (path, text) => {
  expect(importFaults({ [path]: text })).toEqual([expect.stringMatching(`^${path} imports .* does not list for`)]);
});

it('lets a new source use the core and its own folders, and be registered', () => {
  const files = {
    'sources/garden/index.ts': "import '../contract.ts'; import '../../things/thing.ts'; import './search/beds.ts';",
    'registry.ts': "import './sources/garden/index.ts';",
  };
  expect(importFaults(files)).toEqual([]);
});

it('refuses a circle, also one that only a type closes', () => {
  const files = {
    'search/index.ts': "import { a } from './subgraph.ts';",
    'search/subgraph.ts': "import { b } from './model.ts';",
    'search/model.ts': "import type { C } from './index.ts';",
  };
  expect(importFaults(files)).toEqual([
    'These import each other in a circle: search/index.ts → search/subgraph.ts → search/model.ts → search/index.ts.',
  ]);
});

it('fails the lint on a fault in the files, and passes it once that is mended', () => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, 'src/platform'), { recursive: true });
  const command = [packagePath('node_modules/tsx/dist/cli.mjs'), packagePath('scripts/check-imports.ts')];
  function lint(text) {
    writeFileSync(join(cwd, 'src/platform/clock.ts'), text);
    return spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
  }
  expect(lint("import '../upkeep/files.ts';")).toMatchObject({ status: 1, stderr: expect.stringContaining('upkeep') });
  expect(lint("import './problem.ts';").status).toBe(0);
});
