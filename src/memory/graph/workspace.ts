import { forCommandLine, type SubgraphKit } from '../../platform/graph/kit.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import type { MemoryService } from '../service.ts';
import { viewerOf } from '../store/viewer.ts';
import { versionOf, type WorkspaceFile } from '../workspace.ts';
import { payloadType } from './payload.ts';

export function workspaceFields(kit: SubgraphKit, service: () => MemoryService): void {
  const { builder } = kit;
  const FileRef = builder.objectRef<WorkspaceFile>('WorkspaceFile').implement({
    description: 'A small file that agents keep.',
    fields: (t) => ({
      path: t.exposeString('path', { description: 'Within its scope.' }),
      bytes: t.exposeInt('bytes', { description: 'Its size.' }),
      changedAt: t.expose('changedAt', { type: 'DateTime', description: 'When it was last written.' }),
    }),
  });
  const place = builder.args((t) => ({
    scope: t.string({ required: true, description: 'An enabled scope.' }),
    path: t.string({ required: true, description: 'A relative path within it.' }),
  }));
  builder.queryFields((t) => ({
    workspaceScopes: t.stringList({
      description: 'The enabled scopes that the caller can use. Only the command line enables one.',
      resolve: (_, __, context) => service().workspace.scopes(viewerOf(context)),
    }),
    workspaceFiles: t.field({
      type: [FileRef],
      nullable: true,
      description: 'The files of a scope.',
      args: { scope: place.scope },
      resolve: (_, { scope }, context) => service().workspace.list(viewerOf(context), scope),
    }),
    workspaceText: t.string({
      nullable: true,
      description: 'The text of one file.',
      args: place,
      resolve: (_, { scope, path }, context) => service().workspace.read(viewerOf(context), scope, path),
    }),
    workspaceVersion: t.string({
      nullable: true,
      description: 'The version of one file, which a write names in order to replace it.',
      args: place,
      resolve: (_, { scope, path }, context) => versionOf(service().workspace.read(viewerOf(context), scope, path)),
    }),
  }));

  type Changed = { version: string | undefined };
  const Payload = payloadType<Changed>(kit, 'WorkspacePayload', 'The outcome of a change to a file.');
  builder.objectField(Payload, 'version', (t) =>
    t.string({ nullable: true, description: "The file's version, after a write.", resolve: ({ version }) => version }),
  );
  const attempt = (change: () => string | undefined) =>
    withUserErrors<Changed>({ version: undefined }, () => ({ version: change() }));
  kit.mutations.mutationFields((t) => ({
    workspaceEnable: t.string({
      ...forCommandLine('Lets agents keep files in a scope, and returns its name.'),
      args: {
        scope: t.arg.string({ required: true, description: 'A name for it.' }),
        namespace: t.arg.string({ description: 'Whose it is. The default is home.' }),
      },
      resolve(_, { scope, namespace }) {
        service().workspace.enable(scope, namespace ?? undefined);
        return scope;
      },
    }),
    workspaceDisable: t.string({
      ...forCommandLine('Closes a scope, keeps its files, and returns its name.'),
      args: { scope: place.scope },
      resolve(_, { scope }) {
        service().workspace.disable(scope);
        return scope;
      },
    }),
    workspaceWrite: t.field({
      type: Payload,
      description: 'Writes a file, whole or not at all. To replace one, give its `version` or set `replace`.',
      extensions: { role: 'agent' },
      args: {
        ...place,
        text: t.arg.string({ required: true, description: 'Up to 1 MiB.' }),
        version: t.arg.string({
          description: 'The version that was read. The write is refused if the file has changed since.',
        }),
        replace: t.arg.boolean({ description: 'Replace whatever is there.' }),
      },
      resolve: (_, { scope, path, text, ...replacing }, context) =>
        attempt(() => service().workspace.write(viewerOf(context), scope, path, text, replacing)),
    }),
    workspaceRemove: t.field({
      type: Payload,
      description: 'Removes a file.',
      extensions: { role: 'agent' },
      args: place,
      resolve: (_, { scope, path }, context) =>
        attempt(() => void service().workspace.remove(viewerOf(context), scope, path)),
    }),
  }));
}
