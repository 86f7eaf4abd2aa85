import type { Caller, Role } from '../platform/caller.ts';
import { MINUTE } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { version } from '../platform/package.ts';
import { JOB_STATUSES, type JobHealth } from '../scheduler/job.ts';
import { HEALTH_STATUSES, type SourceHealth } from './prober.ts';
import type { CacheHealth, HealthService } from './service.ts';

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

  const JobStatus = kit.enum('JobStatus', 'How a background job is doing.', JOB_STATUSES);
  const JobHealthRef = builder.objectRef<JobHealth>('JobHealth').implement({
    description: 'The health of one background job.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'Its name, such as `snapshot:ha`.' }),
      status: t.expose('status', { type: JobStatus, description: 'How it is doing.' }),
      everyMinutes: t.float({ description: 'How often it runs.', resolve: ({ everyMs }) => everyMs / MINUTE }),
      lastRunAt: t.expose('lastRunAt', { type: 'DateTime', nullable: true, description: 'When its last run ended.' }),
      lastSuccessAt: t.expose('lastSuccessAt', {
        type: 'DateTime',
        nullable: true,
        description: 'When it last succeeded.',
      }),
      lastError: t.exposeString('lastError', { nullable: true, description: 'Why its last run failed.' }),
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
        description:
          'Each source, then `llm`, `storage` and, with a channel set up, `alerts`. One that is slow to probe is reported as it last was, so this never waits long.',
        args: {
          thorough: t.arg.boolean({
            defaultValue: false,
            description:
              "Probe afresh, and wait up to 5 seconds. An operator's also waits until every database has been read.",
          }),
        },
        resolve: (health, { thorough }, { caller }) =>
          health.sources(!!thorough, !!thorough && caller.role === 'operator'),
      }),
      source: t.field({
        type: SourceHealthRef,
        nullable: true,
        description: 'One source, with no other being probed. Null if there is none of that name.',
        args: { name: t.arg.string({ required: true, description: "The source's name." }) },
        resolve: (health, { name }) => health.source(name),
      }),
      now: t.field({ type: 'DateTime', description: "The server's clock.", resolve: (health) => health.now() }),
      timeZone: t.exposeString('zone', { description: "The home's time zone." }),
      jobs: t.field({ type: [JobHealthRef], description: 'Each background job.', resolve: (health) => health.jobs() }),
      routingCache: t.field({
        type: CacheHealthRef,
        description: "The cache of the LLM's decisions.",
        resolve: (health) => health.routingCache(),
      }),
      cache: t.field({
        type: CacheHealthRef,
        description: 'The cache of answers.',
        resolve: (health) => health.cache(),
      }),
    }),
  });

  const RoleRef = kit.enum('Role', 'What a key may do.', {
    READER: 'Ask and subscribe.',
    AGENT: 'Also save memories, set watches and make catalog calls.',
    OPERATOR: 'Everything.',
  });
  const ViewerRef = builder.objectRef<Caller>('Viewer').implement({
    description: 'The caller.',
    fields: (t) => ({
      role: t.field({
        type: RoleRef,
        description: 'What it may do.',
        resolve: ({ role }) => role.toUpperCase() as Uppercase<Role>,
      }),
      namespace: t.exposeString('namespace', {
        nullable: true,
        description: 'The part of memory that its key is tied to.',
      }),
      keysRequired: t.boolean({
        description: 'Whether it takes a key to be this caller.',
        resolve: ({ anonymous }) => !anonymous,
      }),
    }),
  });
  builder.queryField('viewer', (t) =>
    t.field({ type: ViewerRef, description: 'The caller.', resolve: (_, __, { caller }) => caller }),
  );

  builder.queryField('health', (t) =>
    t.field({ type: HealthRef, description: 'How the server and its backends are doing.', resolve: () => service() }),
  );
}
