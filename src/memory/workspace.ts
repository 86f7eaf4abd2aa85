import { hash, randomUUID } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { refusal } from '../platform/problem.ts';
import { onDisk } from '../platform/storage/on-disk.ts';
import type { Viewer } from './store/viewer.ts';
import { cleanNamespace, DEFAULT_NAMESPACE, isWithin } from './store/viewer.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_SCOPE_BYTES = 10 * MAX_FILE_BYTES;
const MOST_FILES = 1000;
const MOST_SEGMENTS = 8;
const SCOPE_NAME = /^[a-z\d][a-z\d_-]{0,39}$/;
const MARKER = '.enabled';

export interface WorkspaceFile {
  path: string;
  bytes: number;
  changedAt: number;
}

/** How a write names what it means to replace. */
export interface Replacing {
  version?: string | null;
  replace?: boolean | null;
}

/** A hash of the text, so that it also detects edits made directly on the server. */
export const versionOf = (text: string) => hash('sha256', text).slice(0, 10);

function refuseBlindWrite(present: string | undefined, text: string, { version, replace }: Replacing): void {
  if (present === text) return;
  if (version && version !== (present !== undefined && versionOf(present)))
    throw refusal(
      `That file has been ${present === undefined ? 'removed' : 'changed'} since that version.`,
      'Read it again, and make your change to what is there.',
    );
  if (present !== undefined && !version && !replace)
    throw refusal('That file exists.', 'Read it and give its `version`, or set `replace`, or use another path.');
}

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

function filesUnder(folder: string, prefix = ''): WorkspaceFile[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [place, path] = [join(folder, entry.name), prefix + entry.name];
    if (entry.isDirectory()) return filesUnder(place, `${path}/`);
    const stats = entry.isFile() ? statOf(place) : undefined;
    return stats ? { path, bytes: stats.size, changedAt: Math.floor(stats.mtimeMs) } : [];
  });
}

/**
 * Small files for agents. A scope is a folder, enabled by a NAME.enabled file beside it that names its namespace. Only
 * the command line can write that file.
 */
export class Workspace {
  private readonly root: string;

  constructor(dataFolder: string) {
    this.root = join(dataFolder, 'workspace');
  }

  enable(scope: string, namespace = DEFAULT_NAMESPACE): void {
    const marker = this.markerOf(scope);
    onDisk('DATA_DIR', () => {
      mkdirSync(join(this.root, scope), { recursive: true, mode: 0o700 });
      writeFileSync(marker, cleanNamespace(namespace), { mode: 0o600 });
    });
  }

  disable(scope: string): void {
    if (!existsSync(this.markerOf(scope))) throw refusal(`The scope ${scope} is not enabled.`, 'Check its name.');
    rmSync(this.markerOf(scope));
  }

  scopes(viewer: Pick<Viewer, 'within'>): string[] {
    return (existsSync(this.root) ? readdirSync(this.root) : [])
      .flatMap((file) => (file.endsWith(MARKER) ? file.slice(0, -MARKER.length) : []))
      .filter(
        (scope) => SCOPE_NAME.test(scope) && isWithin(readFileSync(this.markerOf(scope), 'utf8').trim(), viewer.within),
      )
      .sort();
  }

  list(viewer: Viewer, scope: string): WorkspaceFile[] {
    return filesUnder(this.folderOf(viewer, scope))
      .sort((a, b) => a.path.localeCompare(b.path))
      .slice(0, MOST_FILES);
  }

  read(viewer: Viewer, scope: string, path: string): string {
    const place = this.existing(viewer, scope, path);
    if ((statOf(place)?.size ?? 0) > MAX_FILE_BYTES)
      throw refusal('That file is over 1 MiB.', 'Read it on the server.');
    return readFileSync(place, 'utf8');
  }

  /** Returns the file's new version. */
  write(viewer: Viewer, scope: string, path: string, text: string, replacing: Replacing = {}): string {
    const place = this.placeOf(viewer, scope, path);
    const bytes = Buffer.byteLength(text);
    if (bytes > MAX_FILE_BYTES) throw refusal(`The file would have ${bytes} bytes.`, 'Keep it to 1 MiB.');
    const [files, old] = [filesUnder(this.folderOf(viewer, scope)), statOf(place)];
    refuseBlindWrite(old && readFileSync(place, 'utf8'), text, replacing);
    const total = files.reduce((sum, file) => sum + file.bytes, bytes - (old?.size ?? 0));
    if (total > MAX_SCOPE_BYTES || (!old && files.length >= MOST_FILES)) {
      throw refusal(`The scope is full: it holds up to 10 MiB in ${MOST_FILES} files.`, 'Remove something first.');
    }
    const draft = join(this.root, `${randomUUID()}.part`);
    try {
      writeFileSync(draft, text, { flush: true, mode: 0o600 });
      mkdirSync(dirname(place), { recursive: true, mode: 0o700 });
      renameSync(draft, place);
      return versionOf(text);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  remove(viewer: Viewer, scope: string, path: string): void {
    const place = this.existing(viewer, scope, path);
    rmSync(place);
    const top = this.folderOf(viewer, scope);
    for (let folder = dirname(place); folder !== top && readdirSync(folder).length === 0; folder = dirname(folder))
      rmdirSync(folder);
  }

  private markerOf(scope: string): string {
    if (SCOPE_NAME.test(scope)) return join(this.root, scope + MARKER);
    throw refusal(
      'That is not a name for a scope.',
      'Use up to 40 lower-case letters, digits, hyphens and underscores.',
    );
  }

  private folderOf(viewer: Viewer, scope: string): string {
    if (!this.scopes(viewer).includes(scope)) {
      throw refusal(
        'No such workspace scope is enabled.',
        'An operator enables one with: hearthgraph memory workspace enable NAME',
      );
    }
    const folder = join(this.root, scope);
    // A backup holds files, so an empty scope comes back without its folder.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  }

  private placeOf(viewer: Viewer, scope: string, path: string): string {
    let place = this.folderOf(viewer, scope);
    const segments = path.split('/');
    const isOdd = (segment: string) => /^\.*$|[\\:\p{Cc}]/u.test(segment) || Buffer.byteLength(segment) > 100;
    if (segments.length > MOST_SEGMENTS || segments.some(isOdd)) {
      throw refusal('That path is not allowed.', 'Use a short relative path such as plans/today.md, without "..".');
    }
    for (const [index, segment] of segments.entries()) {
      place = join(place, segment);
      const stats = statOf(place);
      if (stats && !(index === segments.length - 1 ? stats.isFile() : stats.isDirectory())) {
        throw refusal(
          `${segment} is ${stats.isSymbolicLink() ? 'a symbolic link' : 'in the way'}.`,
          'Use another path.',
        );
      }
    }
    return place;
  }

  private existing(viewer: Viewer, scope: string, path: string): string {
    const place = this.placeOf(viewer, scope, path);
    if (statOf(place)) return place;
    throw refusal('There is no such file.', 'List the scope to see its files.');
  }
}
