import { toBase64url } from '@exodus/bytes/base64.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { refusal } from '../../platform/problem.ts';
import { parsedJson } from '../../platform/text/parsing.ts';
import { isMachinery, readContent, withoutThinking } from './content.ts';
import { conversationOf, fromSlack, unwrapped } from './exports.ts';
import { withoutRecalled } from './fencing.ts';
import { type Fields, fieldsOf, first, isFields, plainName, textOf } from './fields.ts';
import { partsOf } from './parts.ts';
import { readTime } from './times.ts';

const LONGEST_LABEL = 200;
const DEEPEST = 8;
const UNSPOKEN_ROLES = /^(?:system|developer|tool|function)$/i;
const ATTACHED = [
  'attachments',
  'files',
  'images',
  'photo',
  'file',
  'embeds',
  'stickers',
  'poll',
  'locationinformation',
  'contactinformation',
];

export const SHAPES_READ =
  'These are read: Markdown files or a folder of them; the exports of ChatGPT, Claude, Open WebUI, Telegram, Slack and DiscordChatExporter, as JSON or zipped; JSON or JSON Lines with a role or speaker, and content or text; and an export of memory.';

type LeftOut =
  | 'no speaker and text that could be read'
  | 'an image or another attachment'
  | 'only system, tool or recalled text'
  | 'thinking or tool calls beside the reply'
  | 'versions that were edited or regenerated';

export interface Line {
  number: number;
  value: unknown;
}

export interface Turn {
  text: string;
  speaker: string;
  thread: string;
  title: string | undefined;
  sourceRef: string;
  occurredAt: string | undefined;
}

/** The parser's own words are left out, since they may quote the file. */
function placeOfFault(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const [, offset] = /at position (\d+)/.exec((error as Error).message) ?? [];
    if (offset) return ` at line ${text.slice(0, Number(offset)).split('\n').length}`;
  }
  return '';
}

