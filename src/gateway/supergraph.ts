import { executorFromSchema } from '@graphql-tools/executor';
import { getStitchedSchemaFromSupergraphSdl } from '@graphql-tools/federation';
import { type DocumentNode, GraphQLError, type GraphQLSchema, getOperationAST, print } from 'graphql';
import { requireRole } from '../platform/caller.ts';
import { meterLists } from '../platform/graph/allowance.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { toProblem } from '../platform/problem.ts';
import { Endpoint, type RemoteResult } from '../remote/endpoint.ts';

interface Request {
  document: DocumentNode;
  variables?: unknown;
  context?: unknown;
}

async function executeRemotely(endpoint: Endpoint, { document, variables, context }: Request) {
  const send = async () => {
    // A remote subgraph sees only our key, so it cannot tell a reader from an operator.
    if (getOperationAST(document)?.operation === 'mutation') requireRole((context as GraphContext).caller, 'operator');
    return endpoint.execute(print(document), variables);
  };
  const { data, errors } = await send().catch((error): RemoteResult => ({ errors: [{ problem: toProblem(error) }] }));
  const reported = errors.map(
    ({ problem, path }) => new GraphQLError(problem.message, { path, originalError: problem }),
  );
  return { data: data as never, errors: reported.length > 0 ? reported : undefined };
}

/** Joins the subgraphs. Those in this process are called with no HTTP between. */
export function stitch(
  supergraphSdl: string,
  locate: (name: string) => GraphQLSchema | Endpoint | undefined,
): GraphQLSchema {
  return getStitchedSchemaFromSupergraphSdl({
    supergraphSdl,
    onStitchedSchema: (schema) => meterLists(schema, 'gateway'),
    onSubschemaConfig(config) {
      const name = config.endpoint.replace('/subgraphs/', '');
      config.executor = async (request) => {
        const subgraph = locate(name);
        if (!subgraph) throw new Error(`The supergraph names the subgraph ${name}, which is not in the registry.`);
        if (subgraph instanceof Endpoint) return executeRemotely(subgraph, request);
        return executorFromSchema(subgraph)(request);
      };
    },
  });
}
