import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import type { MemoryService } from '../service.ts';
import { viewerOf } from '../store/viewer.ts';
import { filesOf, knownFolders, sampleOf } from '../writing/folders.ts';
import { type Gone, importPages, PAGE_OUTCOMES, type PageResult } from '../writing/pages.ts';
import { requireOperator } from '../writing/updating.ts';
import { payloadType } from './payload.ts';

type Imported = { results: PageResult[]; gone: Gone[] };

export function pageFields(kit: SubgraphKit, service: () => MemoryService): void {
  const { builder } = kit;
  const Outcome = kit.enum('MemoryPageOutcome', 'What became of a Markdown file.', PAGE_OUTCOMES);
  const Input = builder.inputType('MemoryPageInput', {
    description: 'A Markdown file, as it was read.',
    fields: (t) => ({
      path: t.string({ required: true, description: 'Within its folder, with slashes.' }),
      title: t.string({ required: true, description: 'Its title.' }),
      parts: t.stringList({ required: true, description: 'Its text, in pieces of up to 32 KiB. Each is one note.' }),
      tags: t.stringList({ description: 'Up to 32 labels.' }),
      date: t.field({ type: 'DateTime', description: 'The date that it states.' }),
      changedAt: t.field({
        type: 'DateTime',
        description: 'When it was last written, which dates it if it states no date.',
      }),
      mirrorOf: t.id({ description: 'The memory that it shows, if it is a page of a mirror.' }),
    }),
  });
  const ResultRef = builder.objectRef<PageResult>('MemoryPageResult').implement({
    description: 'What became of one file.',
    fields: (t) => ({
      path: t.exposeString('path', { description: 'The file.' }),
      outcome: t.expose('outcome', { type: Outcome, description: 'What was done.' }),
      remark: t.exposeString('remark', { nullable: true, description: 'Why it was left out, or what awaits review.' }),
    }),
  });
  const GoneRef = builder.objectRef<Gone>('MemoryPageGone').implement({
    description: 'A note whose file is no longer in the folder. It stays until it is forgotten.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'The note.' }),
      path: t.exposeString('path', { description: 'Where its file was.' }),
    }),
  });
  const SampleRef = builder.objectRef<ReturnType<typeof sampleOf>[number]>('MemoryFolderFile').implement({
    description: 'A file of an imported folder.',
    fields: (t) => ({
      path: t.exposeString('path', { description: 'Within the folder.' }),
      opening: t.exposeString('opening', { description: 'How its text began, when it was last imported.' }),
    }),
  });
  const FolderRef = builder.objectRef<ReturnType<typeof knownFolders>[number]>('MemoryFolder').implement({
    description: 'A folder of Markdown that was imported.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'What its notes are filed under.' }),
      place: t.exposeString('place', { nullable: true, description: 'Its path, on the machine that last read it.' }),
      namespace: t.exposeString('namespace', { description: 'Where its new notes go.' }),
      fileCount: t.int({
        description: 'How many of its files have a note.',
        resolve: ({ name }) => filesOf(service().store, name).length,
      }),
      sample: t.field({
        type: [SampleRef],
        description: 'Up to 100 of them, by which to tell it from another folder of the same name.',
        resolve: ({ name }, _, context) => sampleOf(service().store, viewerOf(context), name),
      }),
    }),
  });
  builder.queryField('memoryFolders', (t) =>
    t.field({
      type: [FolderRef],
      extensions: { role: 'operator' },
      description: 'The folders of Markdown that were imported.',
      resolve: () => knownFolders(service().store),
    }),
  );

  const Payload = payloadType<Imported>(kit, 'MemoryPagesPayload', 'The outcome of an import of Markdown.');
  builder.objectFields(Payload, (t) => ({
    results: t.expose('results', { type: [ResultRef], description: 'One for each page, in order.' }),
    gone: t.expose('gone', { type: [GoneRef], description: 'The notes whose files are not among `paths`.' }),
  }));
  kit.mutations.mutationField('memoryImportPages', (t) =>
    t.field({
      type: Payload,
      description:
        'Saves Markdown files as notes, or as new versions of them. A note that was changed here is left as it is.',
      args: {
        folder: t.arg.string({ required: true, description: "The folder's name. With a path, it identifies a file." }),
        pages: t.arg({ type: [Input], required: true, description: 'Some or all of its files.' }),
        paths: t.arg.stringList({ description: 'All of its files, by which deleted and renamed ones are noticed.' }),
        place: t.arg.string({ description: 'Its path, which tells it from another folder of the same name.' }),
        namespace: t.arg.string({ description: 'For new notes. The default is the one used last, or home.' }),
        byName: t.arg.boolean({
          description: 'It may be another folder of that name, so a note is replaced only by a later edit of its text.',
        }),
        withErased: t.arg.boolean({ description: 'Also take files whose notes were erased here.' }),
      },
      resolve(_, request, context) {
        requireOperator(viewerOf(context));
        return withUserErrors<Imported>({ results: [], gone: [] }, () =>
          importPages(service().store, viewerOf(context), request),
        );
      },
    }),
  );
}
