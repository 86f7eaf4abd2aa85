import { build } from 'esbuild';
import { expect, it, vi } from 'vitest';
import { setting } from '../src/platform/config/setting.ts';
import { packagePath } from '../src/platform/package.ts';
import { registry } from '../src/registry.ts';
import { defineSource, isSourceModule } from '../src/sources/define-source.ts';
import { startLab } from './support/lab.ts';

it('reaches no code that talks to a backend through the static imports of a server', async () => {
  const { metafile } = await build({
    entryPoints: ['src/app.ts'],
    absWorkingDir: packagePath('.'),
    outdir: 'unwritten',
    write: false,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
  });
  const importsOf = (file) => metafile.inputs[file]?.imports ?? [];
  const chains = new Map([['src/app.ts', 'src/app.ts']]);
  for (const [file, chain] of chains)
    for (const { path, kind } of importsOf(file))
      if (kind !== 'dynamic-import' && !chains.has(path)) chains.set(path, `${chain} → ${path}`);

  for (const { name } of registry.filter(isSourceModule)) {
    expect(chains.has(`src/sources/${name}/index.ts`), name).toBe(true);
    expect(metafile.inputs, name).toHaveProperty([`src/sources/${name}/connect.ts`]);
  }
  const callsOut = ({ path }) => /network\/(backend|kept-socket)\.ts$/.test(path);
  const isForBackends = (file) =>
    /^(ws|socket\.io-client)$/.test(file) ||
    /^src\/sources\/.+\/(connect|client|answers)\.ts$/.test(file) ||
    (file.startsWith('src/sources/') && importsOf(file).some(callsOut));
  expect([...chains].filter(([file]) => isForBackends(file)).map(([, chain]) => chain)).toEqual([]);
});

it("loads a source's code only once its settings turn it on", async () => {
  const connect = vi.fn(() => ({}));
  const load = vi.fn(async () => ({ connect, answer: () => ({ probe: async () => ({}) }) }));
  const shed = defineSource({
    ...{ name: 'shed', label: 'Shed', about: 'the shed', heading: 'SHED', setup: 'Set SHED_NAME.', private: true },
    examples: ['what is in the shed'],
    entities: [],
    settings: { SHED_NAME: setting.text('Its name.') },
    options: ({ settings: { SHED_NAME: name } }) => name && { name },
    load,
    subgraph() {},
  });
  const lab = await startLab({ only: [], modules: [...registry, { ...shed, subgraph: undefined }] });
  const sources = async () => (await lab.data('{ sources { name configured } }')).sources;
  expect(await sources()).toContainEqual({ name: 'shed', configured: false });
  expect(load).not.toHaveBeenCalled();

  await lab.restart({ SHED_NAME: 'Potting' });
  expect(await sources()).toContainEqual({ name: 'shed', configured: true });
  expect(connect).toHaveBeenCalledExactlyOnceWith({ name: 'Potting' }, expect.anything());
});
