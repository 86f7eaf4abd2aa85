import { serialize } from 'node:v8';
import type { Database } from 'better-sqlite3';
import type { Json } from '../../formats/openapi/json.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import type { Changes, Parsed } from '../model.ts';
import { hashOf } from './content.ts';
import { buildPack } from './packing.ts';
import { read, type Task } from './reading.ts';

const MOST_WARNINGS = 50;
const UNCHANGED: Changes = { added: 0, changed: 0, removed: 0 };

export interface IndexingInput {
  database: string;
  now: number;
  tasks: Task[];
  remove?: string;
}

export type Outcome = Changes | { message: string; fix: string };

/** Hashes that also cover the schemas that a callable refers to, directly or through one other. */
function contentHashes({ entries, definitions }: Parsed): string[] {
  const refsIn = (text: string) => [...text.matchAll(/"\$ref":"([^"]*)"/g)].map(([, ref = '']) => ref);
  const texts = new Map([...definitions].map(([ref, schema]) => [ref, JSON.stringify(schema)]));
  const deepen = (text: string, inner: Map<string, string>) =>
    hashOf(
      text +
        refsIn(text)
          .map((ref) => inner.get(ref))
          .join(),
    );
  const shallow = new Map([...texts].map(([ref, text]) => [ref, hashOf(text)]));
  const deep = new Map([...texts].map(([ref, text]) => [ref, deepen(text, shallow)]));
  return entries.map((entry) => deepen(JSON.stringify(entry), deep).slice(0, 16));
}

/** Replaces a source in one transaction, so that readers see all of the old index or all of the new. */
function replace(db: Database, task: Task, hash: string, found: Parsed, now: number): Changes {
  const { name, kind, location } = task;
  const parsed = { ...found, entries: [...new Map(found.entries.map((entry) => [entry.outline.key, entry])).values()] };
  const { entries, definitions, title, version, warnings } = parsed;
  const ids = entries.map(({ outline }) => `${name}:${outline.key}`);
  const hashes = contentHashes(parsed);
  const pack = serialize(buildPack(parsed, ids));
  const unlisted = warnings.length - MOST_WARNINGS;
  const shown = JSON.stringify([
    ...warnings.slice(0, MOST_WARNINGS),
    ...(unlisted > 0 ? [`And ${unlisted} more.`] : []),
  ]);
  const write = db.transaction(() => {
    const isCurrent = db.prepare('select 1 from sources where name = ? and location is ?').get(name, location);
    if (task.refresh && !isCurrent) return UNCHANGED;
    const before = new Map(
      db.prepare<[string], [string, string]>('select id, hash from callables where source = ?').raw().all(name),
    );
    const put = db.prepare('insert or replace into callables values (?, ?, ?, ?, ?)');
    const [drop, dropVector] = ['callables', 'vectors'].map((table) => db.prepare(`delete from ${table} where id = ?`));
    const changes = { ...UNCHANGED };
    for (const [at, { outline, detail }] of entries.entries()) {
      const id = ids[at] ?? '';
      if (before.get(id) !== hashes[at]) {
        changes[before.has(id) ? 'changed' : 'added']++;
        put.run(id, name, hashes[at], JSON.stringify(outline), JSON.stringify(detail));
        dropVector?.run(id);
      }
      before.delete(id);
    }
    for (const id of before.keys()) for (const statement of [drop, dropVector]) statement?.run(id);
    db.prepare('delete from definitions where source = ?').run(name);
    const define = db.prepare('insert into definitions values (?, ?, ?)');
    for (const [ref, schema] of definitions) define.run(name, ref, JSON.stringify(schema));
    db.prepare('insert or replace into packs values (?, ?)').run(name, pack);
    const row = [name, kind, location, title, version, hash, entries.length, now, now, shown];
    db.prepare('insert or replace into sources values (?, ?, ?, ?, ?, ?, ?, ?, ?, null, ?)').run(row);
    return { ...changes, removed: before.size };
  });
  return write.immediate();
}

function explained(error: unknown): Problem {
  const problem = toProblem(error);
  if (problem.code !== 'INTERNAL') return problem;
  return new Problem(
    'BAD_INPUT',
    `It could not be read: ${(error as Json).code ?? (error as Error).message}.`,
    'Check that it is whole and readable.',
  );
}

export async function index(db: Database, task: Task, now: number): Promise<Outcome> {
  const { name, kind, location } = task;
  try {
    const { hash, parse } = await read(task);
    const confirm =
      'update sources set checked_at = ?, error = null where name = ? and hash = ? and kind = ? and location is ?';
    const isSame = db.prepare(confirm).run(now, name, hash, kind, location).changes > 0;
    return isSame ? UNCHANGED : replace(db, task, hash, await parse(), now);
  } catch (error) {
    const { message, fix, text } = explained(error);
    // If replacing a source from another location fails, the existing source is not marked as failing.
    db.prepare('update sources set checked_at = ?, error = ? where name = ? and location = ?').run(
      now,
      text,
      name,
      location,
    );
    return { message, fix };
  }
}

export function remove(db: Database, name: string): void {
  db.transaction(() => {
    db.prepare('delete from vectors where id in (select id from callables where source = ?)').run(name);
    for (const table of ['callables', 'definitions', 'packs'])
      db.prepare(`delete from ${table} where source = ?`).run(name);
    db.prepare('delete from sources where name = ?').run(name);
  }).immediate();
}
