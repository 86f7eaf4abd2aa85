import { readdir } from 'node:fs/promises';
import { isOurDatabase } from '../platform/storage/files.ts';

export const WORKSPACE = 'workspace';

export const MNEMOLIS_CACHES = ['cache.json', 'routing_cache.json'];

/** The entries of a data folder that a backup holds. */
export async function storedNames(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => isOurDatabase(name) || name === WORKSPACE).sort();
}

/** YYYYMMDD-HHMMSS in UTC, which sorts by age. */
export const stampOf = (at: number) =>
  new Date(at)
    .toISOString()
    .replace(/[-:]|\.\d+Z/g, '')
    .replace('T', '-');

/** The time of the stamp in a name, or NaN. */
export const timeOfStamp = (name: string) =>
  Date.parse(name.replace(/.*(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d).*|.*/, '$1-$2-$3T$4:$5:$6Z'));
