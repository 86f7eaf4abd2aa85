import { readdir } from 'node:fs/promises';

export const WORKSPACE = 'workspace';

/** What Mnemolis keeps in the same folder. They are only ever read. */
export const MNEMOLIS_DATABASES = ['query_log.db', 'snapshots.db', 'adversarial_testing.db', 'temporal_patterns.db'];
export const MNEMOLIS_CACHES = ['cache.json', 'routing_cache.json'];

/** The entries of a data folder that a backup holds. */
export async function storedNames(folder: string): Promise<string[]> {
  const isOurs = (name: string) =>
    /^[a-z-]+\.db$/.test(name) && !MNEMOLIS_DATABASES.includes(name) && name !== 'history.db';
  return (await readdir(folder)).filter((name) => isOurs(name) || name === WORKSPACE).sort();
}

/** YYYYMMDD-HHMMSS in UTC, which sorts by age. */
export const stampOf = (at: number) =>
  new Date(at)
    .toISOString()
    .replace(/[-:]|\.\d+Z/g, '')
    .replace('T', '-');
