// Keeps notes in step with the Markdown files that they came from. Edits made here always win over the file.

import { isEditOf, OPENING_CHARS, unnumbered } from '../../formats/notes/filing.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import type { Memory } from '../model.ts';
import { isOpen } from '../model.ts';
import { raiseContradictions } from '../review/contradictions.ts';
import { fileMark, textMark } from '../store/derived-fields.ts';
import type { Store, Version } from '../store/store.ts';
import type { Viewer } from '../store/viewer.ts';
import { isWithin, ownNamespace } from '../store/viewer.ts';
import { draft } from './drafting.ts';
import { fileRef, knownFolders, NOTES, refsUnder } from './folders.ts';
import { add } from './saving.ts';
import { asImported, DOCUMENT } from './sections.ts';
import { hide } from './states.ts';
import { reword } from './updating.ts';

const STAMP = { action: 'IMPORT', by: 'import' };
const MOST_PARTS = 500;

export const PAGE_OUTCOMES = {
  ADDED: 'It is a new note.',
  UPDATED: 'Its note has a new version.',
  MOVED: 'It has the text of a file that is no longer there, and took over its note.',
  UNCHANGED: 'It is as it was at the last import.',
  LEFT_OUT: 'It was not taken. `remark` says why.',
} as const;

export interface PageInput {
  path: string;
  title: string;
  parts: string[];
  tags?: string[] | null;
  date?: number | null;
  changedAt?: number | null;
  mirrorOf?: string | null;
}

export interface PagesRequest {
  folder: string;
  place?: string | null;
  namespace?: string | null;
  paths?: string[] | null;
  withErased?: boolean | null;
  byName?: boolean | null;
  pages: PageInput[];
}

export interface PageResult {
  path: string;
  outcome: keyof typeof PAGE_OUTCOMES;
  remark?: string;
}

export interface Gone {
  id: string;
  path: string;
}

interface Import extends PagesRequest {
  store: Store;
  viewer: Viewer;
  prefix: string;
  /** The references of all of the folder's files, if they are known. */
  listed?: Set<string>;
}

const partRef = (ref: string, index: number) => (index === 0 ? ref : `${ref}#${index + 1}`);
const sameWording = (one: Version, other: Version) =>
  one.text.normalize() === other.text.normalize() &&
  one.title?.normalize() === other.title?.normalize() &&
  one.tags === other.tags;
/** A part that was archived because the file got shorter. */
const isSpare = ({ state, action }: Memory) => state === 'ARCHIVED' && action === STAMP.action;

const notesUnder = (store: Store, prefix: string) =>
  store
    .sql<Memory>(`select * ${NOTES} and sourceRef >= @prefix and sourceRef < @prefix || char(1114111)`)
    .all({ prefix });

function partsAt(store: Store, ref: string): Array<Memory | undefined> {
  const parts: Array<Memory | undefined> = [];
  for (const note of notesUnder(store, ref).filter((each) => fileRef(each) === ref))
    parts[Number(note.sourceRef?.slice(ref.length + 1) || 1) - 1] = note;
  return parts;
}

/** The note of a file that had this text under another name. */
function earlierNote({ store, listed, prefix, folder }: Import, first: Memory, gone: Memory[]): Memory | undefined {
  const renamed = gone.find((note) => asImported(store, note).text === first.text);
  if (renamed) return gone.splice(gone.indexOf(renamed), 1)[0];
  // Two folders of one name may hold the same file, and neither takes the other's note.
  const isOfNamesake = (ref: string) =>
    unnumbered(ref.slice(DOCUMENT.length).split('/')[0] ?? '') === unnumbered(folder);
  return store
    .sql<Memory>(`select * ${NOTES} and digest = ?`)
    .all(first.digest)
    .find(
      (note) =>
        note.sourceRef?.startsWith(DOCUMENT) &&
        !(listed && (note.sourceRef.startsWith(prefix) || isOfNamesake(note.sourceRef))) &&
        sameWording(note, first),
    );
}

function wasErased(store: Store, part: Memory, known: Memory | undefined): boolean {
  const stubs = store.sql(`select 1 from memories where (digest = ? or identity = ?) and state = 'ERASED'`);
  return stubs.get(textMark(part), known ? null : fileMark(part)) !== undefined;
}

function whyLeftOut(job: Import, drafts: Memory[], known: Array<Memory | undefined>): string | undefined {
  const { store, withErased } = job;
  const notes = known.flatMap((note) => (note && !isSpare(note) ? note : []));
  const edited = notes.find(
    (note) => !sameWording(note, asImported(store, note)) && !drafts.some((part) => sameWording(note, part)),
  );
  if (edited)
    return `it has changed, but its note ${edited.id} was edited here, and stays. To follow the file again, revert the note to version ${asImported(store, edited).version}.`;
  if (!withErased && drafts.some((part, at) => wasErased(store, part, known[at])))
    return 'it was erased here. To bring it back, import it with --with-erased.';
  return undefined;
}

/** A file cannot be an edit of a note if it has another text, or was last saved before that note was imported. */
function isAnotherFile(store: Store, note: Memory, { parts: [text = ''], changedAt }: PageInput): boolean {
  const imported = asImported(store, note);
  return (changedAt ?? Infinity) < imported.changedAt || !isEditOf(imported.text.slice(0, OPENING_CHARS), text);
}

function write(store: Store, part: Memory, note: Memory | undefined, isDated: boolean): Memory {
  if (!note) return raiseContradictions(store, add(store, { ...part, action: STAMP.action }));
  const { text, title, tags, occurredAt, validFrom } = part;
  const isRedated = isDated ? occurredAt !== note.occurredAt : text !== note.text;
  if (!isSpare(note) && !isRedated && sameWording(asImported(store, note), part)) return note;
  const changes = {
    text,
    title,
    tags,
    ...(isRedated && { occurredAt, validFrom }),
    ...(isSpare(note) && { state: part.state }),
  };
  return reword(store, note, changes, { ...STAMP, reason: 'Its file changed.' });
}

