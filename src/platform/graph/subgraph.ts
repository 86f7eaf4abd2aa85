import { readFileSync } from 'node:fs';
import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLSchema, isObjectType } from 'graphql';
import { type Role, requireRole } from '../caller.ts';
import type { Module } from '../module.ts';
import { packagePath } from '../package.ts';
import { Problem } from '../problem.ts';
import { meterLists } from './allowance.ts';
import { meterWork } from './budget.ts';
import type { GraphContext } from './context.ts';
import { asSubgraph } from './federation.ts';
import { SubgraphKit } from './kit.ts';

type Resolver = GraphQLFieldResolver<unknown, GraphContext>;

const guarded =
  (role: Role, resolve: Resolver): Resolver =>
  (parent, args, context, info) => {
    requireRole(context.caller, role);
    return resolve(parent, args, context, info);
  };

/** No transport gives a request the face `cli`: only a command that runs the graph in its own process has it. */
const commandLineOnly =
  (resolve: Resolver): Resolver =>
  (parent, args, context, info) => {
    if (context.face === 'cli') return resolve(parent, args, context, info);
    throw new Problem('FORBIDDEN', 'This cannot be done over the network.', 'Run `hearthgraph` on the server.');
  };

/**
 * Enforces `extensions: { role, commandLineOnly }` on the field itself, where no transport can skip it.
 * A mutation that names no role is for operators, so a new one cannot be left open.
 */
function guardFields(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      if (field.extensions.commandLineOnly) field.resolve = commandLineOnly(field.resolve ?? defaultFieldResolver);
      const role = (field.extensions.role as Role | undefined) ?? (type.name === 'Mutation' ? 'operator' : undefined);
      if (!role) continue;
      field.resolve = guarded(role, field.resolve ?? defaultFieldResolver);
      if (field.subscribe) field.subscribe = guarded(role, field.subscribe);
    }
  }
  return schema;
}

/** Builds one module's Federation 2 subgraph. `modules` is the whole registry, from which `Subject` is made. */
export function buildSubgraph(module: Module, modules: Module[], service: () => unknown): GraphQLSchema {
  const kit = new SubgraphKit(
    modules.flatMap(({ entities = [] }) => entities),
    modules.flatMap(({ things = [] }) => things),
  );
  module.subgraph?.(kit, service);
  const sdl = () => readFileSync(packagePath('schema/subgraphs', `${module.name}.graphql`), 'utf8');
  const schema = asSubgraph(kit.builder.toSchema({ sortSchema: false }), kit.loaders, sdl);
  return guardFields(meterLists(meterWork(schema), 'subgraph'));
}
