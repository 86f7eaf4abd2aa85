import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const CLIENT = 'src/dashboard/client';

/** Returns the files that went in. */
export async function bundleDashboard() {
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
  return Object.keys(metafile.inputs);
}
