import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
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
