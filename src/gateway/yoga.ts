import { GraphQLError, type GraphQLSchema } from 'graphql';
import { createYoga, type YogaServerOptions } from 'graphql-yoga';
import type { GraphContext } from '../platform/graph/context.ts';
import type { Log } from '../platform/log.ts';
import { toProblem } from '../platform/problem.ts';
import { problemOf } from './errors.ts';

const DEFAULT_QUERY = `{
  search(query: "is everything up") {
    text
    sections { source status }
  }
}
`;

// Loaded on first use: it is several megabytes of page.
const renderGraphiQL: YogaServerOptions<GraphContext, object>['renderGraphiQL'] = async (options) =>
  (await import('@graphql-yoga/render-graphiql')).renderGraphiQL(options);

/** Problems and mistakes in the operation are shown as they are. Anything else is logged and hidden. */
function maskError(error: unknown, log: Log): Error {
  const reported = error instanceof GraphQLError ? error : undefined;
  if (reported && !reported.path) return reported;
  const problem = reported ? problemOf(reported) : toProblem(error);
  if (problem.code === 'INTERNAL') log.error({ err: problem.cause }, 'A resolver failed.');
  return new GraphQLError(problem.message, {
    nodes: reported?.nodes,
    path: reported?.path,
    extensions: problem.extensions,
  });
}

export const serveSchema = (schema: () => Promise<GraphQLSchema> | GraphQLSchema, graphqlEndpoint: string, log: Log) =>
  createYoga<GraphContext>({
    schema,
    graphqlEndpoint,
    // Yoga's default would let any web page read the house.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
    disposeOnProcessTerminate: false,
    maskedErrors: { maskError: (error) => maskError(error, log) },
    graphiql: { title: 'Hearthgraph', defaultQuery: DEFAULT_QUERY },
    renderGraphiQL,
  });
