import { addHistory, type Recorder } from '../../history/graph.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import type { Ref, SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import type { Machines } from './machines.ts';
import {
  type AlertRule,
  ARRAY_STATES,
  DISK_STATES,
  type Disk,
  type DiskArray,
  HOST_STATES,
  type Host,
  ofType,
  type Part,
  RULE_STATES,
  TARGET_STATES,
  type Target,
} from './model.ts';
import { figuresOf } from './status.ts';
import { stateInWords } from './wording.ts';

const optional = (description: string) => ({ nullable: true as const, description });

export function prometheusSubgraph(kit: SubgraphKit, machines: () => Machines, recorder: () => Recorder): void {
  const { builder } = kit;
  const loadAll = loadedOnce(() => machines().current());
  const listed = async <Type extends Part['type']>(type: Type, context: GraphContext) =>
    ofType(await loadAll(context), type);
  const loadHost = async (id: string, context: GraphContext) =>
    (await listed('Host', context)).find((host) => host.id === id);

  /** An entity with the fields that all have, and the queries for one and for all. */
  function partType<Shape extends Part>(
    type: Shape['type'],
    description: string,
    states: Partial<Record<Part['state'], string>>,
  ) {
    const State = kit.enum(`${type}State`, 'How it stands.', states as Record<Part['state'], string>);
    const ref = builder.objectRef<Part>(type).implement({
      description,
      fields: (t) => ({
        id: t.exposeID('id', { description: 'Made from its labels in Prometheus.' }),
        name: t.exposeString('name', { description: 'What answers call it.' }),
        state: t.expose('state', { type: State, description: 'How it stands now.' }),
        since: t.expose('since', { type: 'DateTime', ...optional('When it entered this state, if known.') }),
        summary: t.string({ description: 'How it stands, in words that follow "is".', resolve: stateInWords }),
      }),
    });
    const one = type.replace(/^./, (first) => first.toLowerCase());
    const load = async (id: string, context: GraphContext) =>
      (await listed(type, context)).find((part) => part.id === id);
    kit.entity(ref, load);
    addHistory(kit, ref, recorder, figuresOf);
    builder.queryField(`${one}s`, (t) =>
      t.field({
        type: [ref],
        ...optional(`Each ${type} that Prometheus tells of.`),
        args: { state: t.arg({ type: [State], description: 'Only those in one of these states.' }) },
        resolve: async (_, { state }, context) =>
          (await loadAll(context)).filter((part) => part.type === type && (!state || state.includes(part.state))),
      }),
    );
    builder.queryField(one, (t) =>
      t.field({
        type: ref,
        ...optional(`One ${type}.`),
        args: { id: t.arg.id({ required: true, description: 'Its id.' }) },
        resolve: (_, { id }, context) => load(id, context),
      }),
    );
    return ref as unknown as Ref<Shape>;
  }

  const HostRef = partType<Host>('Host', 'A machine that runs node_exporter.', HOST_STATES);
  const DiskRef = partType<Disk>('Disk', 'A filesystem, or all the datasets of a ZFS pool.', DISK_STATES);
  const ArrayRef = partType<DiskArray>('DiskArray', 'A Linux RAID array or a ZFS pool.', ARRAY_STATES);
  const TargetRef = partType<Target>('ScrapeTarget', 'A target that is no host.', TARGET_STATES);
  const RuleRef = partType<AlertRule>('AlertRule', 'The alerting rules of one name.', RULE_STATES);

  builder.objectFields(HostRef, (t) => ({
    addresses: t.exposeStringList('addresses', { description: 'Its host names and IP addresses.' }),
    bootedAt: t.expose('bootedAt', { type: 'DateTime', ...optional('When it last started.') }),
    cpuPercent: t.exposeFloat('cpu', optional('How busy its processors were over five minutes.')),
    memoryPercent: t.exposeFloat('memory', optional('How much memory is in use, leaving out caches.')),
    memoryBytes: t.exposeFloat('memoryBytes', optional('How much memory it has.')),
    load: t.exposeFloat('load', optional('Its load average over a minute.')),
    celsius: t.exposeFloat('temperature', optional("Its processor's temperature, or else its hottest sensor's.")),
    disks: t.field({
      type: [DiskRef],
      description: 'Its disks.',
      resolve: async ({ id }, _, context) => (await listed('Disk', context)).filter(({ hostId }) => hostId === id),
    }),
    arrays: t.field({
      type: [ArrayRef],
      description: 'Its RAID arrays and ZFS pools.',
      resolve: async ({ id }, _, context) => (await listed('DiskArray', context)).filter(({ hostId }) => hostId === id),
    }),
  }));
  for (const ref of [DiskRef, ArrayRef] as unknown as Array<Ref<{ hostId: string }>>)
    builder.objectField(ref, 'host', (t) =>
      t.field({
        type: HostRef,
        ...optional('The machine that it is in.'),
        resolve: ({ hostId }, _, context) => loadHost(hostId, context),
      }),
    );
  builder.objectFields(DiskRef, (t) => ({
    mount: t.exposeString('mount', { description: 'The shortest of its mount points.' }),
    filesystem: t.exposeString('filesystem', { description: 'Its type, such as ext4.' }),
    usedPercent: t.exposeFloat('space', optional('How full it is, as `df` counts.')),
    freeBytes: t.exposeFloat('free', optional('What is left for ordinary users.')),
    sizeBytes: t.exposeFloat('size', optional('What is used and what is left, together.')),
    daysUntilFull: t.exposeFloat('daysUntilFull', optional('Null unless it is filling steadily, and within 90 days.')),
  }));
  builder.objectField(ArrayRef, 'kind', (t) => t.exposeString('kind', { description: 'RAID or ZFS.' }));
  builder.objectFields(TargetRef, (t) => ({
    job: t.exposeString('job', { description: 'Its job.' }),
    address: t.exposeString('address', { description: 'Its instance, without any password or query.' }),
  }));
  builder.objectField(RuleRef, 'firing', (t) =>
    t.exposeStringList('summaries', { description: "Each firing alert's summary, or else its instance." }),
  );
}
