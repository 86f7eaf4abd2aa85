import { randomUUID } from 'node:crypto';
import type { Ref, SubgraphKit } from '../../platform/graph/kit.ts';
import { pageSize } from '../../platform/graph/paging.ts';
import { toProblem } from '../../platform/problem.ts';
import { DELIVERY_STATUSES } from '../enums.ts';
import { type Alert, type Delivery, isWithin } from '../model.ts';
import type { WatchesService } from '../service.ts';
import type { Channel } from './channels.ts';

const ARRIVED = 'Alerts will arrive here.';
const TEST = { title: 'Test from Hearthgraph', message: ARRIVED, brief: ARRIVED, urgent: false, alerts: [] };

/** The channels, and what was sent to them. Their addresses are secrets, and are never shown. */
export function deliverySubgraph(kit: SubgraphKit, service: () => WatchesService, AlertRef: Ref<Alert>): void {
  const { builder, problem } = kit;
  const Status = kit.enum('DeliveryStatus', 'How far a notification has come.', DELIVERY_STATUSES);
  const Kind = kit.enum('AlertChannelKind', 'The protocol of a channel.', {
    NTFY: 'An ntfy topic.',
    WEBHOOK: 'An address that JSON is posted to.',
  });

  const ChannelRef = builder.objectRef<Channel>('AlertChannel').implement({
    description: 'Somewhere that the operator has configured alerts to go.',
    fields: (t) => ({
      name: t.exposeString('name', { description: "What to pass in a watch's `channels`." }),
      kind: t.expose('kind', { type: Kind, description: 'Its protocol.' }),
    }),
  });

  const DeliveryRef = builder.objectRef<Delivery>('Delivery').implement({
    description: 'One notification to one channel.',
    fields: (t) => ({
      id: t.exposeID('eventId', { description: 'The `id` that a webhook receives, the same on every try.' }),
      channel: t.exposeString('channel', { description: "The channel's name." }),
      status: t.expose('status', { type: Status, description: 'How far it has come.' }),
      attempts: t.exposeInt('attempts', { description: 'How often it has been tried.' }),
      lastError: t.exposeString('lastError', { nullable: true, description: 'Why the last try failed, and the fix.' }),
      createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When its first alert was raised.' }),
      dueAt: t.field({
        type: 'DateTime',
        nullable: true,
        description: 'When it will next be tried, while it is pending.',
        resolve: ({ status, dueAt }) => (status === 'PENDING' ? dueAt : null),
      }),
      sentAt: t.expose('sentAt', { type: 'DateTime', nullable: true, description: 'When the channel accepted it.' }),
      alerts: t.field({
        type: [AlertRef],
        description: 'The alerts in it, oldest first.',
        resolve: (delivery, _, { caller }) =>
          service()
            .outbox.alertsOf(delivery)
            .filter((alert) => isWithin(alert, caller)),
      }),
    }),
  });

  builder.queryFields((t) => ({
    alertChannels: t.field({
      type: [ChannelRef],
      description: 'Where alerts can be sent.',
      resolve: () => service().channels,
    }),
    deliveries: t.field({
      type: [DeliveryRef],
      description: 'The latest notifications, newest first.',
      args: {
        first: t.arg.int({ defaultValue: 50, description: 'How many, up to 1000.' }),
        status: t.arg({ type: Status, description: 'Only those with this status.' }),
      },
      resolve: (_, { first, status }) => service().outbox.list(pageSize(first), status),
    }),
  }));

  kit.mutations.mutationField('alertChannelTest', (t) =>
    t.field({
      type: problem,
      nullable: true,
      description: 'Sends a test notification now. Null if the channel accepted it. For operators.',
      args: { name: t.arg.string({ required: true, description: "The channel's name." }) },
      async resolve(_, { name }) {
        try {
          await service()
            .editor.channel(name)
            .send({ id: randomUUID(), ...TEST });
          return null;
        } catch (error) {
          return toProblem(error).details;
        }
      },
    }),
  );
}
