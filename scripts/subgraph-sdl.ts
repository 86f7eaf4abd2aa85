import { printSubgraphSchema } from '@apollo/subgraph';
import {
  type GraphQLSchema,
  isIntrospectionType,
  isSpecifiedScalarType,
  isUnionType,
  lexicographicSortSchema,
  parse,
  printType,
  type SchemaExtensionNode,
  type TypeDefinitionNode,
} from 'graphql';

const LINK = 'extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])';

const definitionOf = (sdl: string) => parse(sdl).definitions[0] as TypeDefinitionNode;

/** A subgraph's SDL, with Federation's directives, which only composition reads. Types are sorted, and fields are not. */
export function subgraphSdl(schema: GraphQLSchema): string {
  const union = schema.getType('_Entity');
  const entities = isUnionType(union) ? union.getTypes().map(({ name }) => name) : [];
  for (const type of Object.values(schema.getTypeMap())) {
    if (isIntrospectionType(type) || isSpecifiedScalarType(type)) continue;
    const key = entities.includes(type.name) ? '@key(fields: "id")' : '';
    const { directives } = definitionOf(`type T ${key} ${type.extensions.shareable ? '@shareable' : ''}`);
    Object.assign(type, { astNode: { ...definitionOf(printType(type)), directives } });
  }
  schema.extensionASTNodes = parse(LINK).definitions as SchemaExtensionNode[];
  return printSubgraphSchema(lexicographicSortSchema(schema));
}
