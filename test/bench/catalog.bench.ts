// Recall on RestBench's TMDB tasks, indexing time, search among 10,000 callables, and the longest turns of the event loop.
// Arguments, all optional: a description, its tasks, and a Python package's folder.
// With EMBEDDING_URL and its fellow settings in the environment, it measures only recall, by meaning too.
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { parse } from 'graphql';
import { StandIn } from '../../src/demo/stand-in.ts';
import { OPERATOR } from '../../src/platform/caller.ts';
import { packagePath } from '../../src/platform/package.ts';
import { referencePath } from '../support/reference.ts';
import { startWatched } from './blocks.ts';
import { benchApp, embedding, median, percentile, report, timed } from './measure.ts';

const [
  description = referencePath('catalog/tmdb-openapi.json'),
  taskFile = referencePath('catalog/tmdb-tasks.json'),
  python,
] = process.argv.slice(2);
const ADD = `mutation ($name: String!, $document: String, $path: String) {
  catalogAdd(name: $name, document: $document, path: $path, replace: true) { source { callableCount warnings } userErrors { message } } }`;
const SEARCH = `query ($query: String!, $source: String) {
  catalogSearch(query: $query, source: $source, first: 10) { nodes { callable { signature } } } }`;
const [adding, searching] = [parse(ADD), parse(SEARCH)];

const app = await benchApp(embedding, { serving: !!embedding.EMBEDDING_URL });
const run = app.graph.runAs({ caller: OPERATOR, face: 'cli' });
const search = async (query, source) =>
  (await run(searching, { query, source })).catalogSearch.nodes.map(({ callable }) => callable.signature);

async function add(name, origin) {
  const { source, userErrors } = (await run(adding, { name, ...origin })).catalogAdd;
  if (!source) throw new Error(userErrors[0].message);
  return source;
}

await add('tasks', { document: readFileSync(description, 'utf8') });
if (embedding.EMBEDDING_URL) {
  const waiting = 'select count(*) from callables where id not in (select id from vectors)';
  const left = app.platform.storage.open('catalog').$client.prepare(waiting).pluck();
  for (let before; left.get() > 0; await delay(20_000)) {
    if (left.get() === before) throw new Error(`${before} callables were not embedded.`);
    before = left.get();
    await search('embed');
  }
}
const tasks = JSON.parse(readFileSync(taskFile, 'utf8'));
const found = [];
for (const { query } of tasks) found.push(await search(query, 'tasks'));
const recalls = (k) =>
  tasks.map(({ gold }, at) => gold.filter((each) => found[at].slice(0, k).includes(each)).length / gold.length);
const mean = (values) => (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3);
report(`recall@5, ${tasks.length} tasks`, mean(recalls(5)));
report('recall@10', mean(recalls(10)));
report('all@10', mean(recalls(10).map((recall) => Number(recall === 1))));
if (embedding.EMBEDDING_URL) await app.close().then(() => process.exit());

const documents = ['immich', 'jellyfin', 'grocy'].map((name) => [
  name,
  { document: readFileSync(referencePath(`backends/${name}/openapi.json`), 'utf8') },
]);
const libraries = [
  ['graphql', { path: packagePath('node_modules/graphql') }],
  ...(python ? [['python', { path: python }]] : []),
];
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

const jellyfin = JSON.parse(documents[1][1].document);
function enlarged(times) {
  const copies = Array.from({ length: times }, (_, copy) =>
    Object.entries(jellyfin.paths).map(([path, item]) => [`/v${copy}${path}`, item]),
  );
  return JSON.stringify({ ...jellyfin, paths: Object.fromEntries(copies.flat()) });
}
const large = enlarged(28);
total += (await add('large', { document: large })).callableCount;
await search('warm up');
const times = [];
for (const { query } of tasks) times.push(await timed(() => search(query)));
report(
  `Search among ${total} callables, median and p95`,
  `${median(times).toFixed(1)} ms, ${percentile(times, 0.95).toFixed(1)} ms`,
);
await app.close();

const server = await startWatched();
const host = await new StandIn(({ path }) => ({
  body: path === '/large' ? large : large.padEnd(32 * 2 ** 20),
})).start();
const fetching = (path) =>
  server.graphql(
    `mutation { catalogAdd(name: "fetched", replace: true, url: "${host.url}${path}") { userErrors { message } } }`,
  );
const size = `${(large.length / 2 ** 20).toFixed(0)} MiB`;
await server.run(SEARCH, { query: 'The graph is built on first use.' });
await server.measure('Indexing Jellyfin, sent in the request', () =>
  server.run(ADD, { name: 'jellyfin', ...documents[1][1] }),
);
await server.measure(`Indexing ${size} from an address`, () => fetching('/large'));
await server.measure('Refusing 32 MiB from an address', () => fetching('/larger'));
await server.measure('The first search', () => server.run(SEARCH, { query: tasks[0].query }));
await server.measure('A search by 8,000 characters', () =>
  server.run(SEARCH, {
    query: tasks
      .map(({ query }) => query)
      .join(', ')
      .padEnd(8000),
  }),
);
await server.measure(`Indexing ${size}, sent in the request`, () => server.run(ADD, { name: 'sent', document: large }));
await Promise.all([server.stop(), host.close()]);
