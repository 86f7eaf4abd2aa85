import type { SubgraphKit } from '../platform/graph/kit.ts';
import { MAX_QUESTION_CHARS } from '../search/model.ts';
import { checked } from '../search/searcher.ts';
import { OFFER_STATES, type Offer, type Offers } from './offers.ts';

export function offersSubgraph(kit: SubgraphKit, service: () => Offers): void {
  const State = kit.enum('OfferState', 'Where an offer stands.', OFFER_STATES);
  const OfferRef = kit.builder.objectRef<Offer>('Offer').implement({
    description: 'The reply to "remember that…" or "alert me if…".',
    fields: (t) => ({
      text: t.exposeString('text', { description: 'What to show or say.' }),
      state: t.expose('state', { type: State, description: 'What comes next.' }),
    }),
  });

  kit.builder.queryField('offer', (t) =>
    t.field({
      type: OfferRef,
      nullable: true,
      description:
        'Says what a message would keep, or takes the reply to that. Null if it is for `search`. It writes nothing.',
      args: {
        message: t.arg.string({ required: true, description: 'What the user said.' }),
        request: t.arg.string({ description: 'What the user said before that.' }),
        shown: t.arg.string({ description: 'The reply that they got to it.' }),
      },
      resolve: (_, { message, request, shown }, { caller }) =>
        service().consider(checked(message), { request: request?.slice(0, MAX_QUESTION_CHARS), shown }, caller),
    }),
  );

  kit.mutations.mutationField('offerAccept', (t) =>
    t.field({
      type: OfferRef,
      description: 'Saves the memory or adds the watch that a message asks for.',
      extensions: { role: 'agent' },
      args: { request: t.arg.string({ required: true, description: 'The message that the offer was made for.' }) },
      resolve: (_, { request }, context) => service().accept(checked(request), context),
    }),
  );
}