/** The values of a JSON Lines file, or of one JSON document. A last line that is still being written is left for next time. */
export function readLines(text: string): { lines: Line[]; unit: 'line' | 'item'; unfinished: boolean } {
  const whole = parsedJson(text);
  if (whole !== undefined)
    return {
      lines: unwrapped(whole).map((value, index) => ({ number: index + 1, value })),
      unit: 'item',
      unfinished: false,
    };
  const rows = text.split(/\r\n?|\n/);
  const lines = rows.flatMap((row, index) => (row.trim() ? { number: index + 1, value: parsedJson(row.trim()) } : []));
  const broken = lines.find(({ value }) => value === undefined);
  if (!broken) return { lines, unit: 'line', unfinished: false };
  if (broken.number === rows.length && lines.length > 1)
    return { lines: lines.slice(0, -1), unit: 'line', unfinished: true };
  if (broken !== lines[0]) throw refusal(`Line ${broken.number} is not JSON.`, 'Each line must hold one JSON object.');
  if (/^\s*(?:\{|\[\s*\{)/.test(text))
    throw refusal(`Its JSON is damaged or cut short${placeOfFault(text)}.`, 'Export it again.');
  throw refusal(`Line ${broken.number} is not JSON, and the name does not end in .md.`, SHAPES_READ);
}

/** Clients nest the message, and spell its fields in their own ways. */
function flattened(fields: Fields, depth = 0): Fields {
  const own: Fields = Object.fromEntries(Object.entries(fields).map(([name, value]) => [plainName(name), value]));
  const inner = [own.message, own.payload].find(isFields);
  return inner && depth < DEEPEST ? { ...own, message: undefined, ...flattened(inner, depth + 1) } : own;
}

const isUnspoken = (role: unknown) => typeof role === 'string' && UNSPOKEN_ROLES.test(role.trim());
const labelOf = (value: unknown) => textOf(value)?.trim().slice(0, LONGEST_LABEL) || undefined;
const isPresent = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

function speakerOf(fields: Fields): string {
  const said =
    first(fieldsOf(fields.userprofile), 'real_name', 'name') ??
    first(fields, 'speaker', 'author', 'sender', 'from', 'role', 'name', 'user', 'username');
  const named = isFields(said) ? (isUnspoken(said.role) ? said.role : first(said, 'name', 'username', 'role')) : said;
  return (typeof named === 'string' && labelOf(named)) || '';
}

function timeOf(fields: Fields, where: string, zone: string | undefined): string | undefined {
  const given = first(
    fields,
    'timestamp',
    'occurredat',
    'createdat',
    'dateunixtime',
    'date',
    'time',
    'createtime',
    'ts',
  );
  if (given === undefined) return undefined;
  const text = textOf(given) ?? JSON.stringify(given);
  const time = readTime(text, zone);
  if (time) return time;
  throw refusal(
    `${where}: the time ${JSON.stringify(text.slice(0, 40))} is unclear.`,
    'Write it as 2026-01-31T08:05:00Z.',
  );
}

/** What one message says, and what of it is left out. */
function readMessage(fields: Fields): { speaker: string; text: string; leftOut: LeftOut[] } {
  const speaker = speakerOf(fields);
  const { words, hasMachinery, hasAttachment } = readContent(
    first(fields, 'text', 'content', 'message', 'body', 'parts'),
  );
  const said = /^(?:user|human)$/i.test(speaker) ? words : withoutThinking(words);
  const text = withoutRecalled(fields.ts && fields.type === 'message' ? fromSlack(said) : said);
  const hasAsides = hasMachinery || said !== words || isPresent(fields.toolcalls);
  const isNotice = fields.type === 'service' || /^channel_/.test(textOf(fields.subtype) ?? '');
  const isUnsaid = isUnspoken(speaker) || isMachinery(fields) || fields.ismeta === true || isNotice;
  const isBlank = text.trim() === '';
  if (isUnsaid || (isBlank && (hasAsides || words.trim() !== '')))
    return { speaker, text: '', leftOut: ['only system, tool or recalled text'] };
  const isAttached = speaker && (hasAttachment || ATTACHED.some((name) => isPresent(fields[name])));
  const leftOut: LeftOut[] = [];
  if (isAttached) leftOut.push('an image or another attachment');
  else if (!speaker || isBlank) leftOut.push('no speaker and text that could be read');
  if (hasAsides) leftOut.push('thinking or tool calls beside the reply');
  return { speaker, text: speaker && !isBlank ? text : '', leftOut };
}

export interface Transcript {
  turns: Turn[];
  /** The numbers of the lines from which something was left out, by what it was. */
  leftOut: Map<LeftOut, number[]>;
}

const fingerprint = (...parts: unknown[]) =>
  toBase64url(sha256(new TextEncoder().encode(JSON.stringify(parts).normalize('NFKC')))).slice(0, 16);

/** The spoken turns of a transcript. Each gets the same reference on every reading, so a second import adds only what is new. */
export function readTranscript(lines: Line[], fileName: string, zone?: string, unit = 'line'): Transcript {
  const { turns, leftOut }: Transcript = { turns: [], leftOut: new Map() };
  const repeats = new Map<string, number>();
  for (const { number, value: whole } of lines) {
    const omitted = new Set<LeftOut>();
    // A stack, since replies may be nested as deep as a conversation is long.
    const pending = [{ value: whole, thread: fileName, title: undefined as string | undefined }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const value = fieldsOf(next.value);
      const [exported, fields] = [conversationOf(value), flattened(value)];
      const held = exported?.messages ?? [fields.messages, fields.messagestree].find(Array.isArray);
      const named = labelOf(exported?.thread ?? first(fields, 'thread', 'threadid', 'sessionid', 'conversationid'));
      const isOneOfMany = held && next.thread === fileName && lines.length > 1;
      const thread = named ?? (isOneOfMany ? `${fileName}#${number}` : next.thread).trim().slice(0, LONGEST_LABEL);
      const title = (held && labelOf(exported?.title ?? fields.title)) || next.title;
      const inner =
        held ??
        [fields.children, fields.replies].flat().filter((each) => isFields(each) && !('ts' in each && !each.text));
      for (let at = inner.length - 1; at >= 0; at--) pending.push({ value: inner[at], thread, title });
      if (exported?.hasOtherBranches) omitted.add('versions that were edited or regenerated');
      if (held) continue;
      const { speaker, text, leftOut: reasons } = readMessage(fields);
      for (const reason of reasons) omitted.add(reason);
      if (!text) continue;
      const occurredAt = timeOf(fields, `${unit === 'line' ? 'Line' : 'Item'} ${number}`, zone);
      for (const part of partsOf(text)) {
        const key = `${thread}#${fingerprint(speaker, part, occurredAt)}`;
        repeats.set(key, (repeats.get(key) ?? 0) + 1);
        turns.push({ text: part, speaker, thread, title, occurredAt, sourceRef: `${key}.${repeats.get(key)}` });
      }
    }
    for (const reason of omitted) (leftOut.get(reason) ?? leftOut.set(reason, []).get(reason))?.push(number);
  }
  return { turns, leftOut };
}
