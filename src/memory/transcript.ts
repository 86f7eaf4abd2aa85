import { hash } from 'node:crypto';
import { DateTime } from 'luxon';
import { MAX_TEXT_BYTES, refusal } from './model.ts';
import { withoutRecalled } from './recalled.ts';

const LONGEST_THREAD = 200;
const DEEPEST = 8;
const UNSPOKEN_ROLES = /^(?:system|developer|tool|function)$/i;
const MACHINERY = /tool|function|thinking|reasoning/;
/** Below this an epoch time is in seconds: as milliseconds it would be before 1974. */
const SECONDS_BELOW = 1e11;

type LeftOut =
  'no speaker and text that could be read' | 'an image or another attachment' | 'only system, tool or recalled text';
type Fields = Record<string, unknown>;

export interface Line {
  number: number;
  value: unknown;
}

export interface Turn {
  text: string;
  speaker: string;
  thread: string;
  sourceRef: string;
  occurredAt: string | undefined;
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The values of a JSON Lines file, or of one JSON document. A last line that is still being written is left for next time. */
export function readLines(text: string): { lines: Line[]; unfinished: boolean } {
  const whole = parsed(text);
  if (whole !== undefined)
    return { lines: [whole].flat().map((value, index) => ({ number: index + 1, value })), unfinished: false };
  const rows = text.split(/\r\n?|\n/);
  const lines = rows.flatMap((row, index) => (row.trim() ? { number: index + 1, value: parsed(row.trim()) } : []));
  const broken = lines.find(({ value }) => value === undefined);
  if (!broken) return { lines, unfinished: false };
  if (broken.number === rows.length && lines.length > 1) return { lines: lines.slice(0, -1), unfinished: true };
  throw refusal(`Line ${broken.number} is not JSON.`, 'Each line must hold one JSON object. Nothing was imported.');
}

/** Clients nest the message, and spell its fields in their own ways. */
function flattened(fields: Fields, depth = 0): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [name.toLowerCase().replace(/[\s_-]/g, ''), value]);
  const own: Fields = Object.fromEntries(entries);
  const inner = [own.message, own.payload].find(isFields);
  return inner && depth < DEEPEST ? { ...own, message: undefined, ...flattened(inner, depth + 1) } : own;
}

const textOf = (value: unknown) => (typeof value === 'object' || value === undefined ? undefined : String(value));

const first = (fields: Fields, ...names: string[]) =>
  names.map((name) => fields[name]).find((value) => value !== undefined && value !== null && value !== '');

/** What was said. Tool calls, their results and thinking are other kinds of block. */
function wordsOf(content: unknown, depth = 0): string {
  if (depth > DEEPEST) return '';
  if (typeof content === 'string' || typeof content === 'number') return String(content);
  if (Array.isArray(content))
    return content
      .map((each) => wordsOf(each, depth + 1))
      .filter(Boolean)
      .join('\n');
  return isFields(content) && /text$/.test(textOf(content.type) ?? 'text')
    ? wordsOf(content.text ?? content.parts, depth + 1)
    : '';
}

