// Builds dist/, unless nothing that goes into it has changed.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bundleDashboard } from './bundle-dashboard.js';
import { bundleServer } from './bundle-server.js';
import { writeCommonWords } from './common-words.js';

const STAMP = 'dist/.built-from';

function sourceDigest() {
  const hash = createHash('sha256').update(readFileSync('package-lock.json'));
  for (const entry of ['src', 'jobs', 'scripts'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  )) {
    if (entry.isFile()) hash.update(entry.name).update(readFileSync(join(entry.parentPath, entry.name)));
  }
  return hash.digest('hex');
}

/** Bundled libraries travel with their licences. */
function writeLicences(inputs) {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders]
    .filter((folder) => existsSync(`${folder}/package.json`))
    .map((folder) => {
      const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
      return [`${name} ${version}`, ...texts.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim())].join(
        '\n\n',
      );
    });
  writeFileSync('dist/THIRD-PARTY-LICENCES.txt', [...new Set(notices)].sort().join(`\n\n${'='.repeat(80)}\n\n`));
}

const trainRouter = () => promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/train-router.ts']);

const digest = sourceDigest();
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== digest) {
  rmSync('dist', { recursive: true, force: true });
  const [, ...inputs] = await Promise.all([trainRouter(), bundleServer(), bundleDashboard()]);
  writeLicences([...inputs.flat(), ...writeCommonWords()]);
  writeFileSync(STAMP, digest);
}
