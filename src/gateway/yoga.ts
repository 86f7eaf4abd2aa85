import { type ExecutionResult, GraphQLError } from 'graphql';
import { createYoga, type GraphQLParams, type YogaServerOptions } from 'graphql-yoga';
import type { GraphContext } from '../platform/graph/context.ts';
import { isStream, type Operations, type Outcome } from './operations.ts';

const DEFAULT_QUERY = `{
  search(query: "is everything up") {
    text
    sections { source status }
  }
}
`;

interface Call {
  operations: Operations;
  /** Not read for GraphiQL's page, which needs no key. */
  graphContext(): GraphContext;
}

// Loaded on first use: it is several megabytes of page.
const renderGraphiQL: YogaServerOptions<Call, object>['renderGraphiQL'] = async (options) =>
  (await import('@graphql-yoga/render-graphiql')).renderGraphiQL(options);

const withStatus = ({ errors = [] }: ExecutionResult, http: object): ExecutionResult => ({
  errors: errors.map(
    ({ message, nodes, source, positions, path, extensions }) =>
      new GraphQLError(message, { nodes, source, positions, path, extensions: { ...extensions, http } }),
  ),
});

async function handle({ operations, graphContext }: Call, params: GraphQLParams, method: string): Promise<Outcome> {
  const operation = await operations.prepare(params.query ?? '', params.operationName);
  if (!('errors' in operation) && operation.type === 'mutation' && method === 'GET') {
    const errors = [new GraphQLError('A mutation must be sent by POST.')];
    return withStatus({ errors }, { status: 405, headers: { Allow: 'POST' } });
  }
  const outcome = 'errors' in operation ? operation : await operations.run(operation, params.variables, graphContext());
  // With `spec`, clients that accept only application/json get 200, as the specification asks.
  return isStream(outcome) || 'data' in outcome ? outcome : withStatus(outcome, { spec: true, status: 400 });
}

/** GraphQL over HTTP: every way to send an operation and to take its result, server-sent events, and GraphiQL. */
export const createHttpTransport = () =>
  createYoga<Call>({
    graphqlEndpoint: '*',
    // Yoga's default would let any web page read the house.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
    disposeOnProcessTerminate: false,
    graphiql: { title: 'Hearthgraph', defaultQuery: DEFAULT_QUERY },
    renderGraphiQL,
    plugins: [
      {
        onParams: ({ setParamsHandler, context }) =>
          setParamsHandler(({ params, request }) => handle(context as unknown as Call, params, request.method)),
      },
    ],
  });
