import type { SubgraphKit, SubjectRef } from '../platform/graph/kit.ts';
import { type UserError, userErrorType, withUserErrors } from '../platform/graph/user-errors.ts';
import { refusal } from '../platform/problem.ts';
import type { Incidents } from './incidents.ts';
import { thingsCalled } from './known-things.ts';
import { BASES, keyOf, type Link, subjectAt } from './model.ts';
import type { IncidentsService } from './service.ts';
import { linkInWords } from './wording.ts';

const LONGEST_NAME = 200;

async function add(incidents: Incidents, thing: SubjectRef, on: string): Promise<void> {
  const { indexes, dependencies } = await incidents.things.current();
  const from = dependencies.named(keyOf(thing));
  if (!from) throw refusal('No source knows that thing.', 'Give the `__typename` and `id` of a subject.');
  const name = on.slice(0, LONGEST_NAME);
  const needed = thingsCalled(indexes, name).filter(({ key }) => key !== from.key);
  if (needed.length === 0)
    throw refusal(
      `No one other thing is called ${JSON.stringify(name)}.`,
      'Give its whole name, as its source shows it.',
    );
  for (const to of needed) incidents.store.link({ from, to });
  await incidents.ownerHasLinked();
}

export function dependencySubgraph(kit: SubgraphKit, service: () => IncidentsService): void {
  const { builder } = kit;
  const Basis = kit.enum('DependencyBasis', 'How a link between two things is known.', BASES);
  const Dependency = builder.objectRef<Link>('Dependency').implement({
    description: 'Something that a thing cannot work without.',
    fields: (t) => ({
      key: t.id({ description: 'Names the link to `dependencyRemove`.', resolve: ({ to }) => to.key }),
      name: t.string({ description: 'The name of what is needed.', resolve: ({ to }) => to.name }),
      basis: t.expose('basis', { type: Basis, description: 'How that is known.' }),
      summary: t.string({ description: 'The link in a sentence.', resolve: linkInWords }),
      subject: t.field({
        type: kit.subject,
        nullable: true,
        description: 'What is needed.',
        resolve: ({ to }) => (kit.entityTypes.includes(subjectAt(to.key).type) ? subjectAt(to.key) : null),
      }),
    }),
  });
  const Payload = builder.objectRef<{ userErrors: UserError[] }>('DependencyPayload').implement({
    description: 'The outcome of setting or removing a dependency.',
    fields: (t) => ({
      userErrors: t.expose('userErrors', { type: [userErrorType(kit)], description: 'Why it was refused, if it was.' }),
    }),
  });
  const thing = builder.args((t) => ({
    type: t.string({ required: true, description: "The thing's `__typename`." }),
    id: t.id({ required: true, description: 'Its `id`.' }),
  }));

  builder.queryField('dependencies', (t) =>
    t.field({
      type: [Dependency],
      description: 'What a thing is known to depend on directly.',
      args: thing,
      async resolve(_, subject, { caller }) {
        const { incidents } = service();
        const links = (await incidents.knowledge()).linksFrom(keyOf(subject));
        return links.filter(({ basis, noteId }) => basis !== 'NOTE' || incidents.notes.mayRead(caller, noteId));
      },
    }),
  );

  kit.mutations.mutationFields((t) => ({
    dependencyAdd: t.field({
      type: Payload,
      description: 'Sets that a thing depends on another.',
      args: { ...thing, on: t.arg.string({ required: true, description: 'The name of what it needs.' }) },
      resolve: (_, { on, ...subject }) =>
        withUserErrors({}, () => add(service().incidents, subject, on).then(() => ({}))),
    }),
    dependencyRemove: t.field({
      type: Payload,
      description: 'Removes what `dependencyAdd` set.',
      args: { ...thing, key: t.arg.id({ required: true, description: "The dependency's `key`." }) },
      resolve: (_, { key, ...subject }) =>
        withUserErrors({}, async () => {
          const { incidents } = service();
          if (!incidents.store.unlink(keyOf(subject), key))
            throw refusal('No such dependency was set.', 'One from a note or a backend goes when that is changed.');
          await incidents.ownerHasLinked();
          return {};
        }),
    }),
  }));
}
