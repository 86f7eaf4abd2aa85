import { readdir } from 'node:fs/promises';
import { isOurDatabase } from '../platform/storage/files.ts';

export const WORKSPACE = 'workspace';

export const MNEMOLIS_CACHES = ['cache.json', 'routing_cache.json'];

/** The entries of a data folder that a backup holds. */
export async function storedNames(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => isOurDatabase(name) || name === WORKSPACE).sort();
}
