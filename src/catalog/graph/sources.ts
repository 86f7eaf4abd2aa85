import { hasRole } from '../../platform/caller.ts';
import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { type UserError, userErrorType, withUserErrors } from '../../platform/graph/user-errors.ts';
import { refusal } from '../../platform/problem.ts';
import type { Indexed } from '../indexer.ts';
import { type CatalogSource, SOURCE_KINDS } from '../model.ts';
import type { CatalogService } from '../service.ts';

export type Refusable<Shape> = Shape & { userErrors: UserError[] };

export const userErrorsField = (kit: SubgraphKit) => ({
  type: [userErrorType(kit)] as [ReturnType<typeof userErrorType>],
  description: 'Why it was refused.',
  resolve: ({ userErrors }: Refusable<object>) => userErrors,
});

function sourceType(kit: SubgraphKit) {
  const Kind = kit.enum('CatalogSourceKind', 'Where a source of callables is read from.', SOURCE_KINDS);
  return kit.builder.objectRef<CatalogSource>('CatalogSource').implement({
    description: 'An API description or a library that is indexed.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'What it was added as.' }),
      kind: t.expose('kind', { type: Kind, description: 'Where it is read from.' }),
      title: t.exposeString('title', { nullable: true, description: 'What it calls itself.' }),
      version: t.exposeString('version', { nullable: true, description: 'The version that it states.' }),
      location: t.string({
        nullable: true,
        description: 'Its address without the query, or its path. Shown to operators only.',
        resolve: ({ location }, _, { caller }) => (hasRole(caller, 'operator') ? location?.replace(/\?.*/, '') : null),
      }),
      hash: t.exposeString('hash', { description: 'The SHA-256 of what was indexed.' }),
      callableCount: t.exposeInt('callableCount', { description: 'How many callables it has.' }),
      indexedAt: t.expose('indexedAt', { type: 'DateTime', description: 'When its index was built.' }),
      checkedAt: t.expose('checkedAt', { type: 'DateTime', description: 'When it was last read, or tried.' }),
      error: t.exposeString('error', {
        nullable: true,
        description: 'Why the last try failed. The index before it is still served.',
      }),
      warnings: t.exposeStringList('warnings', { description: 'What was skipped or not followed.' }),
    }),
  });
}

export function sourceFields(kit: SubgraphKit, service: () => CatalogService) {
  const { builder, mutations } = kit;
  const SourceRef = sourceType(kit);
  const AddPayload = builder.objectRef<Refusable<Indexed>>('CatalogAddPayload').implement({
    description: 'What indexing a source changed.',
    fields: (t) => ({
      source: t.expose('source', {
        type: SourceRef,
        nullable: true,
        description: 'The source, unless it was refused.',
      }),
      added: t.exposeInt('added', { description: 'How many callables are new.' }),
      changed: t.exposeInt('changed', { description: 'How many differ from before.' }),
      removed: t.exposeInt('removed', { description: 'How many are gone.' }),
      userErrors: t.field(userErrorsField(kit)),
    }),
  });
  const RemovePayload = builder.objectRef<Refusable<{ removed: number }>>('CatalogRemovePayload').implement({
    description: 'What removing a source took away.',
    fields: (t) => ({
      removed: t.exposeInt('removed', { description: 'How many callables are gone.' }),
      userErrors: t.field(userErrorsField(kit)),
    }),
  });
  const indexing = (work: () => Promise<Indexed>) =>
    withUserErrors<Indexed>({ source: null, added: 0, changed: 0, removed: 0 }, work);

  builder.queryFields((t) => ({
    catalogSources: t.field({
      type: [SourceRef],
      description: 'The API descriptions and libraries that are indexed.',
      resolve: () =>
        service()
          .indexer.ready()
          .then(() => service().store.sources),
    }),
    catalogHosts: t.stringList({
      description: 'The hosts from which agents may index a description.',
      extensions: { role: 'agent' },
      resolve: () => service().indexer.hosts,
    }),
  }));

  mutations.mutationFields((t) => {
    const name = t.arg.string({ required: true, description: "The source's name, such as immich." });
    return {
      catalogAdd: t.field({
        type: AddPayload,
        description: 'Indexes an API description. It is searchable when this returns.',
        extensions: { role: 'agent' },
        args: {
          name,
          document: t.arg.string({ description: 'An OpenAPI or Swagger description, in JSON or YAML.' }),
          url: t.arg.string({ description: 'Its address. Agents may name only the hosts in CATALOG_HOSTS.' }),
          discover: t.arg.boolean({
            description: 'Look for the description under `url`. The default for a bare host.',
          }),
          replace: t.arg.boolean({ description: 'Replace another source that has this name.' }),
          directory: t.arg.string({
            description: 'An entry of the API directory, such as example.org:billing. For operators.',
          }),
          path: t.arg.string({
            description: 'A local file or package folder. Refused unless it comes from the command line.',
          }),
        },
        resolve: (_, addition, { caller, face }) =>
          indexing(() => {
            if (addition.path && face !== 'cli')
              throw refusal(
                'Local files cannot be added over the network.',
                'Use `hearthgraph catalog add` on the server.',
              );
            return service().indexer.add(addition, caller);
          }),
      }),
      catalogRefresh: t.field({
        type: AddPayload,
        description: 'Reads a source of the catalog again now.',
        args: { name },
        resolve: (_, args) => indexing(() => service().indexer.refresh(args.name)),
      }),
      catalogRemove: t.field({
        type: RemovePayload,
        description: 'Removes a source and its callables from the catalog.',
        args: { name },
        resolve: (_, args) =>
          withUserErrors({ removed: 0 }, async () => ({ removed: await service().indexer.remove(args.name) })),
      }),
    };
  });
  return SourceRef;
}
