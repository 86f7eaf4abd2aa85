// The folders of Markdown that were imported, and their notes.
import { OPENING_CHARS } from '../../formats/notes/filing.ts';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';
import type { Viewer } from '../store/viewer.ts';
import { asImported, DOCUMENT } from './sections.ts';

const SAMPLE_SIZE = 100;

export const NOTES = `from memories where kind = 'NOTE' and sourceRef is not null`;
export const fileRef = ({ sourceRef }: Memory) => (sourceRef ?? '').replace(/#\d+$/, '');

export const refsUnder = (store: Store, prefix: string) =>
  store
    .sql<{ id: string; sourceRef: string }>(
      `select id, sourceRef ${NOTES} and sourceRef >= @prefix and sourceRef < @prefix || char(1114111)`,
    )
    .all({ prefix });

export const knownFolders = (store: Store) =>
  store.sql<{ name: string; place: string | null; namespace: string }>('select * from folders order by name').all();

export const filesOf = (store: Store, folder: string) =>
  refsUnder(store, `${DOCUMENT}${folder}/`).filter(({ sourceRef }) => !/#\d+$/.test(sourceRef));

/** Files from all through a folder, as they were last imported. */
export function sampleOf(store: Store, viewer: Viewer, folder: string) {
  const files = filesOf(store, folder);
  return files
    .filter((_, at) => at % Math.ceil(files.length / SAMPLE_SIZE) === 0)
    .flatMap(({ id }) => store.find(viewer, id) ?? [])
    .map((note) => ({
      path: fileRef(note).slice(`${DOCUMENT}${folder}/`.length),
      opening: asImported(store, note).text.slice(0, OPENING_CHARS),
    }));
}
