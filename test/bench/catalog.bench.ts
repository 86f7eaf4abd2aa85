// Recall on RestBench's TMDB tasks, indexing time, and search among 10,000 callables.
// Arguments, all optional: a description, its tasks, and a Python package's folder.
import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { parse } from 'graphql';
import { OPERATOR } from '../../src/platform/caller.ts';
import { packagePath } from '../../src/platform/package.ts';
import { referencePath } from '../support/reference.ts';
import { benchApp, median, percentile, report, timed } from './measure.ts';

const [
  description = referencePath('catalog/tmdb-openapi.json'),
  taskFile = referencePath('catalog/tmdb-tasks.json'),
  python,
] = process.argv.slice(2);
const ADD = parse(`mutation ($name: String!, $document: String, $path: String) {
  catalogAdd(name: $name, document: $document, path: $path) { source { callableCount warnings } userErrors { message } } }`);
const SEARCH = parse(`query ($query: String!, $source: String) {
  catalogSearch(query: $query, source: $source, first: 10) { nodes { callable { signature } } } }`);

const app = await benchApp();
const run = app.graph.runAs({ caller: OPERATOR, face: 'cli' });
const search = async (query, source) =>
  (await run(SEARCH, { query, source })).catalogSearch.nodes.map(({ callable }) => callable.signature);

async function add(name, origin) {
  const { source, userErrors } = (await run(ADD, { name, ...origin })).catalogAdd;
  if (!source) throw new Error(userErrors[0].message);
  return source;
}

await add('tasks', { document: readFileSync(description, 'utf8') });
const tasks = JSON.parse(readFileSync(taskFile, 'utf8'));
const found = [];
for (const { query } of tasks) found.push(await search(query, 'tasks'));
const recalls = (k) =>
  tasks.map(({ gold }, at) => gold.filter((each) => found[at].slice(0, k).includes(each)).length / gold.length);
const mean = (values) => (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3);
report(`recall@5, ${tasks.length} tasks`, mean(recalls(5)));
report('recall@10', mean(recalls(10)));
report('all@10', mean(recalls(10).map((recall) => Number(recall === 1))));

const documents = ['immich', 'jellyfin', 'grocy'].map((name) => [
  name,
  { document: readFileSync(referencePath(`backends/${name}/openapi.json`), 'utf8') },
]);
const libraries = [
  ['graphql', { path: packagePath('node_modules/graphql') }],
  ...(python ? [['python', { path: python }]] : []),
];
const stalls = monitorEventLoopDelay({ resolution: 5 });
stalls.enable();
let total = 0;
for (const [name, origin] of [...documents, ...libraries]) {
  let source;
  const ms = await timed(async () => {
    source = await add(name, origin);
  });
  total += source.callableCount;
  report(
    `Indexing ${name}: ${source.callableCount} callables, ${source.warnings.length} warnings`,
    `${ms.toFixed(0)} ms`,
  );
}
report('Longest stall of the event loop while indexing', `${(stalls.max / 1e6).toFixed(0)} ms`);

const jellyfin = JSON.parse(documents[1][1].document);
const copies = Array.from({ length: 28 }, (_, copy) =>
  Object.entries(jellyfin.paths).map(([path, item]) => [`/v${copy}${path}`, item]),
);
total += (await add('large', { document: JSON.stringify({ ...jellyfin, paths: Object.fromEntries(copies.flat()) }) }))
  .callableCount;
await search('warm up');
const times = [];
for (const { query } of tasks) times.push(await timed(() => search(query)));
report(
  `Search among ${total} callables, median and p95`,
  `${median(times).toFixed(1)} ms, ${percentile(times, 0.95).toFixed(1)} ms`,
);
await app.close();
