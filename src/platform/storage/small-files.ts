import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

/** Writes a file for its owner alone, whole or not at all. */
export function writePrivate(path: string, content: string): void {
  const draft = `${path}.${process.pid}.part`;
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** One of our own JSON files, or nothing if it is missing or unreadable. */
export function readJson<Content>(path: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) ?? undefined;
  } catch {
    return undefined;
  }
}

/** For records that will be written again later, so that a full disk stops nothing else. */
export function tryWriteJson(path: string, content: unknown): void {
  try {
    writePrivate(path, JSON.stringify(content));
  } catch {}
}
