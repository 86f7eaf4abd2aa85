import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { refusal } from '../../platform/problem.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { MAX_DOCUMENT_BYTES, tooLarge } from './document.ts';
import { whole } from './parts.ts';

export function readText(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw refusal(`There is no file at ${path}.`, 'Check the path.');
  if (file.size > MAX_DOCUMENT_BYTES) throw tooLarge(path);
  return decodeText(readFileSync(path));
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
