import { addHistory, type Recorder } from '../../history/graph.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import { toProblem } from '../../platform/problem.ts';
import type { Engine } from './engine.ts';
import type { Engines } from './engines.ts';
import { CONTAINER_STATES, type Container } from './model.ts';

export function dockerSubgraph(kit: SubgraphKit, engines: () => Engines, recorder: () => Recorder): void {
  const { builder } = kit;
  const loadAll = loadedOnce(async () => new Map((await engines().survey()).containers.map((each) => [each.id, each])));
  const loadOne = async (id: string, context: GraphContext) => (await loadAll(context)).get(id);
  const State = kit.enum('ContainerState', 'How a container stands.', CONTAINER_STATES);
  const optional = (description: string) => ({ nullable: true as const, description });

  const ContainerRef = builder.objectRef<Container>('Container');
  ContainerRef.implement({
    description: 'A container of Docker or Podman.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Stays the same when it is recreated.' }),
      name: t.exposeString('name', { description: "Its name, without compose's numbering." }),
      engine: t.exposeString('engine', { description: 'The name of its engine in DOCKER_URLS.' }),
      image: t.exposeString('image', { description: 'The image that it was made from, with its tag.' }),
      project: t.exposeString('project', optional('Its compose project.')),
      service: t.exposeString('service', optional('Its service in that project.')),
      ports: t.exposeIntList('ports', { description: "The host's ports that it publishes." }),
      state: t.expose('state', { type: State, description: 'How it stands now.' }),
      since: t.expose('since', { type: 'DateTime', ...optional('When it entered this state, if known.') }),
      reason: t.exposeString('reason', optional('Why it is in trouble.')),
      exitCode: t.exposeFloat('exitCode', optional('What it ended with, while it is not running.')),
      restarts: t.exposeInt('restarts', { description: 'Automatic restarts since it was last started by hand.' }),
      hasHealthCheck: t.exposeBoolean('hasHealthCheck', { description: 'Without one, running is all that is known.' }),
      dependsOn: t.field({
        type: [ContainerRef],
        description: "The containers in its compose service's `depends_on`.",
        async resolve({ needs }, _, context) {
          const all = await loadAll(context);
          return needs.flatMap((id) => all.get(id) ?? []);
        },
      }),
    }),
  });
  kit.entity(ContainerRef, loadOne);
  addHistory(kit, ContainerRef, recorder, () => ({ measures: {} }));

  const EngineRef = builder.objectRef<Engine>('DockerEngine').implement({
    description: 'One entry of DOCKER_URLS.',
    fields: (t) => ({
      name: t.string({ description: 'Its name there.', resolve: ({ address }) => address.name }),
      problem: t.field({
        type: kit.problem,
        ...optional('Why it cannot be asked.'),
        resolve: (engine) =>
          engine.confirm().then(
            () => null,
            (error) => toProblem(error).details,
          ),
      }),
    }),
  });

  builder.queryFields((t) => ({
    containers: t.field({
      type: [ContainerRef],
      nullable: true,
      description:
        'The containers, as they are now. Those of an engine that is lost are UNKNOWN; `dockerEngines` tells of one that was never reached.',
      args: {
        state: t.arg({ type: [State], description: 'Only those in one of these states.' }),
        engine: t.arg.string({ description: 'Only those of this engine.' }),
        project: t.arg.string({ description: 'Only those of this compose project.' }),
      },
      resolve: async (_, { state, engine, project }, context) =>
        [...(await loadAll(context)).values()].filter(
          (each) =>
            (!state || state.includes(each.state)) &&
            (!engine || each.engine === engine) &&
            (!project || each.project === project),
        ),
    }),
    container: t.field({
      type: ContainerRef,
      ...optional('One container.'),
      args: { id: t.arg.id({ required: true, description: "The container's id." }) },
      resolve: (_, { id }, context) => loadOne(id, context),
    }),
    dockerEngines: t.field({
      type: [EngineRef],
      ...optional('The engines that are asked for containers.'),
      resolve: () => engines().all,
    }),
  }));
}
