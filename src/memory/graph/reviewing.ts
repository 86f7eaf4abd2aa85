import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { connectionOf, pageArguments, pageSize } from '../../platform/graph/paging.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import { REVIEW_KINDS } from '../enums.ts';
import type { Memory, Review } from '../model.ts';
import { DECISIONS, settle, waitingReviews } from '../review/review.ts';
import type { MemoryService } from '../service.ts';
import { viewerOf } from '../store/viewer.ts';
import { payloadType } from './payload.ts';
import type { MemoryTypes } from './types.ts';

export function reviewingFields(kit: SubgraphKit, { MemoryRef }: MemoryTypes, service: () => MemoryService): void {
  const { builder } = kit;
  const Kind = kit.enum('MemoryReviewKind', 'Why a memory awaits review.', REVIEW_KINDS);
  const Decision = kit.enum('MemoryDecision', 'How an item of the review queue is settled.', DECISIONS);
  const ReviewRef = builder.objectRef<Review>('MemoryReview').implement({
    description: 'Something about a memory that a caller should decide.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Pass it to `memorySettle`.' }),
      kind: t.expose('kind', { type: Kind, description: 'What it is, and what accepting does.' }),
      memory: t.field({
        type: MemoryRef,
        description: 'The memory.',
        resolve: ({ memoryId }, _, context) => service().store.require(viewerOf(context), memoryId),
      }),
      other: t.field({
        type: MemoryRef,
        nullable: true,
        description: 'The other side of a pair.',
        resolve: ({ otherId }, _, context) => service().store.find(viewerOf(context), otherId),
      }),
      reason: t.exposeString('reason', { description: 'Why it was raised.' }),
      proposal: t.exposeString('proposal', { nullable: true, description: 'The proposed fact or namespace.' }),
      confidence: t.exposeFloat('confidence', { nullable: true, description: "A model's confidence in its verdict." }),
      raisedBy: t.exposeString('raisedBy', { description: 'A caller, the guard, or the run of a job.' }),
      raisedAt: t.expose('raisedAt', { type: 'DateTime', description: 'When it was raised.' }),
    }),
  });
  const Connection = connectionOf(kit, ReviewRef);
  builder.queryField('memoryReviews', (t) =>
    t.field({
      type: Connection,
      description: 'The review queue, oldest first.',
      args: pageArguments(kit, 20),
      resolve(_, { first, after }, context) {
        const size = pageSize(first);
        const items = waitingReviews(service().store, viewerOf(context), size + 1, after);
        const nodes = items.slice(0, size);
        return { nodes, pageInfo: { hasNextPage: items.length > size, endCursor: nodes.at(-1)?.id ?? null } };
      },
    }),
  );

  const Payload = payloadType<{ memories: Memory[] }>(kit, 'MemorySettlePayload', 'The outcome of a decision.');
  builder.objectField(Payload, 'memories', (t) =>
    t.field({
      type: [MemoryRef],
      description: 'The memories that it concerned, as they now are.',
      resolve: ({ memories }) => memories,
    }),
  );
  kit.mutations.mutationField('memorySettle', (t) =>
    t.field({
      type: Payload,
      description: 'Settles one item of the review queue.',
      extensions: { role: 'agent' },
      args: {
        id: t.arg.id({ required: true, description: 'The item.' }),
        decision: t.arg({ type: Decision, required: true, description: 'What to do.' }),
        winner: t.arg.id({
          description: 'The memory that stays. A contradiction of two needs it; elsewhere the default is `memory`.',
        }),
      },
      resolve: (_, settlement, context) =>
        withUserErrors({ memories: [] }, async () => ({
          memories: await settle(service().store, viewerOf(context), settlement),
        })),
    }),
  );
}
