import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { version } from '../../platform/package.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { MAX_DOCUMENT_BYTES, type Origin, type Parsed, refusal } from '../model.ts';
import { discover } from './discovery.ts';
import { readDescription, tooLarge } from './document.ts';
import { fetchDocument, fetchFromDirectory, type Reach } from './fetching.ts';
import { parseOpenApi } from './openapi.ts';

export interface Task extends Origin, Reach {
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

export async function read(task: Task): Promise<Content> {
  const location = task.location ?? '';
  switch (task.kind) {
    case 'DOCUMENT':
      return description(task.document ?? '');
    case 'URL':
      return description(await fetchDocument(new URL(location), task));
    case 'HOST':
      return description(await discover(new URL(location), task));
    case 'DIRECTORY':
      return description(await fetchFromDirectory(task.directory ?? '', location));
    case 'SELF': {
      const sdl = task.document ?? '';
      return { hash: hashOf(sdl), parse: async () => (await import('./graphql.ts')).parseGraphql(sdl, version) };
    }
    case 'PATH': {
      const isLibrary =
        /\.([cm]?ts|pyi?)$/i.test(location) || statSync(location, { throwIfNoEntry: false })?.isDirectory();
      return isLibrary ? (await import('./libraries.ts')).readLibrary(location) : description(readText(location));
    }
  }
}
