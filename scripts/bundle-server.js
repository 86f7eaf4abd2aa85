// Bundles the server and its workers with their libraries. That halves the time to start, and needs less memory.
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeGraphiqlPage } from './render-graphiql.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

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
  plugins: [oneGraphql],
};

/** Returns the files that went in. */
export async function bundleServer() {
  const jobs = readdirSync('jobs').map((file) => ({ in: `jobs/${file}`, out: `jobs/${file.replace(/\.ts$/, '')}` }));
  const results = await Promise.all([
    build({ ...options, entryPoints: [{ in: 'src/cli/index.ts', out: 'hearthgraph' }], splitting: true }),
    // Apart from the server, so that a worker loads only what it uses.
    build({ ...options, entryPoints: jobs }),
  ]);
  chmodSync('dist/hearthgraph.js', 0o755);
  return [...results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), ...writeGraphiqlPage()];
}
