// Brings a checkout to a runnable state with nothing but Node: installs if the lock file changed, then builds.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.hearthgraph-installed';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Hearthgraph needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

// The native SQLite module is built for one Node ABI, so another Node needs another install.
const wanted = createHash('sha256')
  .update(readFileSync('package-lock.json'))
  .update(process.versions.modules)
  .digest('hex');

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  console.log('Installing dependencies. If SQLite has to be compiled, this takes about two minutes.');
  // Some bundled libraries ask for a newer Node than they need, and npm would warn of each.
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', {
    stdio: 'inherit',
    shell: true,
  });
  if (status !== 0) {
    console.error(
      'The install failed. Where no prebuilt SQLite can be downloaded, it needs python3, make and a C++ compiler.',
    );
    process.exit(1);
  }
  writeFileSync(STAMP, wanted);
}

await import('./build.js');
