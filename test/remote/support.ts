import { makeExecutableSchema } from '@graphql-tools/schema';
import { graphql } from 'graphql';
import { onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';

export async function startSubgraph(types, resolvers) {
  const sdl = `extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"]) ${types}`;
  const plumbing = 'type _Service { sdl: String! } extend type Query { _service: _Service! }';
  const schema = makeExecutableSchema({
    typeDefs: [types, plumbing],
    resolvers: [{ Query: { _service: () => ({ sdl }) } }, resolvers],
  });
  const server = new StandIn(async ({ body, headers }) => {
    server.headers = headers;
    const { query, variables } = JSON.parse(body);
    return { body: await graphql({ schema, source: query, variableValues: variables }) };
  });
  onTestFinished(() => server.close());
  return server.start();
}
