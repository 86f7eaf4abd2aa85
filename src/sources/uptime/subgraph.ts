import { addHistory, type Recorder } from '../../history/graph.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import { type CombinedFeed, unreadMonitors } from './feeds.ts';
import { type Check, MONITOR_STATUSES, type Monitor, summaryOf } from './model.ts';

export function uptimeSubgraph(kit: SubgraphKit, feed: () => CombinedFeed, recorder: () => Recorder): void {
  const { builder } = kit;
  const loadSurvey = loadedOnce(async () => {
    const { monitors, shortfall } = await feed().survey();
    const unread = shortfall ? [unreadMonitors(shortfall)] : [];
    return { monitors, shortfall, unread, byId: new Map([...monitors, ...unread].map((each) => [each.id, each])) };
  });
  const loadMonitor = async (id: string, context: GraphContext) => (await loadSurvey(context)).byId.get(id);
  const Status = kit.enum('MonitorStatus', 'What is known of a service.', MONITOR_STATUSES);

  const CheckRef = builder.objectRef<Check>('MonitorCheck').implement({
    description: 'One check of a service.',
    fields: (t) => ({
      at: t.expose('at', { type: 'DateTime', description: 'When it was made.' }),
      status: t.expose('status', { type: Status, description: 'What it found.' }),
      message: t.exposeString('message', { description: 'What the service or the checker said.' }),
      responseMs: t.exposeFloat('responseMs', { nullable: true, description: 'How long the service took to answer.' }),
    }),
  });

  const MonitorRef = builder.objectRef<Monitor>('Monitor');
  MonitorRef.implement({
    description: 'A monitored service, or a group of them.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Stays the same when it is renamed.' }),
      name: t.exposeString('name', { description: "The owner's name for it." }),
      kind: t.exposeString('kind', { description: 'The kind of check, such as http or port.' }),
      status: t.expose('status', { type: Status, description: 'What is known of it now.' }),
      since: t.expose('since', {
        type: 'DateTime',
        nullable: true,
        description: 'When it entered this status, if known.',
      }),
      reason: t.exposeString('reason', { nullable: true, description: 'Why it is down, pending or unreadable.' }),
      isGroup: t.exposeBoolean('isGroup', { description: 'Whether it only mirrors other monitors.' }),
      group: t.field({
        type: MonitorRef,
        nullable: true,
        description: 'The group that it is in.',
        resolve: ({ groupId }, _, context) => (groupId ? loadMonitor(groupId, context) : null),
      }),
      tags: t.exposeStringList('tags', { description: "The owner's tags." }),
      uptimeDay: t.exposeFloat('uptimeDay', {
        nullable: true,
        description: 'The share of the last day that it was up, from 0 to 1.',
      }),
      certificateDaysLeft: t.exposeInt('certificateDaysLeft', {
        nullable: true,
        description: 'Days until its TLS certificate expires.',
      }),
      url: t.exposeString('url', { nullable: true, description: 'Where a person can see it.' }),
      checks: t.expose('checks', { type: [CheckRef], description: 'Up to 50 of its latest checks, oldest first.' }),
    }),
  });
  kit.entity(MonitorRef, loadMonitor);
  addHistory(kit, MonitorRef, recorder, () => ({ measures: { response: null } }));

  const SummaryRef = builder.objectRef<ReturnType<typeof summaryOf>>('ServiceSummary').implement({
    description: 'How many services are in each status. Groups are not counted.',
    fields: (t) => ({
      total: t.exposeInt('total', { description: 'All services, paused ones included.' }),
      up: t.exposeInt('up', { description: 'Those whose last check passed.' }),
      down: t.exposeInt('down', { description: 'Those whose checks are failing.' }),
      pending: t.exposeInt('pending', { description: 'Those being retried after a failed check.' }),
      maintenance: t.exposeInt('maintenance', { description: 'Those in a maintenance window.' }),
      paused: t.exposeInt('paused', { description: 'Those not being checked.' }),
      noData: t.exposeInt('noData', { description: 'Those with no recent check.' }),
      allUp: t.exposeBoolean('allUp', { description: 'Whether some are being checked, and all of those are up.' }),
    }),
  });

  builder.queryFields((t) => ({
    serviceSummary: t.field({
      type: SummaryRef,
      nullable: true,
      description: 'The services, counted by status.',
      resolve: async (_, __, context) => {
        const { monitors, shortfall } = await loadSurvey(context);
        // A count with monitors missing would pass for the whole.
        if (shortfall) throw shortfall;
        return summaryOf(monitors);
      },
    }),
    monitors: t.field({
      type: [MonitorRef],
      nullable: true,
      description:
        'The monitored services, as they are now. If only the built-in checks can be read, an entry for Uptime Kuma with NO_DATA comes first, whatever the filter.',
      args: {
        status: t.arg({ type: [Status], description: 'Only those with one of these statuses.' }),
        includeGroups: t.arg.boolean({
          defaultValue: false,
          description: 'Also list groups, which mirror their members.',
        }),
      },
      resolve: async (_, { status, includeGroups }, context) => {
        const { monitors, unread } = await loadSurvey(context);
        const wanted = monitors.filter(
          (monitor) => (includeGroups || !monitor.isGroup) && (!status || status.includes(monitor.status)),
        );
        return [...unread, ...wanted];
      },
    }),
    monitor: t.field({
      type: MonitorRef,
      nullable: true,
      description: 'One monitor.',
      args: { id: t.arg.id({ required: true, description: "The monitor's id." }) },
      resolve: (_, { id }, context) => loadMonitor(id, context),
    }),
  }));
}