function importPage(job: Import, page: PageInput, gone: Memory[]): Omit<PageResult, 'path'> {
  const { store, viewer, namespace, prefix, listed } = job;
  const [ref, now] = [prefix + page.path, store.clock.now()];
  if (page.mirrorOf && store.byId(page.mirrorOf))
    return { outcome: 'LEFT_OUT', remark: 'it mirrors a memory of this store.' };
  let known = partsAt(store, ref);
  // A new part goes wherever the first was moved to.
  const common = {
    namespace: known[0]?.namespace ?? namespace,
    origin: 'IMPORT',
    author: STAMP.by,
    title: page.title,
    tags: page.tags,
  } as const;
  const occurredAt = page.date ?? Math.min(page.changedAt ?? now, now);
  let drafts: Memory[];
  try {
    if (page.parts.length === 0 || page.parts.length > MOST_PARTS)
      throw refusal('It is empty, or too long.', 'Split it.');
    drafts = page.parts.map((text, at) =>
      draft({ ...common, occurredAt, text, sourceRef: partRef(ref, at) }, viewer, now),
    );
  } catch (error) {
    if (error instanceof Problem) return { outcome: 'LEFT_OUT', remark: error.text.replace('`sourceRef`', 'Its path') };
    throw error;
  }

  const found = known.length === 0 && drafts[0] ? earlierNote(job, drafts[0], gone) : undefined;
  const earlier = found && isWithin(found.namespace, viewer.within) ? found : undefined;
  if (earlier && !listed) return { outcome: 'UNCHANGED' };
  if (earlier)
    known = partsAt(store, fileRef(earlier)).map(
      (note, at) => note && store.write({ ...note, sourceRef: partRef(ref, at) }, note),
    );

  const notes = known.flatMap((note) => (note && !isSpare(note) ? note : []));
  const hidden = notes.find((note) => !isOpen(note));
  if (hidden)
    return {
      outcome: 'LEFT_OUT',
      remark: `its note is ${hidden.state.toLowerCase()} here. Restore it to follow the file again.`,
    };
  const isDated = typeof page.date === 'number';
  const isSame = (note: Memory, at: number) =>
    drafts[at] && sameWording(asImported(store, note), drafts[at]) && (!isDated || note.occurredAt === page.date);
  if (notes.length === drafts.length && notes.every(isSame)) return { outcome: earlier ? 'MOVED' : 'UNCHANGED' };
  const remark = whyLeftOut(job, drafts, known);
  if (remark) return { outcome: 'LEFT_OUT', remark };

  const [first] = notes;
  const isRetold =
    notes.length !== drafts.length || notes.some((note, at) => asImported(store, note).text !== drafts[at]?.text);
  if (job.byName && first && !earlier && isRetold && isAnotherFile(store, first, page)) {
    // As the note of a file that is gone, it is taken up again if its own folder comes back.
    for (const [at, note] of known.entries())
      if (note) store.write({ ...note, sourceRef: partRef(`${ref} (${first.id})`, at) }, note);
    const { outcome, remark = '' } = importPage(job, page, gone);
    return {
      outcome,
      remark: `it is no edit of the earlier file of that name, whose note stays too. ${remark}`.trim(),
    };
  }

  const written = drafts.map((part, at) => write(store, part, known[at], isDated));
  for (const note of known.slice(drafts.length))
    if (note && isOpen(note))
      hide(store, note, { state: 'ARCHIVED' }, { ...STAMP, reason: 'Its file became shorter.' });
  const warning = written.find((note) => note.warning)?.warning;
  return {
    outcome: earlier ? 'MOVED' : notes.length > 0 ? 'UPDATED' : 'ADDED',
    remark: warning
      ? `${warning.replace('It', 'it')} Answers will not quote it until it is reviewed.`
      : written.some(({ state }) => state === 'CONTESTED')
        ? 'it contradicts another memory, and awaits review.'
        : undefined,
  };
}

/** All or none. */
export async function importPages(store: Store, viewer: Viewer, request: PagesRequest) {
  const { folder, place = null, paths } = request;
  const usual = knownFolders(store).findLast(({ name }) => `${folder}/`.startsWith(`${name}/`))?.namespace;
  const namespace = ownNamespace(viewer, request.namespace || usual);
  const prefix = `${DOCUMENT}${folder}/`;
  const listed = paths ? new Set(paths.map((path) => prefix + path)) : undefined;
  const job: Import = { ...request, store, viewer, namespace, prefix, listed };
  let gone: Memory[] = [];
  function begin(): PageResult[] {
    if (!listed) return [];
    store
      .sql(`insert into folders values (@folder, @place, @namespace)
        on conflict do update set place = coalesce(@place, place), namespace = @namespace`)
      .run({ folder, place, namespace });
    gone = refsUnder(store, prefix).flatMap(({ id, sourceRef }) =>
      listed.has(sourceRef.replace(/#\d+$/, '')) ? [] : (store.find(viewer, id) ?? []),
    );
    return [];
  }
  const results = await store.inSlices([null, ...request.pages], (page) =>
    page ? [{ path: page.path, ...importPage(job, page, gone) }] : begin(),
  );
  return {
    results: results.flat(),
    gone: gone
      .flatMap(({ id }) => store.byId(id) ?? [])
      .filter((note) => isOpen(note) && !listed?.has(fileRef(note)))
      .map((note): Gone => ({ id: note.id, path: fileRef(note).slice(prefix.length) })),
  };
}
