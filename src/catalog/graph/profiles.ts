import { forCommandLine, type SubgraphKit } from '../../platform/graph/kit.ts';
import type { Credential, Profile } from '../calling/profiles.ts';
import type { CatalogService } from '../service.ts';

function profileType({ builder }: SubgraphKit) {
  const CredentialRef = builder.objectRef<Credential>('CatalogCredential').implement({
    description: 'Where a secret is kept, and how it is sent.',
    fields: (t) => ({
      as: t.exposeString('as', { description: 'bearer, basic, header:NAME or query:NAME.' }),
      env: t.exposeString('env', { nullable: true, description: 'The variable that holds it.' }),
      file: t.exposeString('file', { nullable: true, description: 'The file that holds it.' }),
    }),
  });
  return builder.objectRef<Profile>('CatalogProfile').implement({
    description: "The operator's permission to call one source's operations at one address.",
    fields: (t) => ({
      name: t.exposeString('name', { description: 'What it was added as.' }),
      source: t.exposeString('source', { description: 'The source whose operations it allows.' }),
      baseUrl: t.exposeString('baseUrl', { description: "What goes before an operation's path." }),
      methods: t.exposeStringList('methods', { description: 'The HTTP methods that it allows.' }),
      operations: t.exposeStringList('operations', { description: 'If any, the only ones that it allows.' }),
      credential: t.expose('credential', {
        type: CredentialRef,
        nullable: true,
        description: 'What it signs in with.',
      }),
    }),
  });
}

export function profileFields(kit: SubgraphKit, service: () => CatalogService): void {
  const ProfileRef = profileType(kit);
  kit.builder.queryFields((t) => ({
    catalogProfiles: t.stringList({
      description: 'The names of the profiles through which operations can be called.',
      resolve: () => service().profiles.all.map(({ name }) => name),
    }),
    catalogProfileDetails: t.field({
      type: [ProfileRef],
      nullable: true,
      ...forCommandLine('The profiles in full.'),
      resolve: () => service().profiles.all,
    }),
  }));
  kit.mutations.mutationFields((t) => {
    const name = t.arg.string({ required: true, description: "The profile's name." });
    return {
      catalogProfileSave: t.field({
        type: ProfileRef,
        ...forCommandLine("Allows calls to a source's operations."),
        args: {
          name,
          source: t.arg.string({ required: true, description: 'The source.' }),
          baseUrl: t.arg.string({ required: true, description: "What goes before an operation's path." }),
          methods: t.arg.stringList({ required: true, description: 'The HTTP methods to allow.' }),
          operations: t.arg.stringList({ required: true, description: 'If any, the only ids or signatures to allow.' }),
          auth: t.arg.string({ description: 'bearer, which is the default, basic, header:NAME or query:NAME.' }),
          secretEnv: t.arg.string({ description: 'The variable that holds the secret.' }),
          secretFile: t.arg.string({ description: 'The file that holds it.' }),
          forIndexing: t.arg.boolean({ description: 'Also send the secret when fetching the description.' }),
          replace: t.arg.boolean({ description: 'Replace the profile that has this name.' }),
        },
        resolve(_, { name, source, baseUrl, methods, operations, auth, secretEnv, secretFile, forIndexing, replace }) {
          const [env, file] = [secretEnv ?? undefined, secretFile ?? undefined];
          const credential = auth || env || file ? { as: auth ?? 'bearer', env, file } : undefined;
          const profile = { name, source, baseUrl, methods, operations, credential, forIndexing: Boolean(forIndexing) };
          return service().profiles.save(profile, Boolean(replace));
        },
      }),
      catalogProfileRemove: t.string({
        ...forCommandLine('Ends the calls through a profile, and returns its name.'),
        args: { name },
        async resolve(_, args) {
          await service().profiles.remove(args.name);
          return args.name;
        },
      }),
    };
  });
}
