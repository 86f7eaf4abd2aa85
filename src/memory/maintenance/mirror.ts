import { refusal } from '../../platform/problem.ts';
import { fold } from '../../platform/text/words.ts';
import { holdsCode } from '../guard/secrets.ts';
import type { Link, Memory } from '../model.ts';
import { isOpen, RULES } from '../model.ts';
import { tagsOf } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';

const PAGE_ROWS = 100;

export interface MirrorFile {
  path: string;
  text: string;
}

export interface MirrorPage {
  files: MirrorFile[];
  endCursor: string | null;
}

const slug = (text: string) =>
  (fold(text).match(/[\p{L}\p{N}]{1,20}/gu) ?? [])
    .slice(0, 6)
    .join('-')
    .slice(0, 50)
    .toWellFormed()
    .replace(/\uFFFD/g, '') || 'untitled';
// A credential or a door code must not end up in a file's name.
const nameOf = ({ title, name, text, id, warning }: Memory) =>
  `${warning ? 'flagged' : holdsCode(`${title ?? name ?? ''} ${text}`) ? 'code' : slug(title ?? name ?? text.slice(0, 200))}-${id}`;

function markdownOf(memory: Memory, links: string[]): string {
  const { id, kind, state, title, name, occurredAt, text } = memory;
  const fields = {
    id,
    kind: kind.toLowerCase(),
    state: state.toLowerCase(),
    title: title ?? name,
    tags: tagsOf(memory),
    date: new Date(occurredAt),
  };
  // JSON is YAML, and keeps a title from being read as anything but text.
  const front = Object.entries(fields).flatMap(([field, value]) =>
    value === null ? [] : `${field}: ${JSON.stringify(value)}`,
  );
  return ['---', ...front, '---', '', text, ...(links.length > 0 ? ['', ...links] : []), ''].join('\n');
}

/** Every memory that holds or was superseded, apart from logs and the turns of conversations. */
const isMirrored = (memory: Memory) =>
  (isOpen(memory) || memory.state === 'SUPERSEDED') && memory.thread === null && !RULES[memory.kind].onRequest;

function targetOf(store: Store, { toType, toId }: Link): string | undefined {
  if (toType !== 'Memory') return `${toType} ${toId}`.replace(/[[\]|#^\n]/g, ' ');
  const other = store.byId(toId);
  return other && isMirrored(other) ? nameOf(other) : undefined;
}

function fileOf(store: Store, memory: Memory): MirrorFile {
  const links = store
    .sql<Link>('select * from links where fromId = ? order by rowid')
    .all(memory.id)
    .flatMap((link) => {
      const target = targetOf(store, link);
      return target ? `- ${link.type.toLowerCase().replace('_', ' ')} [[${target}]]` : [];
    });
  return {
    path: `${memory.namespace.split('/').map(slug).join('/')}/${nameOf(memory)}.md`,
    text: markdownOf(memory, links),
  };
}

export function mirrorPage(store: Store, after?: string | null): MirrorPage {
  if (!/^\d{0,15}$/.test(after ?? '')) throw refusal('That is not a cursor.', 'Pass an `endCursor` as `after`.');
  const rows = store
    .sql<Memory>('select * from memories where seq > ? and thread is null order by seq limit ?')
    .all(Number(after ?? 0), PAGE_ROWS);
  return {
    files: rows.filter(isMirrored).map((memory) => fileOf(store, memory)),
    endCursor: rows.length === PAGE_ROWS ? String(rows.at(-1)?.seq) : null,
  };
}
