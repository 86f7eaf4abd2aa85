import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { makePrivate } from '../../platform/storage/files.ts';
import { fold } from '../../platform/text/words.ts';
import { holdsCode } from '../guard/secrets.ts';
import { isOpen, RULES, refusal } from '../model.ts';
import { tagsOf } from '../store/derived-fields.ts';
import { readRecord } from '../writing/transfer.ts';

const MANIFEST = '.hearthgraph-mirror.json';
const ownPath = z.string().regex(/^(?:[\p{L}\p{N}-]+\/)+[\p{L}\p{N}_-]+\.md$/u);
const manifestSchema = z.record(ownPath, z.string());

type Entry = ReturnType<typeof readRecord>;
type Shown = Extract<Entry, { record: 'memory' }>;

const slug = (text: string) =>
  (fold(text).match(/[\p{L}\p{N}]{1,20}/gu) ?? [])
    .slice(0, 6)
    .join('-')
    .slice(0, 50)
    .toWellFormed()
    .replace(/\uFFFD/g, '') || 'untitled';
// A credential or a door code must not end up in a file's name.
const nameOf = ({ title, name, text, id, warning }: Shown) =>
  `${warning ? 'flagged' : holdsCode(`${title ?? name ?? ''} ${text}`) ? 'code' : slug(title ?? name ?? text.slice(0, 200))}-${id}`;
const fingerprint = (content: string | Buffer) => hash('sha256', content);

function pageOf(memory: Shown, links: string[]): string {
  const { id, kind, state, title, name, occurredAt, text } = memory;
  const fields = {
    id,
    kind: kind.toLowerCase(),
    state: state.toLowerCase(),
    title: title ?? name,
    tags: tagsOf(memory),
    date: new Date(occurredAt),
  };
  // JSON is YAML, and keeps a title from being read as anything but text.
  const front = Object.entries(fields).flatMap(([field, value]) =>
    value === null ? [] : `${field}: ${JSON.stringify(value)}`,
  );
  return ['---', ...front, '---', '', text, ...(links.length > 0 ? ['', ...links] : []), ''].join('\n');
}

/** The Markdown pages by path: one for each current or superseded memory, except logs and conversation turns. */
function pagesOf(lines: string[]): Map<string, string> {
  const entries = lines.map((line, index) => readRecord(line, index + 1));
  const shown = entries
    .filter((entry) => entry.record === 'memory')
    .filter(
      (memory) =>
        (isOpen(memory) || memory.state === 'SUPERSEDED') && memory.thread === null && !RULES[memory.kind].onRequest,
    );
  const names = new Map(shown.map((memory) => [memory.id, nameOf(memory)]));
  const links = new Map<string, string[]>();
  for (const { fromId, type, toType, toId } of entries.filter((entry) => entry.record === 'link')) {
    const target = toType === 'Memory' ? names.get(toId) : `${toType} ${toId}`.replace(/[[\]|#^\n]/g, ' ');
    if (target)
      links.set(fromId, [...(links.get(fromId) ?? []), `- ${type.toLowerCase().replace('_', ' ')} [[${target}]]`]);
  }
  const pathOf = (memory: Shown) => `${memory.namespace.split('/').map(slug).join('/')}/${names.get(memory.id)}.md`;
  return new Map(shown.map((memory) => [pathOf(memory), pageOf(memory, links.get(memory.id) ?? [])]));
}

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

/** Brings a folder of Markdown up to date with an export. A file that it did not write, or that was edited since, is left alone. */
export function mirror(lines: string[], folder: string) {
  const [pages, manifest] = [pagesOf(lines), readManifest(join(folder, MANIFEST))];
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
