import { parseDocument } from 'yaml';
import { type Fields, isFields, plainName, textOf } from './fields.ts';
import { MAX_TEXT_BYTES, MOST_TAGS } from './limits.ts';
import { piecesOf, sectionsOf } from './outline.ts';
import { bytesOf, partsOf } from './parts.ts';
import { readTime } from './times.ts';

const LONGEST_TITLE = 200;
const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const INLINE_TAG = /(?<=^|\s)#(?![\da-f]{6}\b|\d+\b)([\p{L}\p{N}_][\p{L}\p{N}\p{M}_/-]{0,99})/giu;
const TAGGING = ['tags', 'tag', 'keywords', 'categories'];
const DATING = [
  'date',
  'created',
  'datecreated',
  'createdat',
  'updated',
  'modified',
  'datemodified',
  'updatedat',
  'lastmod',
];
/** These tell a program how to show the page. */
const STYLING = [
  'cssclass',
  'cssclasses',
  'layout',
  'editor',
  'published',
  'publish',
  'permalink',
  'slug',
  'sidebarposition',
];

export interface Page {
  title: string;
  /** Its text, in pieces that each fit one memory. None if it is empty. */
  parts: string[];
  tags: string[];
  /** The date that it states, or that its name does. */
  date: string | undefined;
  /** The id of the memory that the file shows, if `memory mirror` wrote it. */
  mirrorOf: string | undefined;
  /** What could not be read as it was meant. */
  remarks: string[];
}

/** Every value is read as text, so that 010 and 1.10 stay as they were written. */
function propertiesIn(yaml: string): Fields | undefined {
  const document = parseDocument(
    yaml.replace(/^(tags?:.*|\s*- #.*)$/gim, (line) => line.replaceAll('#', '')),
    { schema: 'failsafe' },
  );
  try {
    const value: unknown = document.errors.length === 0 && (document.toJS() ?? {});
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Cuts between sections, else between paragraphs. A piece that begins within a section repeats its heading. */
function splitPage(text: string): string[] {
  if (bytesOf(text) <= MAX_TEXT_BYTES) return text ? [text] : [];
  const parts: string[] = [];
  let room = 0;
  for (const { headings, level, body } of sectionsOf(text)) {
    const lines = headings.map(
      (name, at) => `${'#'.repeat(level - headings.length + at + 1)} ${name.slice(0, LONGEST_TITLE)}\n`,
    );
    const fits = (piece: string) => bytesOf(piece) <= MAX_TEXT_BYTES - 6 * 4 * LONGEST_TITLE - 100;
    const pieces = fits(body)
      ? [body]
      : body.split(/(?<=\n)/).flatMap((line) => (fits(line) ? line : partsOf(line, 8192)));
    for (const [at, piece] of pieces.entries()) {
      const addition = (at === 0 && level > 0 ? `${'#'.repeat(level)} ${headings.at(-1)}\n` : '') + piece;
      const isNew = bytesOf(addition) > room;
      if (isNew) parts.push(lines.join('') + piece);
      else parts[parts.length - 1] += addition;
      room = isNew ? MAX_TEXT_BYTES - bytesOf(parts.at(-1) ?? '') : room - bytesOf(addition);
    }
  }
  return parts.filter((part) => part.trim());
}

const listOf = (value: unknown) =>
  (Array.isArray(value)
    ? value.flat(2)
    : (textOf(value) ?? '').split(/[,;]/.test(textOf(value) ?? '') ? /[,;]/ : /\s+/)
  ).flatMap((each) => textOf(each)?.trim().replace(/^#/, '').slice(0, LONGEST_TITLE).toLowerCase() || []);

const inWords = (value: unknown): string =>
  textOf(value) ?? (Array.isArray(value) ? value.map(inWords).join(', ') : value ? JSON.stringify(value) : '');

export function readPage(written: string, fileName: string, zone?: string): Page {
  const whole = written.replace(/\r\n?/g, '\n');
  const [front = '', yaml] = FRONT_MATTER.exec(whole) ?? [];
  const properties = yaml === undefined ? {} : propertiesIn(yaml);
  const remarks = properties ? [] : ['its front matter is not YAML, and was kept as text'];
  const body = (properties ? whole.slice(front.length) : whole).replace(/^\s*\n/, '').trimEnd();
  const entries = Object.entries(properties ?? {}).map(([name, value]) => ({ name, key: plainName(name), value }));
  const property = (wanted: string) => entries.find(({ key }) => key === wanted)?.value;

  const dating = DATING.find((key) => inWords(property(key)));
  const stated = dating && readTime(inWords(property(dating)).replace(/^\[\[|\]\]$/g, ''), zone);
  if (dating && !stated)
    remarks.push(
      `its date ${JSON.stringify(inWords(property(dating)).slice(0, 40))} is unclear, and was kept as text; write it as 2026-01-31`,
    );

  const prose = piecesOf(body).flatMap(({ text, isCode }) =>
    isCode ? [] : text.replace(/`[^`\n]*`|^(?: {4}|\t)(?!\s*[-*+\d]).*/gm, ''),
  );
  const inline = [...prose.join('\n').matchAll(INLINE_TAG)].map(([, tag = '']) => tag.toLowerCase());
  const tags = [...new Set([...TAGGING.flatMap((key) => listOf(property(key))), ...inline])];
  if (tags.length > MOST_TAGS) remarks.push(`only ${MOST_TAGS} of its ${tags.length} tags were kept`);

  // Other properties are facts like any other: "ip: 10.0.0.5".
  const facts = entries
    .filter(({ key, value }) => inWords(value) && !['title', ...TAGGING, ...STYLING, stated && dating].includes(key))
    .map(({ name, value }) => `${name}: ${inWords(value)}\n`);
  const [before, opening, ...rest] = sectionsOf(body);
  // One of several top headings names only its own section.
  const isTitled =
    opening?.level === 1 && !before?.body.replace(INLINE_TAG, '').trim() && rest.every(({ level }) => level > 1);
  const title = textOf(property('title'))?.trim() || (isTitled && opening.headings[0]) || fileName;
  return {
    title: title.slice(0, LONGEST_TITLE),
    parts: splitPage([facts.join(''), body].filter(Boolean).join('\n').trimEnd()),
    tags: tags.slice(0, MOST_TAGS),
    date: stated || readTime(/\d{4}-\d\d-\d\d/.exec(fileName)?.[0] ?? '', zone),
    mirrorOf: property('kind') && property('state') ? textOf(property('id')) : undefined,
    remarks,
  };
}
