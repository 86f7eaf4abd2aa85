import { forCommandLine, type SubgraphKit } from '../platform/graph/kit.ts';
import type { StoredFile } from './backups.ts';
import type { UpkeepService } from './service.ts';

export function upkeepSubgraph(kit: SubgraphKit, service: () => UpkeepService): void {
  const FileRef = kit.builder.objectRef<StoredFile>('StoredFile').implement({
    description: 'A file in the data folder.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'Its name.' }),
      path: t.exposeString('path', { description: 'Where it is on the server.' }),
      sizeBytes: t.exposeFloat('sizeBytes', { description: 'Its size.' }),
      modifiedAt: t.expose('modifiedAt', { type: 'DateTime', description: 'When it was last written.' }),
    }),
  });
  const forOperators = (description: string) => ({
    nullable: true as const,
    description: `${description} For operators.`,
    extensions: { role: 'operator' },
  });

  kit.builder.queryFields((t) => ({
    backups: t.field({
      type: [FileRef],
      ...forOperators('The verified backups on the server, newest first.'),
      resolve: () => service().backups.list(),
    }),
    dataFiles: t.field({
      type: [FileRef],
      ...forOperators('The databases that a backup holds.'),
      resolve: () => service().backups.dataFiles(),
    }),
  }));
  kit.mutations.mutationField('backupCreate', (t) =>
    t.field({
      type: FileRef,
      ...forOperators('Writes and verifies a backup now. The last three are kept.'),
      args: {
        download: t.arg.boolean({ description: 'It is for a download, so it pushes out only other downloads.' }),
      },
      resolve: (_, { download }) => service().backUp(download ? 'download' : 'manual'),
    }),
  );
  kit.mutations.mutationField('mnemolisImport', (t) =>
    t.string({
      ...forCommandLine("Takes in Mnemolis's log, history, patterns and findings, and says what came of it."),
      args: { path: t.arg.string({ required: true, description: 'Its backup, or its data folder.' }) },
      resolve: (_, { path }) => service().importFrom(path),
    }),
  );
}
