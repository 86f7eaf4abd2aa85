import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLError,
  Kind,
  type OperationDefinitionNode,
  type OperationTypeNode,
  parse,
  type SelectionSetNode,
} from 'graphql';
import { MAX_VALUES, renewAllowance } from '../platform/graph/allowance.ts';
import { BUDGET, OVER_BUDGET, renewBudget, rootCost } from '../platform/graph/budget.ts';
import type { GraphContext } from '../platform/graph/context.ts';

const MIB = 1024 * 1024;
export const MAX_BODY_BYTES = MIB;
export const MAX_IMPORT_BYTES = 32 * MIB;
/** The mutations that may be sent with the larger body. */
export const IMPORTS = new Set(['memorySave', 'memoryImport', 'memoryImportPages', 'catalogAdd']);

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

/**
 * Starts counting an operation's work and values. It returns a function that gives a refusal if either limit was
 * passed.
 */
export function startCounting(context: GraphContext, spent = 0, type?: OperationTypeNode) {
  const [allowance, budget] = [renewAllowance(context), renewBudget(context, spent)];
  const refused = (message: string, fix: string) => ({ data: null, errors: [refusal(message, fix)] });
  const result = type === 'mutation' ? 'The mutation was carried out, but its result' : 'The result';
  return () => {
    if (allowance.exceeded)
      return refused(
        `${result} would hold over ${MAX_VALUES} values.`,
        'Select fewer fields, smaller pages, or fewer lists within lists.',
      );
    return budget.exceeded ? refused(`${result} would take too much work.`, OVER_BUDGET.fix) : undefined;
  };
}

/** Aliases of a query's field that is given no arguments share one result, so it is paid for once. */
function costOf(roots: FieldNode[], type: OperationTypeNode): number {
  const paid = new Map(
    roots.map((root) => [type === 'query' && !root.arguments?.length ? root.name.value : root, rootCost(root)]),
  );
  return [...paid.values()].reduce((sum, cost) => sum + cost, 0);
}

export const bodyTooLarge = () =>
  Object.assign(new Error("The request body is over 1 MiB. Only imports may be larger: 32 MiB, with an agent's key."), {
    statusCode: 413,
  });

type Measures = Map<OperationDefinitionNode, { rootFields: string[]; cost: number }>;

/** Walks a document with its fragments spread out. It stops at the first limit, so its own work is bounded too. */
class DocumentMeter {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  private readonly reached = new Set<SelectionSetNode>();
  private readonly repeats = new Map<string, number>();
  private selections = 0;
  private introspectionAliases = 0;

  constructor(private readonly document: DocumentNode) {
    for (const each of document.definitions)
      if (each.kind === Kind.FRAGMENT_DEFINITION) this.fragments.set(each.name.value, each);
  }

  /** Returns each operation's root fields, and what they cost. */
  measure(): Measures {
    const all: Measures = new Map();
    for (const [index, definition] of this.document.definitions.entries()) {
      if (definition.kind !== Kind.OPERATION_DEFINITION) continue;
      const roots = new Map<string, FieldNode>();
      this.walk(definition.selectionSet, String(index), 1, [], roots);
      const rootFields = [...roots.values()].map(({ name }) => name.value);
      const searches = rootFields.filter((name) => SEARCHES.has(name)).length;
      if (searches > MAX_SEARCHES)
        throw refusal(`The operation has ${searches} searches.`, `Keep it to ${MAX_SEARCHES}.`);
      const cost = costOf([...roots.values()], definition.operation);
      if (cost > BUDGET) throw refusal(OVER_BUDGET.message, OVER_BUDGET.fix);
      all.set(definition, { rootFields, cost });
    }
    // Unused fragments are invalid, but validation reads them before it says so.
    for (const each of this.document.definitions)
      if (each.kind === Kind.FRAGMENT_DEFINITION && !this.reached.has(each.selectionSet))
        this.walk(each.selectionSet, each.name.value, 1, [each.name.value], new Map());
    return all;
  }

  private walk(
    set: SelectionSetNode,
    path: string,
    depth: number,
    spread: string[],
    roots: Map<string, FieldNode>,
  ): void {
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
      if (depth === 1) roots.set(key, selection);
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
export function parseWithinLimits(query: string): { document: DocumentNode; measures: Measures } {
  try {
    const document = parse(query, { maxTokens: MAX_TOKENS });
    return { document, measures: new DocumentMeter(document).measure() };
  } catch (error) {
    if (error instanceof RangeError)
      throw refusal('The operation is nested too deeply.', `Keep its depth to ${MAX_DEPTH}.`);
    throw error;
  }
}
