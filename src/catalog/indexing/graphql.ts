import {
  buildSchema,
  type GraphQLField,
  type GraphQLNamedType,
  getNamedType,
  isEnumType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  isUnionType,
} from 'graphql';
import type { Json } from '../../formats/openapi/json.ts';
import type { Entry, Parsed } from '../model.ts';
import { plainText, summaryOf } from './prose.ts';

type Field = GraphQLField<unknown, unknown>;

const ROOT_WORDS: Json = { Query: 'get list', Mutation: '', Subscription: 'subscribe subscription follow live stream' };

const fieldsOf = (type: GraphQLNamedType): Field[] =>
  'getFields' in type ? Object.values(type.getFields() as object) : [];
const typesUsedBy = ({ type, args = [] }: Field) =>
  [...args.map((arg) => arg.type), type].map((each) => getNamedType(each).name);

function definitionOf(type: GraphQLNamedType): Json | undefined {
  if (isEnumType(type))
    return {
      text: `enum ${type.name} { ${type
        .getValues()
        .map(({ name }) => name)
        .join(' ')} }`,
      uses: [],
    };
  if (isUnionType(type)) return { text: `union ${type.name} = ${type.getTypes().join(' | ')}`, uses: [] };
  const fields = fieldsOf(type);
  if (fields.length === 0) return undefined;
  const members = fields.map((field) => `${field.name}: ${field.type}`).join(', ');
  return {
    text: `${isObjectType(type) ? 'type' : 'input'} ${type.name} { ${members} }`,
    uses: fields.flatMap(typesUsedBy),
  };
}

function selectionOf(type: GraphQLNamedType, depth = 0): string {
  if (isLeafType(type)) return '';
  const plain = fieldsOf(type).filter((field) => !field.args.some(isRequiredArgument));
  const leaves = plain.filter((field) => isLeafType(getNamedType(field.type)));
  const nested = depth < 2 && leaves.length < 3 ? plain.filter((field) => !leaves.includes(field)).slice(0, 2) : [];
  const chosen = [...leaves.slice(0, 6), ...nested].map(
    (field) => field.name + selectionOf(getNamedType(field.type), depth + 1),
  );
  return ` { ${chosen.join(' ') || '__typename'} }`;
}

function entryOf(parent: string, field: Field): Entry {
  const required = field.args.filter(isRequiredArgument);
  const listed = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const returned = getNamedType(field.type);
  const isRoot = parent in ROOT_WORDS;
  const variables = listed(required.map(({ name, type }) => `$${name}: ${type}`));
  const call = field.name + listed(required.map(({ name }) => `${name}: $${name}`)) + selectionOf(returned);
  const description = plainText(field.description);
  const key = `${parent}.${field.name}`;
  const argumentLines = field.args.map((arg) => `  ${arg.name}: ${arg.type}  # ${plainText(arg.description)}`);
  return {
    outline: {
      kind: 'GRAPHQL',
      key,
      name: isRoot ? field.name : key,
      signature: `${key}${listed(field.args.map(({ name, type }) => `${name}: ${type}`))}: ${field.type}`,
      language: 'graphql',
      summary: summaryOf(description),
      requiredInputs: required.map(({ name }) => name),
      responseFields: fieldsOf(returned).map(({ name }) => name),
      auth: [],
      deprecated: Boolean(field.deprecationReason),
    },
    detail: {
      description,
      code: {
        declaration: argumentLines.join('\n'),
        usage: isRoot
          ? `${parent.toLowerCase()} ${variables}${variables && ' '}{ ${call} }`
          : `... on ${parent} { ${call} }`,
        uses: typesUsedBy(field),
      },
    },
    keywords: [ROOT_WORDS[parent], returned.name, ...field.args.map(({ name }) => name)].join(' '),
  };
}

/** The root fields of a schema, and the fields of other types that take arguments. The rest are their response fields. */
export function parseGraphql(sdl: string, version: string): Parsed {
  const types = Object.values(buildSchema(sdl, { assumeValid: true }).getTypeMap()).filter(
    ({ name }) => !name.includes('__'),
  );
  const entries = types.filter(isObjectType).flatMap((type) =>
    fieldsOf(type)
      .filter(({ args }) => type.name in ROOT_WORDS || args.length > 0)
      .map((field) => entryOf(type.name, field)),
  );
  const definitions = new Map<string, Json>();
  for (const type of types) {
    const definition = definitionOf(type);
    if (definition) definitions.set(type.name, definition);
  }
  return { title: 'Hearthgraph', version, entries, definitions, warnings: [] };
}
