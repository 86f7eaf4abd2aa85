import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import { type MirrorFile, type MirrorPage, mirrorPage } from '../maintenance/mirror.ts';
import { listSnapshots, type Snapshot } from '../maintenance/snapshots.ts';
import type { MemoryService } from '../service.ts';
import { readRecords } from '../writing/records.ts';
import { type ExportPage, exportPage, type Imported, importRecords } from '../writing/transfer.ts';
import { payloadType } from './payload.ts';

const extensions = { role: 'operator' };

export function transferFields(kit: SubgraphKit, service: () => MemoryService): void {
  const { builder } = kit;
  const PageRef = builder.objectRef<ExportPage>('MemoryExport').implement({
    description: 'A page of an export.',
    fields: (t) => ({
      lines: t.exposeStringList('lines', {
        description: 'JSON Lines: memories, then versions, links and review items.',
      }),
      endCursor: t.exposeString('endCursor', { nullable: true, description: 'Pass it as `after`. Null at the end.' }),
    }),
  });
  const FileRef = builder.objectRef<MirrorFile>('MemoryMirrorFile').implement({
    description: 'One memory as Markdown.',
    fields: (t) => ({
      path: t.exposeString('path', { description: 'Its namespace, a few of its words and its id.' }),
      text: t.exposeString('text', { description: 'Front matter, the text and links to other files.' }),
    }),
  });
  const MirrorRef = builder.objectRef<MirrorPage>('MemoryMirror').implement({
    description: 'A page of the files of a mirror.',
    fields: (t) => ({
      files: t.expose('files', { type: [FileRef], description: 'There may be none on a page that is not the last.' }),
      endCursor: t.exposeString('endCursor', { nullable: true, description: 'Pass it as `after`. Null at the end.' }),
    }),
  });
  const SnapshotRef = builder.objectRef<Snapshot>('MemorySnapshot').implement({
    description: 'A checked copy of the store.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'The day that it was taken.' }),
      bytes: t.exposeFloat('bytes', { description: 'Its size.' }),
    }),
  });
  builder.queryFields((t) => ({
    memoryExport: t.field({
      type: PageRef,
      extensions,
      description: 'Everything in the store, in every state, with its history.',
      args: { after: t.arg.string({ description: 'The `endCursor` of the page before.' }) },
      resolve: (_, { after }) => exportPage(service().store, after),
    }),
    memoryMirror: t.field({
      type: MirrorRef,
      extensions,
      description: 'The memories that hold or were superseded, as files, without logs and the turns of conversations.',
      args: { after: t.arg.string({ description: 'The `endCursor` of the page before.' }) },
      resolve: (_, { after }) => mirrorPage(service().store, after),
    }),
    memorySnapshots: t.field({
      type: [SnapshotRef],
      extensions,
      description: 'The daily snapshots, newest first.',
      resolve: () => listSnapshots(service().store.db.name),
    }),
  }));

  const Payload = payloadType<Imported>(kit, 'MemoryImportPayload', 'The outcome of an import or a restore.');
  const nothing: Imported = { added: 0, leftOut: [] };
  builder.objectFields(Payload, (t) => ({
    added: t.exposeInt('added', { description: 'The memories that it brought.' }),
    leftOut: t.exposeStringList('leftOut', {
      description: 'A sentence for each memory whose text an import did not take.',
    }),
  }));
  kit.mutations.mutationFields((t) => ({
    memoryImport: t.field({
      type: Payload,
      description: 'Adds the lines of an export, all or none. What is here already is left as it is.',
      args: {
        lines: t.arg.stringList({ required: true, description: 'As `memoryExport` gave them, and in that order.' }),
        lineNumbers: t.arg.intList({ description: 'Where each stands in its file, for a refusal to name.' }),
        dryRun: t.arg.boolean({ description: 'Only check that they can be read.' }),
      },
      resolve: (_, { lines, lineNumbers, dryRun }) =>
        withUserErrors(nothing, async () => {
          const entries = await readRecords(lines, lineNumbers ?? []);
          return dryRun ? nothing : importRecords(service().store, entries);
        }),
    }),
    memorySnapshotTake: t.field({
      type: SnapshotRef,
      description: 'Takes a snapshot now. A second one of a day gets a number.',
      resolve: () => service().storeFile.take(),
    }),
    memorySnapshotRestore: t.field({
      type: Payload,
      description:
        'Puts the store back as a snapshot has it, after taking a snapshot of how it is. What was erased stays erased.',
      args: { name: t.arg.string({ required: true, description: 'The snapshot.' }) },
      resolve: (_, { name }) =>
        withUserErrors(nothing, async () => ({ ...nothing, added: await service().storeFile.restore(name) })),
    }),
  }));
}
