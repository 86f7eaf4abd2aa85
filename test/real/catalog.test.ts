import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readLibrary } from '../../src/catalog/indexing/libraries.ts';
import { packagePath } from '../../src/platform/package.ts';
import { startCatalog } from '../catalog/support.ts';
import { referencePath } from '../support/reference.ts';

const namesIn = async (path) => (await readLibrary(path).parse()).entries.map(({ outline }) => outline.name);

it.each(['immich', 'jellyfin', 'grocy'])('loses no operation of %s, and can show each', async (name) => {
  const document = readFileSync(referencePath(`backends/${name}/openapi.json`), 'utf8');
  const operations = Object.entries(JSON.parse(document).paths).flatMap(([path, item]) =>
    Object.keys(item).flatMap((key) =>
      /^(get|head|post|put|patch|delete)$/.test(key) ? [`${key.toUpperCase()} ${path}`] : [],
    ),
  );
  const lab = await startCatalog();
  await lab.add(name, { document });
  const { catalogSearch } =
    await lab.data(`{ catalogSearch(query: "", source: "${name}", first: 1000, tokenBudget: 100000) {
    nodes { callable { signature slice template } } } }`);
  expect(catalogSearch.nodes.map(({ callable }) => callable.signature)).toEqual(operations);
});

it.each(['graphql', 'yaml', 'commander'])('finds all that the npm package %s exports when it runs', async (name) => {
  const exported = Object.entries(await import(name)).filter(([each]) => !/^(default|__esModule)$/.test(each));
  const found = new Set((await namesIn(packagePath('node_modules', name))).map((each) => each.split('.')[0]));
  const isFound = (value) => exported.some(([alias, other]) => other === value && found.has(alias));
  expect(exported.filter(([, value]) => !isFound(value))).toEqual([]);
});

it.each(['json', 'asyncio', 'logging'])(
  "finds the functions and classes in the __all__ of Python's %s",
  async (name) => {
    const script = `import inspect, json, ${name} as m
written = lambda each: (inspect.isfunction(each) or inspect.isclass(each)) and each.__module__.split('.')[0] == m.__name__
print(json.dumps([m.__path__[0], [n for n in m.__all__ if written(getattr(m, n))]]))`;
    const [folder, exported] = JSON.parse(execFileSync('python3', ['-c', script], { encoding: 'utf8' }));
    const found = await namesIn(folder);
    expect(exported.filter((each) => !found.includes(each))).toEqual([]);
  },
);
