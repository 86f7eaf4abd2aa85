import type { SubgraphKit } from '../platform/graph/kit.ts';
import { version } from '../platform/package.ts';
import type { CacheHealth, HealthService } from './index.ts';
import { HEALTH_STATUSES, type SourceHealth } from './prober.ts';

export function healthSubgraph(kit: SubgraphKit, service: () => HealthService): void {
  const { builder, problem } = kit;
  const Status = kit.enum('HealthStatus', 'Whether a backend works.', HEALTH_STATUSES);

  const FactRef = builder.objectRef<[string, string | number]>('HealthFact').implement({
    description: 'Something that a backend tells about itself.',
    fields: (t) => ({
      name: t.string({ description: 'What it is, such as `books` or `version`.', resolve: ([name]) => name }),
      value: t.string({ description: 'Its value.', resolve: ([, value]) => String(value) }),
    }),
  });

  const SourceHealthRef = builder.objectRef<SourceHealth>('SourceHealth').implement({
    description: "The health of one source's backend.",
    fields: (t) => ({
      name: t.exposeString('name', { description: "The source's name." }),
      label: t.exposeString('label', { description: 'What people call it.' }),
      status: t.expose('status', { type: Status, description: 'Whether it works.' }),
      problem: t.field({
        type: problem,
        nullable: true,
        description: 'Why not, with the fix.',
        resolve: (each) => each.problem?.details,
      }),
      checkedAt: t.expose('checkedAt', { type: 'DateTime', nullable: true, description: 'When it was last probed.' }),
      facts: t.field({
        type: [FactRef],
        description: 'What it told about itself.',
        resolve: ({ facts }) => Object.entries(facts),
      }),
    }),
  });

  const CacheHealthRef = builder.objectRef<CacheHealth>('CacheHealth').implement({
    description: 'How full a cache is.',
    fields: (t) => ({
      entries: t.exposeInt('entries', { description: 'How many entries it holds.' }),
      maxSize: t.exposeInt('maxSize', { description: 'How many it may hold.' }),
    }),
  });

  const HealthRef = builder.objectRef<HealthService>('Health').implement({
    description: 'How the server and its backends are doing.',
    fields: (t) => ({
      version: t.string({ description: 'The version of Hearthgraph.', resolve: () => version }),
      sources: t.field({
        type: [SourceHealthRef],
        description: 'Each backend. One that is slow to probe is reported as it last was, so this never waits long.',
        args: {
          thorough: t.arg.boolean({ defaultValue: false, description: 'Probe afresh, and wait up to 5 seconds.' }),
        },
        resolve: (health, { thorough }) => health.sources(thorough ?? false),
      }),
      cache: t.field({
        type: CacheHealthRef,
        description: 'The cache of answers.',
        resolve: (health) => health.cache(),
      }),
    }),
  });

  builder.queryField('health', (t) =>
    t.field({ type: HealthRef, description: 'How the server and its backends are doing.', resolve: () => service() }),
  );
}
