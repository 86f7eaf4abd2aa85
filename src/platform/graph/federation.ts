// What Federation 2 asks of a subgraph. Pothos's own plugin would load Apollo's composer, to print SDL at every start.
import {
  assertObjectType,
  type GraphQLFieldConfig,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLScalarType,
  GraphQLSchema,
  GraphQLString,
  GraphQLUnionType,
} from 'graphql';
import { Problem } from '../problem.ts';
import type { GraphContext } from './context.ts';

type Found<Shape> = Shape | null | undefined;
export type LoadEntity<Shape = object> = (id: string, context: GraphContext) => Found<Shape> | Promise<Found<Shape>>;

type Field<Args = unknown> = GraphQLFieldConfig<unknown, GraphContext, Args>;
type Key = { __typename: string; id: unknown };

const Any = new GraphQLScalarType({ name: '_Any' });
const Service = new GraphQLObjectType({ name: '_Service', fields: { sdl: { type: GraphQLString } } });

function entitiesField(schema: GraphQLSchema, loaders: Map<string, LoadEntity>): Field<{ representations: Key[] }> {
  const types = [...loaders.keys()].map((name) => assertObjectType(schema.getType(name)));
  async function load({ __typename, id }: Key, context: GraphContext) {
    const loader = loaders.get(__typename);
    if (!loader) throw new Problem('BAD_INPUT', 'This subgraph has no such entity.', 'Check `__typename`.');
    const found = await loader(String(id), context);
    return found ? { ...found, __typename } : null;
  }
  return {
    type: new GraphQLNonNull(new GraphQLList(new GraphQLUnionType({ name: '_Entity', types }))),
    args: { representations: { type: new GraphQLNonNull(new GraphQLList(new GraphQLNonNull(Any))) } },
    resolve: (_, { representations }, context) => representations.map((key) => load(key, context)),
  };
}

/** Adds `_service`, which gives the SDL, and `_entities`, which loads entities by their keys. */
export function asSubgraph(schema: GraphQLSchema, loaders: Map<string, LoadEntity>, sdl: () => string): GraphQLSchema {
  const config = schema.toConfig();
  const own = assertObjectType(config.query).toConfig();
  const fields = {
    ...own.fields,
    ...(loaders.size > 0 && { _entities: entitiesField(schema, loaders) }),
    _service: { type: new GraphQLNonNull(Service), resolve: () => ({ sdl: sdl() }) },
  };
  const types = config.types.filter((type) => type !== config.query);
  return new GraphQLSchema({ ...config, types, query: new GraphQLObjectType({ ...own, fields }) });
}
