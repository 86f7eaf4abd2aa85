import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { pageSize } from '../../platform/graph/paging.ts';
import { withUserErrors } from '../../platform/graph/user-errors.ts';
import type { CallRecord, CallResponse, PreparedCall } from '../calling/calls.ts';
import type { CatalogService } from '../service.ts';
import { type Refusable, userErrorsField } from './sources.ts';

type Preparation = { call: PreparedCall | null };
type Sending = { response: CallResponse | null };

export function callingFields(kit: SubgraphKit, service: () => CatalogService): void {
  const { builder, mutations } = kit;
  const CallRef = builder.objectRef<PreparedCall>('PreparedCall').implement({
    description: 'A request that has been checked and not sent.',
    fields: (t) => ({
      request: t.exposeString('request', { description: 'What would be sent, without its host or any secret.' }),
      profile: t.exposeString('profile', { nullable: true, description: 'The profile that allows it.' }),
      token: t.exposeString('token', {
        nullable: true,
        description: 'Sends this very request, once. Null if no profile allows it.',
      }),
      expiresAt: t.expose('expiresAt', { type: 'DateTime', nullable: true, description: 'When the token lapses.' }),
      notice: t.exposeString('notice', { nullable: true, description: 'Why it cannot be sent.' }),
    }),
  });
  const ResponseRef = builder.objectRef<CallResponse>('CallResponse').implement({
    description: 'What a called server answered.',
    fields: (t) => ({
      status: t.exposeInt('status', { description: 'The HTTP status.' }),
      contentType: t.exposeString('contentType', { nullable: true, description: 'The type of the body.' }),
      body: t.exposeString('body', { description: 'The body as text, with secrets removed.' }),
      truncated: t.exposeBoolean('truncated', { description: 'Whether the body was cut at 256 KiB.' }),
      notice: t.exposeString('notice', { nullable: true, description: 'What was cut, left out or not followed.' }),
    }),
  });
  const RecordRef = builder.objectRef<CallRecord>('CallRecord').implement({
    description: 'A call that was sent.',
    fields: (t) => ({
      at: t.expose('at', { type: 'DateTime', description: 'When.' }),
      caller: t.exposeString('caller', { description: "The caller's role and namespace, and the way it came in." }),
      callable: t.exposeID('callable', { description: 'The id of the operation.' }),
      profile: t.exposeString('profile', { description: 'The profile that allowed it.' }),
      status: t.exposeInt('status', { nullable: true, description: 'The HTTP status, if an answer came.' }),
      durationMs: t.exposeInt('durationMs', { nullable: true, description: 'How long it took, once it has ended.' }),
    }),
  });
  const PreparePayload = builder.objectRef<Refusable<Preparation>>('CatalogPreparePayload').implement({
    description: 'The outcome of preparing a call.',
    fields: (t) => ({
      call: t.expose('call', { type: CallRef, nullable: true, description: 'The call, if its inputs are right.' }),
      userErrors: t.field(userErrorsField(kit)),
    }),
  });
  const SendPayload = builder.objectRef<Refusable<Sending>>('CatalogSendPayload').implement({
    description: 'The outcome of sending a call.',
    fields: (t) => ({
      response: t.expose('response', { type: ResponseRef, nullable: true, description: 'The answer, if one came.' }),
      userErrors: t.field(userErrorsField(kit)),
    }),
  });

  builder.queryFields((t) => ({
    catalogCalls: t.field({
      type: [RecordRef],
      description: 'The calls that were sent through profiles, newest first.',
      extensions: { role: 'operator' },
      args: { first: t.arg.int({ defaultValue: 50, description: 'How many to return.' }) },
      resolve: (_, { first }) => service().calls.recent(pageSize(first)),
    }),
  }));

  mutations.mutationFields((t) => ({
    catalogPrepare: t.field({
      type: PreparePayload,
      description: 'Checks the inputs of an HTTP operation and shows the request. It sends nothing.',
      extensions: { role: 'agent' },
      args: {
        id: t.arg.id({ required: true, description: 'The operation.' }),
        inputs: t.arg.string({ description: 'A JSON object: parameters by name, and the body as `body`.' }),
        profile: t.arg.string({ description: 'Needed only if several allow the call.' }),
      },
      resolve: (_, { id, inputs, profile }, context) =>
        withUserErrors<Preparation>({ call: null }, () => ({
          call: service().calls.prepare(id, inputs ?? '', profile, context),
        })),
    }),
    catalogSend: t.field({
      type: SendPayload,
      description: 'Sends a prepared call through its profile.',
      extensions: { role: 'agent' },
      args: {
        token: t.arg.string({ required: true, description: 'What preparing returned.' }),
        id: t.arg.id({ description: 'If given, it must be the one prepared.' }),
        inputs: t.arg.string({ description: 'If given, they must be the ones prepared.' }),
      },
      resolve: (_, confirmation, context) =>
        withUserErrors<Sending>({ response: null }, async () => ({
          response: await service().calls.send(confirmation, context),
        })),
    }),
  }));
}