function timeOf(given: unknown, number: number, zone: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  const text = (textOf(given) ?? JSON.stringify(given)).trim();
  const epoch = /^\d{9,13}(\.\d+)?$/.test(text) ? Number(text) : undefined;
  const readings = epoch
    ? [DateTime.fromMillis(epoch < SECONDS_BELOW ? epoch * 1000 : epoch)]
    : [
        DateTime.fromISO(text.replace(/^(\d{4})\/(\d\d)\//, '$1-$2-'), { zone }),
        DateTime.fromSQL(text.replace(/\//g, '-'), { zone }),
        DateTime.fromRFC2822(text),
      ];
  const time = /^\d{4}[-/]|[a-z]{3}/i.test(text) || epoch ? readings.find(({ isValid }) => isValid) : undefined;
  if (time) return new Date(time.toMillis()).toISOString();
  throw refusal(
    `Line ${number}: the time ${JSON.stringify(text.slice(0, 40))} is unclear.`,
    'Write it as 2026-01-31T08:05:00Z. Nothing was imported.',
  );
}

function partsOf(text: string): string[] {
  if (Buffer.byteLength(text) <= MAX_TEXT_BYTES) return [text];
  // No character takes more than four bytes.
  return (text.match(new RegExp(`[^]{1,${MAX_TEXT_BYTES / 4}}`, 'gu')) ?? []).filter((part) => part.trim());
}

function speakerOf(fields: Fields): string {
  const said = first(fields, 'speaker', 'author', 'sender', 'from', 'role', 'name', 'user', 'username');
  const named = isFields(said) ? (isUnspoken(said.role) ? said.role : first(said, 'name', 'username', 'role')) : said;
  return typeof named === 'string' ? named.trim().slice(0, LONGEST_THREAD) : '';
}

const isUnspoken = (role: unknown) => typeof role === 'string' && UNSPOKEN_ROLES.test(role.trim());

/** Whether it holds only what is never kept, such as thinking, tool calls and their results. */
const isMachinery = (content: unknown) =>
  [content].flat().every((block) => isFields(block) && MACHINERY.test(textOf(block.type) ?? ''));

const isAttachment = (block: unknown) =>
  isFields(block) && !isMachinery(block) && !/text$/.test(textOf(block.type) ?? 'text');

export interface Transcript {
  turns: Turn[];
  /** The numbers of the lines from which something was left out, by what it was. */
  leftOut: Map<LeftOut, number[]>;
}

/** The spoken turns of a transcript. Each gets the same reference on every reading, so a second import adds only what is new. */
export function readTranscript(lines: Line[], fileName: string, zone?: string): Transcript {
  const repeats = new Map<string, number>();
  const leftOut: Transcript['leftOut'] = new Map();
  const leaveOut = (what: LeftOut, number: number): Turn[] => {
    const numbers = leftOut.get(what) ?? [];
    if (numbers.at(-1) !== number) numbers.push(number);
    leftOut.set(what, numbers);
    return [];
  };
  const read = (value: unknown, number: number, usualThread: string, depth = 0): Turn[] => {
    if (!isFields(value)) return leaveOut('no speaker and text that could be read', number);
    const fields = flattened(value);
    const thread = (textOf(first(fields, 'thread', 'threadid', 'sessionid', 'conversationid')) ?? usualThread)
      .trim()
      .slice(0, LONGEST_THREAD);
    if (Array.isArray(fields.messages) && depth < DEEPEST) {
      const own = thread === fileName && lines.length > 1 ? `${thread}#${number}` : thread;
      return fields.messages.flatMap((message) => read(message, number, own, depth + 1));
    }
    const [speaker, content] = [speakerOf(fields), first(fields, 'text', 'content', 'message', 'body', 'parts')];
    const written = wordsOf(content);
    const text = withoutRecalled(written);
    const isUnsaid = isUnspoken(speaker) || isMachinery(fields) || fields.ismeta === true;
    if (isUnsaid || (text.trim() === '' && (written.trim() !== '' || isMachinery(content) || fields.toolcalls)))
      return leaveOut('only system, tool or recalled text', number);
    if (speaker && [content].flat().some(isAttachment)) leaveOut('an image or another attachment', number);
    else if (!speaker || text.trim() === '') leaveOut('no speaker and text that could be read', number);
    if (!speaker || text.trim() === '') return [];
    const occurredAt = timeOf(first(fields, 'timestamp', 'occurredat', 'createdat', 'date', 'time'), number, zone);
    return partsOf(text).map((part) => {
      const key = `${thread}#${hash('sha256', JSON.stringify([speaker, part, occurredAt]).normalize('NFKC'), 'base64url').slice(0, 16)}`;
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
      return { text: part, speaker, thread, occurredAt, sourceRef: `${key}.${repeats.get(key)}` };
    });
  };
  return { turns: lines.flatMap(({ number, value }) => read(value, number, fileName)), leftOut };
}
