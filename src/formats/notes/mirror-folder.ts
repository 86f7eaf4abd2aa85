import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { Problem, refusal } from '../../platform/problem.ts';
import { makePrivate } from '../../platform/storage/files.ts';

const MANIFEST = '.hearthgraph-mirror.json';

const ownPath = z.string().regex(/^(?:[\p{L}\p{N}-]+\/)+[\p{L}\p{N}_-]+\.md$/u);

const manifestSchema = z.record(ownPath, z.string());

const fingerprint = (content: string | Buffer) => hash('sha256', content);

function readManifest(path: string): Record<string, string> {
  try {
    return existsSync(path) ? manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8'))) : {};
  } catch {
    throw refusal(`${path} is damaged.`, 'Delete it, and mirror again.');
  }
}

function replace(path: string, content: string): void {
  const draft = `${path}.${process.pid}.part`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, content, { flag: 'wx', mode: 0o600 });
  renameSync(draft, path);
}

/** Brings a folder of Markdown up to date with the pages, given by their paths. A file that it did not write, or that was edited since, is left alone. */
export function mirror(pages: Map<string, string>, folder: string) {
  // The pages may come from a server elsewhere, which has no say outside the folder.
  if (![...pages.keys()].every((path) => ownPath.safeParse(path).success))
    throw new Problem('BAD_REPLY', 'A page has a path that no mirror uses.', 'Check HEARTHGRAPH_URL.');
  const manifest = readManifest(join(folder, MANIFEST));
  const outcome = { written: 0, removed: 0, leftAlone: [] as string[] };
  for (const path of new Set([...Object.keys(manifest), ...pages.keys()])) {
    const [place, page] = [join(folder, path), pages.get(path)];
    const [present, wanted] = [
      existsSync(place) ? fingerprint(readFileSync(place)) : undefined,
      page && fingerprint(page),
    ];
    makePrivate(place);
    if (present !== undefined && present !== wanted && present !== manifest[path]) {
      outcome.leftAlone.push(path);
      continue;
    }
    if (present !== wanted) {
      if (page) replace(place, page);
      else rmSync(place);
      outcome[page ? 'written' : 'removed']++;
    }
    if (wanted) manifest[path] = wanted;
    else delete manifest[path];
  }
  replace(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
  return outcome;
}

/** Takes erased memories out of a mirror: their pages, and the links that spell their names. Returns the edited files that hold any. */
export function unmirror(erased: { has(id: string): boolean }, folder: string): string[] {
  const manifest = readManifest(join(folder, MANIFEST));
  const isErased = (name: string | undefined) =>
    name !== undefined && erased.has(name.slice(name.lastIndexOf('-') + 1));
  const leftAlone: string[] = [];
  const before = JSON.stringify(manifest);
  for (const [path, written] of Object.entries(manifest)) {
    const place = join(folder, path);
    const present = existsSync(place) ? readFileSync(place, 'utf8') : '';
    const goes = isErased(path.slice(0, -'.md'.length));
    const page = present.replace(/^- [a-z ]+ \[\[(.*)\]\]\n/gm, (link, name) => (isErased(name) ? '' : link));
    if (!goes && page === present) continue;
    if (present && fingerprint(present) !== written) {
      leftAlone.push(place);
    } else if (goes) {
      rmSync(place, { force: true });
      delete manifest[path];
    } else {
      replace(place, page);
      manifest[path] = fingerprint(page);
    }
  }
  if (JSON.stringify(manifest) !== before) replace(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
  return leftAlone;
}
