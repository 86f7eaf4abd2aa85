import { executorFromSchema } from '@graphql-tools/executor';
import { getStitchedSchemaFromSupergraphSdl } from '@graphql-tools/federation';
import type { GraphQLSchema } from 'graphql';

/** Joins the subgraphs in this process, with no HTTP between them. */
export function stitch(supergraphSdl: string, subgraph: (name: string) => GraphQLSchema | undefined): GraphQLSchema {
  return getStitchedSchemaFromSupergraphSdl({
    supergraphSdl,
    onSubschemaConfig(config) {
      const name = config.endpoint.replace('/subgraphs/', '');
      config.executor = (request) => {
        const schema = subgraph(name);
        if (!schema) throw new Error(`The supergraph names the subgraph ${name}, which is not in the registry.`);
        return executorFromSchema(schema)(request);
      };
    },
  });
}
