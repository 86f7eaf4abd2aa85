// Bundles the server and its workers with their libraries. That halves the time to start, and needs less memory.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build } from 'esbuild';
import { writeGraphiqlPage } from './render-graphiql.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const NOTHING = 'module.exports = {};';
const NO_COMPILER = 'module.exports = () => () => {};';

/** Parts of libraries that load eagerly, and that the built server never uses: who imports what, and what stands in. */
const UNUSED = [
  // Pothos prints each subgraph's SDL as it builds it. The server reads the generated file.
  ['@pothos/plugin-federation', '@apollo/subgraph', 'export const printSubgraphSchema = () => "";'],
  // Messages in fifty languages.
  ['zod', '../locales/index.js', ''],
  // Jobs run by interval.
  ['bree', 'cron-validate', NOTHING],
  // Requests are checked with zod, none is injected, and no plugin names a version.
  ['fastify', '@fastify/ajv-compiler', NO_COMPILER],
  ['fastify', '@fastify/fast-json-stringify-compiler', NO_COMPILER],
  ['fastify', 'light-my-request', NOTHING],
  ['fastify', 'semver', NOTHING],
  // Only forms sent to a client are checked with these.
  ['@modelcontextprotocol/sdk', 'ajv', NOTHING],
  ['@modelcontextprotocol/sdk', 'ajv-formats', NOTHING],
  // Results are written with JSON.stringify.
  ['graphql-jit', 'fast-json-stringify', NOTHING],
  // Each subgraph is given an executor of ours, and no supergraph is fetched.
  ['@graphql-tools/federation', '@whatwg-node/fetch', 'export const fetch = undefined;'],
  ['@graphql-tools/federation', '@graphql-tools/executor-http', 'export const buildHTTPExecutor = () => {};'],
];

const leaveOutUnused = {
  name: 'leave-out-unused',
  setup(bundler) {
    for (const [library, part, contents] of UNUSED) {
      const filter = new RegExp(`^${part}$`);
      const isOf = (file) => file.includes(join('node_modules', library, sep));
      bundler.onResolve({ filter }, ({ path, importer }) =>
        isOf(importer) ? { path, namespace: 'unused' } : undefined,
      );
      bundler.onLoad({ filter, namespace: 'unused' }, () => ({ contents }));
    }
  },
};

/** graphql-jit names files of graphql's CommonJS build, which would bring in a second copy. */
const oneGraphql = {
  name: 'one-graphql',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^graphql\/.*\.js$/ }, ({ path, kind, resolveDir }) =>
      bundler.resolve(path.replace(/\.js$/, '.mjs'), { kind, resolveDir }),
    ),
};

const options = {
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  // Only what cannot be bundled is a run-time dependency.
  external: Object.keys(dependencies),
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // One build of graphql for all who import it, since its types only work with their own copy.
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"' },
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  plugins: [leaveOutUnused, oneGraphql],
};

/**
 * V8 keeps a script's text, at two bytes a character if any needs that. esbuild escapes those except in regular
 * expressions and in `String.raw`, which we use only to write one.
 */
function escapeWideCharacters(file) {
  const escaped = (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0100-\uffff]/g, escaped));
}

/** Returns the files that went in. */
export async function bundleServer() {
  const jobs = readdirSync('jobs').map((file) => ({ in: `jobs/${file}`, out: `jobs/${file.replace(/\.ts$/, '')}` }));
  const results = await Promise.all([
    build({ ...options, entryPoints: [{ in: 'src/cli/index.ts', out: 'hearthgraph' }], splitting: true }),
    // Apart from the server, so that a worker loads only what it uses.
    build({ ...options, entryPoints: jobs }),
  ]);
  for (const file of Object.keys(results[0].metafile.outputs)) escapeWideCharacters(file);
  chmodSync('dist/hearthgraph.js', 0o755);
  return [...results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), ...writeGraphiqlPage()];
}
