import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { sendContents } from '../endpoints/memory-import.ts';
import { filingName } from '../formats/notes/filing.ts';
import type { Contents, GivenFile } from '../formats/notes/read-files.ts';
import { isHidden, readFiles } from '../formats/notes/read-files.ts';
import type { Run } from '../gateway/graph.ts';
import { MemoryFoldersDocument } from '../generated/operations.ts';
import { refusal } from '../platform/problem.ts';
import { onDisk } from '../platform/storage/on-disk.ts';
import { withGraph } from './client.ts';
import type { Options } from './lazy-action.ts';
import { settings } from './memory-files.ts';
import { print } from './terminal.ts';

function fileAt(place: string, path: string): GivenFile {
  const stats = statSync(place, { throwIfNoEntry: false });
  return {
    path,
    bytes: stats?.size ?? 0,
    changedAt: stats?.mtimeMs,
    read: () => onDisk(place, () => readFileSync(place)),
  };
}

/** A hidden or linked folder is listed as one file, which the report then names as left out. */
const filesUnder = (folder: string, prefix = ''): GivenFile[] =>
  onDisk(folder, () => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const [place, path] = [join(folder, entry.name), prefix + entry.name];
    return entry.isDirectory() && !isHidden(entry.name)
      ? filesUnder(place, `${path}/`)
      : onDisk(place, () => fileAt(place, path));
  });

/**
 * The name that a folder's notes are filed under. A folder keeps it when it is moved, and lends it to whatever is
 * imported from inside it. Another of the same name is numbered.
 */
async function filingOf(run: Run, place: string, { pages }: Contents, isWhole: boolean) {
  const { memoryFolders: known } = await run(MemoryFoldersDocument, {});
  const [around] = known
    .flatMap(({ name, place: root }) => (root && `${place}${sep}`.startsWith(root + sep) ? { name, root } : []))
    .sort((a, b) => b.root.length - a.root.length);
  if (around)
    return { name: join(around.name, relative(around.root, place)).replaceAll(sep, '/'), wasImportedFromThere: true };
  const taken = known.flatMap((each) => (each.place && existsSync(each.place) ? each.name : []));
  return { name: filingName(basename(place).normalize(), pages, known, taken), place: isWhole ? place : undefined };
}

/** Everything is read and checked before any of it is saved. */
export async function importFiles(
  path: string,
  { namespace, serverOnly, withErased }: Options<'namespace', 'serverOnly' | 'withErased'>,
) {
  const { LOCAL_TIMEZONE, TZ } = settings();
  const isFolder = onDisk(path, () => statSync(path)).isDirectory();
  const place = realpathSync(isFolder ? path : dirname(path));
  const given = isFolder
    ? { folder: basename(place), files: filesUnder(place) }
    : { files: [fileAt(path, basename(path))] };
  const contents = await readFiles(given, LOCAL_TIMEZONE ?? TZ);
  if (contents.records.length > 0 && namespace)
    throw refusal('An export keeps its own namespaces.', 'Leave --namespace out.');
  const isZipped = !isFolder && contents.folder !== undefined;
  async function send(run: Run) {
    const folder = contents.pages.length > 0 && !isZipped ? await filingOf(run, place, contents, isFolder) : undefined;
    return sendContents(run, contents, { namespace, folder, withErased });
  }
  print((await withGraph(send, { serverOnly })).join('\n'));
}
