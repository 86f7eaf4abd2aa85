import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readLibrary } from '../../src/catalog/indexing/libraries.ts';
import { temporaryFolder } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { lending, startCatalog } from './support.ts';

function folderOf(files) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const outlinesOf = async (path) =>
  Object.fromEntries((await readLibrary(path).parse()).entries.map(({ outline }) => [outline.key, outline]));

describe('hearthgraph catalog', () => {
  it('adds a file and a profile beside a running server, which sees them', async () => {
    const lab = await startCatalog();
    const file = join(folderOf({ 'spec.json': JSON.stringify(lending()) }), 'spec.json');
    const run = (...args) =>
      runCommand(['catalog', ...args], { DATA_DIR: lab.environment.DATA_DIR, PORT: new URL(lab.url).port });
    expect((await run('add', 'lending', file)).stdout).toContain('lending has 8 callables: 8 added');
    expect((await run('search', 'awards')).stdout).toMatch(/^lending:GET \/authors/);
    await run('profile', 'add', 'lending', lab.url);
    const keyed = ['profile', 'add', 'lending', lab.url, '--secret-env', 'LENDING_KEY'];
    expect((await run(...keyed)).stderr).toContain('There is already a profile named lending');
    expect((await run(...keyed, '--replace')).stdout).toContain('GET, HEAD of lending');
    expect((await lab.prepare('GET /me')).request).toBe('GET /me\nauthorization: [redacted]');
    expect((await run('list')).stdout).toContain('lending: 8 callables (Lending 1.2)');
    expect((await run('remove', 'lending')).stdout).toContain('Removed lending');
    expect(await run('add', 'lending', 'gone.yaml')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no file at gone.yaml'),
    });
  }, 60_000);
});

describe('a library', () => {
  it('gives each public TypeScript name once', async () => {
    const found = await outlinesOf(
      folderOf({
        'package.json': '{"name": "kiln", "exports": {".": {"types": "./index.d.ts"}, "./oven": "./oven.js"}}',
        'index.d.ts': `export * from './oven.js'; import { glaze } from './glaze.js'; export { glaze as coat };`,
        'oven.d.ts': `export * from './index.js';
          /** Heats clay. */ export declare function fire(degrees: number, hours?: number): void;
          export declare function fire(): void;
          export declare class Oven { private vent(): void; /** @deprecated */ open(): void }`,
        'glaze.d.ts': 'export declare const glaze: string; export declare const unoffered: string;',
      }),
    );
    expect(Object.keys(found).sort()).toEqual(['kiln.Oven', 'kiln.Oven.open', 'kiln.coat', 'kiln.fire']);
    expect(found['kiln.fire']).toMatchObject({
      summary: 'Heats clay.',
      requiredInputs: ['degrees'],
      signature: 'fire(degrees: number, hours?: number): void',
    });
    expect(found['kiln.Oven.open'].deprecated).toBe(true);
  });

  it('reads a file as Windows saves it', async () => {
    const text = 'export declare class Oven {\n  open(): void;\n}';
    const folder = folderOf({ 'a/kiln.d.ts': text, 'b/kiln.D.TS': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
    const entriesOf = async (path) => (await readLibrary(join(folder, path)).parse()).entries;
    expect(await entriesOf('b/kiln.D.TS')).toEqual(await entriesOf('a/kiln.d.ts'));
  });

  it('gives each public Python name once, without running it', async () => {
    const folder = folderOf({
      'kiln/__init__.py': 'from ._oven import (Oven,\n  fire as bake)\nfrom .glaze import *\nraise SystemExit(1)\n',
      'kiln/_oven.py':
        'def fire(degrees: int, hours: int = 2, *rest, **more):\n    """Heats clay."""\n\nclass Oven:\n    def __init__(self, size): ...\n    async def open(self): ...\n    def _vent(self): ...\n',
      'kiln/glaze.py': '__all__ = ["coat"]\ndef coat(): ...\ndef unlisted(): ...\n',
    });
    const found = await outlinesOf(join(folder, 'kiln'));
    expect(Object.keys(found).sort()).toEqual(['kiln.Oven', 'kiln.Oven.open', 'kiln.bake', 'kiln.coat']);
    expect(found['kiln.bake']).toMatchObject({
      summary: 'Heats clay.',
      requiredInputs: ['degrees'],
      language: 'python',
    });
    expect(found['kiln.Oven'].requiredInputs).toEqual(['size']);
  });
});
