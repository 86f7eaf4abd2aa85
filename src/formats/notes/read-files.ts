// Reads what someone chose to import. It runs in the command and in the browser, so that a large export never holds up the server.
import { unzipSync } from 'fflate';
import { Problem, refusal } from '../../platform/problem.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { fieldsOf } from './fields.ts';
import { type Page, readPage } from './markdown.ts';
import { type Line, readLines, readTranscript, SHAPES_READ, type Turn } from './transcript.ts';

const MOST_NAMED = 20;
/** A longer text does not fit in a string. */
const LARGEST_BYTES = 500 * 1024 * 1024;
const MARKDOWN = /\.(?:md|markdown|mdx|mdown|mkd)$/i;
const CHAT = /\.(?:json|jsonl|ndjson)$/i;

export interface GivenFile {
  /** Within the folder, with slashes. */
  path: string;
  bytes: number;
  changedAt?: number;
  read(): Promise<Uint8Array> | Uint8Array;
}

export interface Given {
  /** Its name, if the files are all of one folder. */
  folder?: string;
  files: GivenFile[];
}

export interface Contents {
  folder?: string;
  pages: Array<Omit<Page, 'remarks'> & { path: string; changedAt: string | undefined }>;
  turns: Turn[];
  /** The lines of an export of memory. */
  records: Line[];
  /** One sentence for each thing that was skipped or could not be read properly. */
  remarks: string[];
}

export const isHidden = (name: string) => /^(?:\.|node_modules$|__MACOSX$)/.test(name);
export const fewOf = (names: string[]) => listOf(names, MOST_NAMED);

function unzipped(name: string, archive: Uint8Array): Given {
  const sizes = new Map<string, number>();
  let contents: Record<string, Uint8Array>;
  try {
    contents = unzipSync(archive, {
      filter({ name: path, originalSize }) {
        if (!path.endsWith('/') && !path.startsWith('__MACOSX/')) sizes.set(path, originalSize);
        return (MARKDOWN.test(path) || CHAT.test(path)) && originalSize <= LARGEST_BYTES;
      },
    });
  } catch {
    throw refusal(`${name} could not be unpacked.`, 'Download it again, or unpack it and import the folder.');
  }
  const top = /^[^/]+\//.exec([...sizes.keys()][0] ?? '')?.[0];
  const root = top && [...sizes.keys()].every((path) => path.startsWith(top)) ? top : '';
  return {
    folder: root.slice(0, -1) || name.replace(/\.zip$/i, ''),
    files: [...sizes].map(([path, bytes]) => ({
      path: path.slice(root.length),
      bytes,
      read: () => contents[path] ?? new Uint8Array(),
    })),
  };
}

async function readFile(file: GivenFile, into: Contents, isAlone: boolean, zone: string | undefined): Promise<void> {
  const path = file.path.normalize();
  if (file.bytes > LARGEST_BYTES) throw refusal('It is over 500 MiB.', 'Export it in parts.');
  const text = decodeText(await file.read());
  if (!text.trim()) throw refusal('It is empty.', '');
  const name = file.path.replace(/(?<=[^/])\.[^./]*$/, '');
  const remarks: string[] = [];
  if (MARKDOWN.test(path)) {
    const { remarks: doubts, ...page } = readPage(text, name.normalize().replace(/.*\//, ''), zone);
    if (page.parts.length === 0) throw refusal('It is empty.', '');
    into.pages.push({ ...page, path, changedAt: file.changedAt ? new Date(file.changedAt).toISOString() : undefined });
    remarks.push(...doubts.map((doubt) => `${path}: ${doubt}.`));
  } else {
    const { lines, unit, unfinished } = readLines(text);
    if (typeof fieldsOf(lines[0]?.value).record === 'string') {
      if (unfinished) throw refusal('It ends in the middle of a line.', 'Export it again.');
      if (!isAlone) throw refusal('It is an export of memory.', 'Import it by itself.');
      into.records = lines;
    } else {
      const { turns, leftOut } = readTranscript(lines, name, zone, unit);
      if (turns.length === 0) throw refusal('It holds no turn of a conversation.', isAlone ? SHAPES_READ : '');
      into.turns = into.turns.concat(turns);
      const from = isAlone ? '' : ` of ${path}`;
      for (const [what, numbers] of leftOut) {
        const more = numbers.length > MOST_NAMED ? ` and ${numbers.length - MOST_NAMED} more` : '';
        const where = `${unit}${numbers.length > 1 ? 's' : ''} ${numbers.slice(0, MOST_NAMED).join(', ')}${more}`;
        remarks.push(`Left out, for holding ${what}: ${where}${from}.`);
      }
      if (unfinished) remarks.push(`The last line${from} is unfinished, and was left out.`);
    }
  }
  if (text.includes('\ufffd'))
    remarks.push(`${path}: some letters could not be read, and show as \ufffd. Save it as UTF-8.`);
  into.remarks.push(...remarks);
}

/** A single unreadable file is an error. Among several files, it is reported and the rest are read. */
export async function readFiles(given: Given, zone?: string): Promise<Contents> {
  const alone = given.folder === undefined && given.files.length === 1 ? given.files[0] : undefined;
  if (alone && /\.zip$/i.test(alone.path)) return readFiles(unzipped(alone.path, await alone.read()), zone);
  const contents: Contents = { folder: given.folder, pages: [], turns: [], records: [], remarks: [] };
  const skipped = new Map<string, Set<string>>();
  const skip = (why: string, path: string) => skipped.set(why, (skipped.get(why) ?? new Set()).add(path));
  // Among notes, a JSON file is most likely some program's settings.
  const isVault = given.folder !== undefined && given.files.some(({ path }) => MARKDOWN.test(path));
  const isChat = (path: string) => CHAT.test(path) && (!isVault || /(?:^|\/)conversations[^/]*$/.test(path));
  for (const file of [...given.files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const segments = file.path.split('/');
    const hidden = alone ? -1 : segments.findIndex(isHidden);
    if (hidden >= 0) skip('It is hidden, or belongs to a program.', segments.slice(0, hidden + 1).join('/'));
    else if (!alone && !MARKDOWN.test(file.path) && !isChat(file.path))
      skip(isVault ? 'It is not Markdown.' : 'It is neither Markdown nor JSON.', file.path);
    else
      await readFile(file, contents, !!alone, zone).catch((error) => {
        if (!(error instanceof Problem)) throw error;
        if (alone) throw refusal(`${file.path} was not imported. ${error.message}`, error.fix);
        skip(error.fix === SHAPES_READ ? error.message : `${error.message} ${error.fix}`.trim(), file.path);
      });
  }
  for (const [why, paths] of skipped)
    contents.remarks.push(`Left out ${fewOf([...paths])}. ${paths.size > 1 ? why.replace(/^It /, 'Each ') : why}`);
  if (contents.pages.length + contents.turns.length + contents.records.length > 0) return contents;
  throw refusal(['Nothing there could be imported.', ...contents.remarks].join(' '), SHAPES_READ);
}
