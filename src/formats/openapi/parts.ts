import { Problem, refusal } from '../../platform/problem.ts';
import { MAX_DOCUMENT_BYTES, readDescription, readDocument, tooLarge } from './document.ts';
import { isObject, type Json } from './json.ts';

const MOST_PARTS = 2000;
const PARTS = 'x-hearthgraph-parts';
const UNREAD = 'x-hearthgraph-unread';

/**
 * Gives the text of another file of a description, or why it is skipped. It throws on a failure that may be temporary.
 */
export type ReadPart = (url: URL) => Promise<string | { unread: string }>;

const mayHaveParts = (text: string) => /\$ref["']?\s*:\s*["']?[^#\s"']/.test(text);

function referrersIn(value: unknown, found = new Set<Json>()): Set<Json> {
  if (isObject(value) && typeof value.$ref === 'string') found.add(value);
  if (typeof value === 'object' && value !== null) for (const each of Object.values(value)) referrersIn(each, found);
  return found;
}

/** Brings the files that a description refers to into it, so that every reference that can be followed is a local one. */
async function gatherParts(document: Json, root: URL, readPart: ReadPart): Promise<Json> {
  const parts: Json = {};
  const unread: Json = {};
  const folder = new URL('.', root).href;
  const nameOf = ({ href }: URL) => (href.startsWith(folder) ? href.slice(folder.length) : href);
  const queue: Array<[unknown, URL]> = [[document, root]];
  let bytes = 0;

  async function load(url: URL, name: string): Promise<void> {
    if (queue.length + Object.keys(unread).length > MOST_PARTS)
      throw refusal(`The description has over ${MOST_PARTS} files.`, 'Bundle it into one.');
    const isData = /\.(?:json|ya?ml)$/i.test(url.pathname);
    const text = isData ? await readPart(url) : { unread: 'it is not a JSON or YAML file' };
    if (typeof text !== 'string') {
      unread[name] = text.unread;
      return;
    }
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_DOCUMENT_BYTES) throw tooLarge('The description, with its other files,');
    parts[name] = await readDocument(text).catch((error) => {
      throw error instanceof Problem ? refusal(`In ${name}: ${error.message}`, error.fix) : error;
    });
    queue.push([parts[name], url]);
  }

  for (const [content, base] of queue)
    for (const referrer of referrersIn(content)) {
      const [file = '', pointer = ''] = referrer.$ref.split('#');
      const url = file ? URL.parse(file.replaceAll('\\', '/'), base.href) : base;
      if (!url) continue;
      const name = nameOf(url);
      const isRoot = url.href === root.href;
      if (!isRoot && !Object.hasOwn(parts, name) && !Object.hasOwn(unread, name)) await load(url, name);
      const key = name.replaceAll('~', '~0').replaceAll('/', '~1').replaceAll('%', '%25');
      if (Object.hasOwn(unread, name)) referrer.$ref = `${name}${pointer && `#${pointer}`}`;
      else referrer.$ref = isRoot ? `#${pointer}` : `#/${PARTS}/${key}${pointer}`;
    }
  return { ...document, [PARTS]: { ...document[PARTS], ...parts }, [UNREAD]: unread };
}

/** Why a reference led nowhere, in the names that its author used. */
export function explainReference(ref: string, document: Json): string {
  const [, file, pointer] = new RegExp(`^#/${PARTS}/([^/]+)(.*)`).exec(ref) ?? [];
  if (file) return `The reference ${file.replaceAll('~1', '/')}#${pointer} points at nothing.`;
  if (ref.startsWith('#')) return `The reference ${ref} points at nothing.`;
  const reason = document[UNREAD]?.[ref.split('#')[0] ?? ''];
  return `Did not follow ${ref}: ${typeof reason === 'string' ? reason.slice(0, 100) : 'it is in another file'}.`;
}

export async function whole(text: string, root: URL, readPart: ReadPart): Promise<string> {
  return mayHaveParts(text) ? JSON.stringify(await gatherParts(await readDescription(text), root, readPart)) : text;
}
