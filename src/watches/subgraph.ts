import type { Ref, SubgraphKit } from '../platform/graph/kit.ts';
import { connectionOf, pageArguments, pageSize } from '../platform/graph/paging.ts';
import { type UserError, userErrorType, withUserErrors } from '../platform/graph/user-errors.ts';
import { VERDICTS } from '../search/model.ts';
import type { Hit } from '../sources/contract.ts';
import { isUrgent } from './delivery/urgency.ts';
import type { Suggestion } from './editing/suggestions.ts';
import { ALERT_KINDS, WATCH_STATUSES } from './enums.ts';
import { type Alert, isWithin, readingOf, statusOf, titleOf, type Watch } from './model.ts';
import { subjectsOf } from './plan.ts';
import type { WatchesService } from './service.ts';

/** Watches and their alerts. Returns the Alert type. */
export function watchesSubgraph(kit: SubgraphKit, service: () => WatchesService): Ref<Alert> {
  const { builder, subject } = kit;
  const Verdict = kit.enum('Verdict', 'Whether a condition holds.', VERDICTS);
  const Status = kit.enum('WatchStatus', 'Where a watch stands.', WATCH_STATUSES);
  const Kind = kit.enum('AlertKind', 'What an alert says of its watch.', ALERT_KINDS);

  const WatchRef = builder.objectRef<Watch>('Watch').implement({
    description: 'A condition that is judged again whenever its answer may have changed.',
    fields: (t) => ({
      id: t.id({ description: 'What to pause or remove it by.', resolve: ({ id }) => String(id) }),
      condition: t.exposeString('condition', { description: 'As it was written.' }),
      understood: t.string({
        description: "As it was understood, in the home's own names, with any remark that was left out.",
        resolve: readingOf,
      }),
      name: t.exposeString('understood', { description: 'The same without the remark, as its alerts call it.' }),
      correction: t.exposeString('correction', {
        nullable: true,
        description: 'Set if an earlier release took it to mean something else. Adding the same watch again clears it.',
      }),
      about: t.field({
        type: [subject],
        description: 'The things that it covered when it was added.',
        resolve: ({ plan }) => subjectsOf(plan).filter(({ type }) => kit.entityTypes.includes(type)),
      }),
      holdSeconds: t.float({ description: 'How long it must hold to fire.', resolve: ({ holdMs }) => holdMs / 1000 }),
      sources: t.exposeStringList('sources', { description: 'The sources that judge it.' }),
      channels: t.stringList({
        description: 'Where its alerts are sent, besides the subscription.',
        resolve: ({ channels }) => channels ?? service().channels.map(({ name }) => name),
      }),
      status: t.field({ type: Status, description: 'Where it stands.', resolve: statusOf }),
      paused: t.exposeBoolean('paused', { description: 'Whether it is paused.' }),
      snoozedUntil: t.expose('snoozedUntil', {
        type: 'DateTime',
        nullable: true,
        description: 'When it resumes by itself.',
      }),
      urgent: t.boolean({ description: 'Whether it is sent during quiet hours.', resolve: isUrgent }),
      scheduled: t.boolean({
        description: 'Whether it is a question that is asked at set times, and no condition.',
        resolve: ({ plan }) => plan !== null && 'routine' in plan,
      }),
      verdict: t.field({
        type: Verdict,
        description: 'Whether it held when last judged, however briefly.',
        resolve: ({ standing }) => standing.verdict,
      }),
      reason: t.string({ description: 'Why, in a sentence.', resolve: ({ standing }) => standing.reason }),
      since: t.field({
        type: 'DateTime',
        description: 'When the verdict last turned.',
        resolve: ({ standing }) => standing.since,
      }),
      createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was added.' }),
    }),
  });

  const DetailRef = builder.objectRef<Hit>('AlertDetail').implement({
    description: 'A reading or a note that comes with an alert.',
    fields: (t) => ({
      title: t.exposeString('title', { description: 'Its name.' }),
      snippet: t.exposeString('snippet', { description: 'What it says, briefly.' }),
      subject: t.expose('subject', { type: subject, nullable: true, description: 'The thing itself, as it is now.' }),
    }),
  });

  const AlertRef = builder.objectRef<Alert>('Alert').implement({
    description: "A turn in a watch's condition.",
    fields: (t) => ({
      cursor: t.string({
        description: 'Its place among the alerts. Pass it as `after` to go on from here.',
        resolve: ({ id }) => service().store.feed.cursorOf(id),
      }),
      kind: t.expose('kind', { type: Kind, description: 'Which turn.' }),
      at: t.expose('at', { type: 'DateTime', description: 'When it was raised.' }),
      title: t.string({ description: 'The turn and the condition, in one line.', resolve: titleOf }),
      message: t.exposeString('message', { description: 'What was found, in a sentence.' }),
      watch: t.field({
        type: WatchRef,
        nullable: true,
        description: 'Its watch, unless that has been removed.',
        resolve: ({ watchId }) => service().store.get(watchId),
      }),
      evidence: t.expose('evidence', { type: [DetailRef], description: 'The readings that decided it.' }),
      remarks: t.field({
        type: [DetailRef],
        description: 'What the household has noted about the things in trouble, as far as the caller may read it.',
        resolve: (alert, _, { caller }) => service().remarksOn(alert, caller),
      }),
    }),
  });

  const SuggestionRef = builder.objectRef<Suggestion>('WatchSuggestion').implement({
    description: 'A watch that fits this home.',
    fields: (t) => ({
      condition: t.exposeString('condition', { description: 'What to pass to `watchAdd`.' }),
      understood: t.exposeString('understood', { description: "What it would mean, in the home's own names." }),
    }),
  });

  const AlertConnection = connectionOf(kit, AlertRef);
  const ofWatch = builder.args((t) => ({ watch: t.id({ description: "Only this watch's." }) }));

  builder.queryFields((t) => ({
    watches: t.field({
      type: [WatchRef],
      description: 'Every watch that the caller may see, oldest first.',
      resolve: (_, __, { caller }) =>
        service()
          .store.list()
          .filter((watch) => isWithin(watch, caller)),
    }),
    watchSuggestions: t.field({
      type: [SuggestionRef],
      description: 'The obvious watches that this home could have and lacks, the gravest first.',
      resolve: (_, __, { caller }) => service().editor.suggestions(caller),
    }),
    alertCursor: t.string({
      description: 'The present place among the alerts. Pass it as `after` to `alerted`, to miss none from now on.',
      resolve: () => service().store.feed.cursorOf(),
    }),
    alerts: t.field({
      type: AlertConnection,
      description: 'Past alerts, newest first.',
      args: { ...ofWatch, ...pageArguments(kit, 50) },
      resolve(_, { watch, first, after }, { caller }) {
        const { store } = service();
        const size = pageSize(first);
        const found = store.alerts(size + 1, {
          beforeId: after ? store.feed.idOf(after) : undefined,
          watchId: watch ? Number(watch) : undefined,
          namespace: caller.namespace,
        });
        return store.feed.pageOf(found, size);
      },
    }),
  }));

  const PayloadRef = builder.objectRef<{ watch: Watch | null; userErrors: UserError[] }>('WatchPayload').implement({
    description: 'What came of adding, changing or removing a watch.',
    fields: (t) => ({
      watch: t.expose('watch', { type: WatchRef, nullable: true, description: 'The watch, unless it was refused.' }),
      userErrors: t.expose('userErrors', { type: [userErrorType(kit)], description: 'Why it was refused.' }),
    }),
  });
  const payload = (work: () => Watch | Promise<Watch>) =>
    withUserErrors<{ watch: Watch | null }>({ watch: null }, async () => ({ watch: await work() }));
  const forAgents = { type: PayloadRef, extensions: { role: 'agent' } };
  const byId = {
    ...forAgents,
    args: builder.args((t) => ({ id: t.id({ required: true, description: "The watch's id." }) })),
  };

  kit.mutations.mutationFields((t) => ({
    watchAdd: t.field({
      ...forAgents,
      description: 'Turns a condition into a standing alert, and says how it was understood and whether it holds now.',
      args: {
        condition: t.arg.string({
          required: true,
          description: 'Such as "a door opens at night", or "every weekday at 7 send me the briefing".',
        }),
        channels: t.arg.stringList({ description: 'Names from `alertChannels`. Left out, all of them.' }),
        urgent: t.arg.boolean({ description: 'Whether it is sent during quiet hours. Left out, dangers are.' }),
      },
      resolve: (_, request, { caller }) => payload(() => service().editor.add(request, caller)),
    }),
    watchEdit: t.field({
      ...forAgents,
      description: 'Changes a watch and keeps its id and alerts. What is left out stays as it is.',
      args: {
        ...byId.args,
        condition: t.arg.string({ description: 'New words. If they are refused, nothing changes.' }),
        channels: t.arg.stringList({ description: 'Names from `alertChannels`, or null for all of them.' }),
        urgent: t.arg.boolean({ description: 'Whether it is sent during quiet hours, or null for the default.' }),
      },
      resolve: (_, { id, condition, ...rest }, { caller }) =>
        payload(() => service().editor.edit(id, { ...rest, condition: condition ?? undefined }, caller)),
    }),
    watchSnooze: t.field({
      ...forAgents,
      description: 'Pauses a watch for a time. If it holds when that is up, it fires again.',
      args: { ...byId.args, minutes: t.arg.float({ required: true, description: 'For how long.' }) },
      resolve: (_, { id, minutes }, { caller }) => payload(() => service().editor.snooze(id, minutes, caller)),
    }),
    watchPause: t.field({
      ...byId,
      description: 'Stops judging a watch until it is resumed.',
      resolve: (_, { id }, { caller }) => payload(() => service().editor.setPaused(id, true, caller)),
    }),
    watchResume: t.field({
      ...byId,
      description: 'Judges a paused watch again, from how things stand now.',
      resolve: (_, { id }, { caller }) => payload(() => service().editor.setPaused(id, false, caller)),
    }),
    watchRemove: t.field({
      ...byId,
      description: 'Removes a watch. Its past alerts stay.',
      resolve: (_, { id }, { caller }) => payload(() => service().editor.remove(id, caller)),
    }),
  }));

  kit.subscriptions.subscriptionField('alerted', (t) =>
    t.field({
      type: AlertRef,
      description: 'Each alert once, in order, the moment it is raised.',
      args: {
        ...ofWatch,
        after: t.arg.string({ description: 'A cursor to replay from before going live. Left out, it starts now.' }),
      },
      subscribe: (_, { after, watch }, { caller }) =>
        service().store.feed.follow(
          after,
          (alert) => isWithin(alert, caller) && (!watch || alert.watchId === Number(watch)),
        ),
      resolve: (alert) => alert,
    }),
  );
  return AlertRef;
}
