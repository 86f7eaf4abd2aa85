import {
  type DocumentNode,
  type FragmentDefinitionNode,
  GraphQLError,
  Kind,
  type OperationTypeNode,
  parse,
  type SelectionSetNode,
} from 'graphql';
import { MAX_VALUES } from '../platform/graph/allowance.ts';

const MIB = 1024 * 1024;
export const MAX_BODY_BYTES = MIB;
export const MAX_IMPORT_BYTES = 32 * MIB;
/** The mutations that may be sent with the larger body. */
export const IMPORTS = new Set(['memorySave', 'memoryImport', 'catalogAdd']);

const MAX_TOKENS = 50_000;
const MAX_DEPTH = 12;
export const MAX_SEARCHES = 10;
const MAX_SELECTIONS = 2000;
/** Validation compares every two fields that share a name. */
const MAX_REPEATS = 100;
/** Each can repeat most of the schema. */
const MAX_INTROSPECTION_ALIASES = 10;
const SEARCHES = new Set(['search', 'searchSections', 'judge']);

export const refusal = (message: string, fix: string) =>
  new GraphQLError(`${message} ${fix}`, { extensions: { code: 'BAD_INPUT', fix } });

export function resultTooLarge(type?: OperationTypeNode) {
  const result = type === 'mutation' ? 'The mutation was carried out, but its result' : 'The result';
  const fix = 'Select fewer fields, smaller pages, or fewer lists within lists.';
  return { data: null, errors: [refusal(`${result} would hold over ${MAX_VALUES} values.`, fix)] };
}

export const bodyTooLarge = () =>
  Object.assign(new Error("The request body is over 1 MiB. Only imports may be larger: 32 MiB, with an agent's key."), {
    statusCode: 413,
  });

/** Walks a document with its fragments spread out. It stops at the first limit, so its own work is bounded too. */
class Meter {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  private readonly reached = new Set<SelectionSetNode>();
  private readonly repeats = new Map<string, number>();
  private selections = 0;
  private introspectionAliases = 0;

  constructor(private readonly document: DocumentNode) {
    for (const each of document.definitions)
      if (each.kind === Kind.FRAGMENT_DEFINITION) this.fragments.set(each.name.value, each);
  }

  /** Returns the names of the root fields. */
  measure(): string[] {
    const all = this.document.definitions.flatMap((definition, index) => {
      if (definition.kind !== Kind.OPERATION_DEFINITION) return [];
      const roots = new Map<string, string>();
      this.walk(definition.selectionSet, String(index), 1, [], roots);
      const searches = [...roots.values()].filter((name) => SEARCHES.has(name)).length;
      if (searches > MAX_SEARCHES)
        throw refusal(`The operation has ${searches} searches.`, `Keep it to ${MAX_SEARCHES}.`);
      return [...roots.values()];
    });
    // Unused fragments are invalid, but validation reads them before it says so.
    for (const each of this.document.definitions)
      if (each.kind === Kind.FRAGMENT_DEFINITION && !this.reached.has(each.selectionSet))
        this.walk(each.selectionSet, each.name.value, 1, [each.name.value], new Map());
    return all;
  }

  private walk(set: SelectionSetNode, path: string, depth: number, spread: string[], roots: Map<string, string>): void {
    this.reached.add(set);
    if (depth > MAX_DEPTH) throw refusal('The operation is nested too deeply.', `Keep its depth to ${MAX_DEPTH}.`);
    for (const selection of set.selections) {
      if (++this.selections > MAX_SELECTIONS)
        throw refusal('The operation selects too much.', `Keep it to ${MAX_SELECTIONS} fields and fragments.`);
      if (selection.kind === Kind.INLINE_FRAGMENT) {
        this.walk(selection.selectionSet, path, depth, spread, roots);
        continue;
      }
      const name = selection.name.value;
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        this.countRepeat(`${path}...`);
        const fragment = spread.includes(name) ? undefined : this.fragments.get(name);
        if (fragment) this.walk(fragment.selectionSet, path, depth, [...spread, name], roots);
        continue;
      }
      const key = selection.alias?.value ?? name;
      this.countRepeat(`${path}.${key}`);
      if (depth === 1) roots.set(key, name);
      // The standard introspection query is deeper than the limit. Validation has a rule of its own for it.
      const below = name === '__schema' || name === '__type' ? Number.NEGATIVE_INFINITY : depth + 1;
      if (
        selection.alias &&
        (depth < 0 || name === '__schema') &&
        ++this.introspectionAliases > MAX_INTROSPECTION_ALIASES
      )
        throw refusal('The introspection has too many aliases.', `Keep it to ${MAX_INTROSPECTION_ALIASES}.`);
      if (selection.selectionSet) this.walk(selection.selectionSet, `${path}.${key}`, below, spread, roots);
    }
  }

  private countRepeat(path: string): void {
    const count = (this.repeats.get(path) ?? 0) + 1;
    if (count > MAX_REPEATS) throw refusal('The operation repeats itself too often.', 'Select each field once.');
    this.repeats.set(path, count);
  }
}

/** Parses an operation, and throws a GraphQLError if it is malformed or over a limit. */
export function parseWithinLimits(query: string): { document: DocumentNode; rootFields: string[] } {
  try {
    const document = parse(query, { maxTokens: MAX_TOKENS });
    return { document, rootFields: new Meter(document).measure() };
  } catch (error) {
    if (error instanceof RangeError)
      throw refusal('The operation is nested too deeply.', `Keep its depth to ${MAX_DEPTH}.`);
    throw error;
  }
}
