import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { version } from '../../platform/package.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { MAX_DOCUMENT_BYTES, type Origin, type Parsed, refusal } from '../model.ts';
import { discover } from './discovery.ts';
import { readDescription, tooLarge } from './document.ts';
import { type Fetched, type FetchPolicy, fetchDocument, fetchFromDirectory, partsAt } from './fetching.ts';
import { parseOpenApi } from './openapi.ts';
import { gatherParts, mayHaveParts, type ReadPart } from './parts.ts';

/** Raise this when more of a description is stored, so that sources which can be read again are re-indexed. */
const INDEX_FORMAT = 2;

export interface Task extends Origin, FetchPolicy {
  document?: string;
  directory?: string;
  /** The source is there already, and is not brought back if it has been removed since. */
  refresh?: boolean;
}

/** What a source holds now. Parsing is left until the hash is known to have changed. */
export interface Content {
  hash: string;
  parse(): Promise<Parsed>;
}

export const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');

export function readText(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw refusal(`There is no file at ${path}.`, 'Check the path.');
  if (file.size > MAX_DOCUMENT_BYTES) throw tooLarge(path);
  return decodeText(readFileSync(path));
}

function description(text: string): Content {
  if (Buffer.byteLength(text) > MAX_DOCUMENT_BYTES) throw tooLarge('The description');
  return { hash: hashOf(text), parse: async () => parseOpenApi(await readDescription(text)) };
}

async function whole(text: string, root: URL, readPart: ReadPart): Promise<string> {
  return mayHaveParts(text) ? JSON.stringify(await gatherParts(await readDescription(text), root, readPart)) : text;
}

/** A description with its other files. It may have been downloaded, so it can name none outside its own folder. */
export async function copyOf(path: string): Promise<string> {
  const text = readText(path);
  const file = realpathSync(path);
  const root = pathToFileURL(file);
  const outside = { unread: "it is outside the description's folder" };
  return whole(text, root, async (url) => {
    if (!url.href.startsWith(new URL('.', root).href)) return outside;
    if (!existsSync(url)) return { unread: 'there is no such file' };
    return realpathSync(url).startsWith(join(dirname(file), sep)) ? readText(fileURLToPath(url)) : outside;
  });
}

const renewable = (text: string): Content => ({ ...description(text), hash: hashOf(INDEX_FORMAT + text) });

export async function read(task: Task): Promise<Content> {
  const location = task.location ?? '';
  const served = async ({ text, url }: Fetched) => renewable(await whole(text, url, partsAt(url, task)));
  switch (task.kind) {
    case 'DOCUMENT':
      return description(task.document ?? '');
    case 'URL':
      return served(await fetchDocument(new URL(location), task));
    case 'HOST':
      return served(await discover(new URL(location), task));
    case 'DIRECTORY':
      return served(await fetchFromDirectory(task.directory ?? '', location));
    case 'SELF': {
      const sdl = task.document ?? '';
      return { hash: hashOf(sdl), parse: async () => (await import('./graphql.ts')).parseGraphql(sdl, version) };
    }
    case 'PATH': {
      const isLibrary =
        /\.([cm]?ts|pyi?)$/i.test(location) || statSync(location, { throwIfNoEntry: false })?.isDirectory();
      return isLibrary ? (await import('./libraries.ts')).readLibrary(location) : renewable(await copyOf(location));
    }
  }
}
