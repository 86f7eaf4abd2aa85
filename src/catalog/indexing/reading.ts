import { statSync } from 'node:fs';
import { MAX_DOCUMENT_BYTES, readDescription, tooLarge } from '../../formats/openapi/document.ts';
import { copyOf } from '../../formats/openapi/local-file.ts';
import { whole } from '../../formats/openapi/parts.ts';
import { version } from '../../platform/package.ts';
import type { Origin } from '../model.ts';
import { type Content, hashOf } from './content.ts';
import { discover } from './discovery.ts';
import type { Fetched, FetchPolicy } from './fetching.ts';
import { fetchDocument, fetchFromDirectory, partsAt } from './fetching.ts';
import { parseOpenApi } from './openapi.ts';

/** Raise this when more of a description is stored, so that sources which can be read again are re-indexed. */
const INDEX_FORMAT = 2;

export interface Task extends Origin, FetchPolicy {
  document?: string;
  directory?: string;
  /** The source is there already, and is not brought back if it has been removed since. */
  refresh?: boolean;
}

function description(text: string): Content {
  if (Buffer.byteLength(text) > MAX_DOCUMENT_BYTES) throw tooLarge('The description');
  return { hash: hashOf(text), parse: async () => parseOpenApi(await readDescription(text)) };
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
