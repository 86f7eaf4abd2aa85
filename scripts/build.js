import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const jobs = existsSync('jobs')
  ? readdirSync('jobs').map((file) => ({ in: `jobs/${file}`, out: `jobs/${file.replace(/\.ts$/, '')}` }))
  : [];

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: [{ in: 'src/cli/index.ts', out: 'hearthgraph' }, ...jobs],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
chmodSync('dist/hearthgraph.js', 0o755);

const CLIENT = 'src/dashboard/client';
const { metafile } = await build({
  entryPoints: ['main.tsx', 'styles/index.css', 'icon.svg'].map((file) => `${CLIENT}/${file}`),
  outdir: 'dist/dashboard/assets',
  entryNames: '[name]-[hash]',
  loader: { '.svg': 'copy', '.woff2': 'file' },
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: 'esm',
  // Wall tablets are often old ones.
  target: ['safari15.4', 'chrome100', 'firefox100'],
  logLevel: 'warning',
});

// The page names its sources, as in __main.tsx__, and gets the hashed files that they became.
const builtFrom = (source) =>
  Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === `${CLIENT}/${source}`)[0];
writeFileSync(
  'dist/dashboard/index.html',
  readFileSync(`${CLIENT}/index.html`, 'utf8').replace(
    /__(\S+?)__/g,
    (_, source) => `assets/${basename(builtFrom(source))}`,
  ),
);

// Bundled code and the typeface go out with their licences.
const bundled = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licenceOf = (folder) =>
  readFileSync(`${folder}/${readdirSync(folder).find((name) => /^licen[cs]e/i.test(name))}`, 'utf8');
writeFileSync(
  'dist/dashboard/LICENCES.txt',
  [...new Set(bundled)].map((folder) => `${folder.replace('node_modules/', '')}\n\n${licenceOf(folder)}`).join('\n\n'),
);
