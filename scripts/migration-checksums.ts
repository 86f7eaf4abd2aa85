import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../src/platform/package.ts';

export const CHECKSUMS_FILE = packagePath('migrations/checksums.txt');

export interface Migration {
  /** FEATURE/TAG. */
  name: string;
  /** A database applies only what is later than the last migration that it has. */
  when: number;
  /** Its line in the checksums file. */
  line: string;
}

/** A feature's migrations, in the order that they are applied. */
export function migrationsOf(feature: string): Migration[] {
  const read = (file: string) =>
    readFileSync(packagePath('migrations', feature, file), 'utf8').replaceAll('\r\n', '\n');
  const { entries } = JSON.parse(read('meta/_journal.json')) as { entries: Array<{ tag: string; when: number }> };
  return entries.map(({ tag, when }) => {
    const name = `${feature}/${tag}`;
    return {
      name,
      when,
      line: `${name} ${when} ${createHash('sha256')
        .update(read(`${tag}.sql`))
        .digest('hex')}`,
    };
  });
}

export const storedFeatures = () =>
  readdirSync(packagePath('migrations'), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );

export const recordedLines = () => readFileSync(CHECKSUMS_FILE, 'utf8').split(/\r?\n/).filter(Boolean);
