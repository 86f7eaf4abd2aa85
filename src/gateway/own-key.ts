import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Log } from '../platform/log.ts';
import { Problem } from '../platform/problem.ts';
import { writePrivate } from '../platform/storage/small-files.ts';

export const ownKeyPath = (folder: string) => resolve(folder, 'operator.key');

/** The operator's key that a server made for this data folder, if one did. */
export function readOwnKey(folder: string): string | undefined {
  try {
    return readFileSync(ownKeyPath(folder), 'utf8').trim() || undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new Problem(
      'STORAGE',
      `${ownKeyPath(folder)} cannot be read (${code}).`,
      'Run this as the user who owns it.',
    );
  }
}

/** A key that cannot be stored is still used until the next start, so that a full disk does not stop alerts. */
export function makeOwnKey(folder: string, log: Log): string {
  const key = randomBytes(24).toString('hex');
  try {
    writePrivate(ownKeyPath(folder), `${key}\n`);
  } catch (error) {
    log.error({ err: error }, "The operator's key could not be stored, so the next start will make another.");
  }
  return key;
}
