import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp } from '../../src/app.ts';

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => percentile(values, 0.5);
export const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
export const report = (measure, figure) => console.log(`${measure.padEnd(64)} ${figure}`);

/** How many milliseconds the work took. */
export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hearthgraph-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The embedder's settings in the environment, if any. */
export const embedding = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith('EMBEDDING_')),
);

/** An app in this process, on an empty data folder, with nothing scheduled. */
export const benchApp = (settings = {}, options = {}) =>
  createApp({
    environment: { PORT: '0', LOG_LEVEL: 'error', DATA_DIR: scratchFolder(), ...settings },
    serving: false,
    ...options,
  });
