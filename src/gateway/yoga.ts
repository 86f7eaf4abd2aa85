import { type ExecutionResult, GraphQLError } from 'graphql';
import { createYoga, type GraphQLParams } from 'graphql-yoga';
import type { GraphContext } from '../platform/graph/context.ts';
import { reworded } from './errors.ts';
import { isStream, type Operations } from './operations.ts';

export interface Call {
  operations: Operations;
  graphContext: GraphContext;
  /** Set for a subscription instead of Yoga's reply, whose stream cannot be closed while the source is quiet. */
  events?: AsyncIterableIterator<ExecutionResult>;
}

/** With `spec`, clients that accept only application/json get 200, as the specification asks. */
const MISTAKE = { spec: true, status: 400 };

const withStatus = ({ errors = [] }: ExecutionResult, http: object): ExecutionResult => ({
  errors: errors.map((error) => reworded(error, error.message, { ...error.extensions, http })),
});

async function handle(call: Call, params: GraphQLParams, { method, headers }: Request): Promise<ExecutionResult> {
  const refuse = (message: string, http: object) => withStatus({ errors: [new GraphQLError(message)] }, http);
  if (typeof (params.operationName ?? '') !== 'string')
    return refuse('`operationName` must be a string.', { status: 400 });
  const operation = await call.operations.prepare(params.query ?? '', params.operationName);
  if ('errors' in operation) return withStatus(operation, MISTAKE);
  if (operation.type === 'mutation' && method === 'GET')
    return refuse('A mutation must be sent by POST.', { status: 405, headers: { Allow: 'POST' } });
  if (operation.type === 'subscription' && !/event-stream|\*\/\*/.test(headers.get('accept') ?? '*/*'))
    return refuse('A subscription needs `Accept: text/event-stream`, or a WebSocket.', { status: 406 });
  const outcome = await call.operations.run(operation, params.variables, call.graphContext);
  if (!isStream(outcome)) return 'data' in outcome ? outcome : withStatus(outcome, MISTAKE);
  call.events = outcome;
  return {};
}

/** GraphQL over HTTP: every way to send an operation and to take its result. */
export const createHttpTransport = () =>
  createYoga<{ call: Call }>({
    graphqlEndpoint: '*',
    // Yoga's default would let any web page read the house.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
    disposeOnProcessTerminate: false,
    graphiql: false,
    plugins: [
      {
        onParams: ({ setParamsHandler, context }) =>
          setParamsHandler(({ params, request }) =>
            handle((context as unknown as { call: Call }).call, params, request),
          ),
      },
    ],
  });
