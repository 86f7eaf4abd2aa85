// Bundles the server and its workers with their libraries. That halves the time to start, and needs less memory.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeGraphiqlPage } from './render-graphiql.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Parts of libraries that load eagerly, and that the built server never uses. */
const UNUSED = {
  // Pothos prints each subgraph's SDL as it builds it. The server reads the generated file.
  '@apollo/subgraph': 'export const printSubgraphSchema = () => "";',
  // Zod's messages in fifty languages.
  '../locales/index.js': '',
  // Bree's checker of cron strings. Jobs here run by interval.
  'cron-validate': 'module.exports = {};',
  // Fastify's own JSON Schema compilers. Requests are checked with zod.
  '@fastify/ajv-compiler': 'module.exports = () => () => {};',
  '@fastify/fast-json-stringify-compiler': 'module.exports = () => () => {};',
};

const leaveOutUnused = {
  name: 'leave-out-unused',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(UNUSED).join('|')})$`);
    bundler.onResolve({ filter }, ({ path, importer }) =>
      !path.startsWith('.') || importer.includes('zod') ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter, namespace: 'unused' }, ({ path }) => ({ contents: UNUSED[path] }));
  },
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
  plugins: [leaveOutUnused],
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
