import {
  defaultFieldResolver,
  type FieldNode,
  type GraphQLField,
  type GraphQLSchema,
  isIntrospectionType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import { ownTurn } from '../pacing.ts';
import { Problem } from '../problem.ts';
import type { GraphContext } from './context.ts';

/** What one operation may spend. A field's cost follows from its shape, so a new one is counted without being listed. */
export const BUDGET = 15_000;

export const COSTS = {
  /** A root field that is given a `query`. */
  search: 1000,
  /** Any other root field, mutations too. */
  root: 300,
  /** A root field that is given only an id, or an entity's key. */
  lookUp: 50,
  /** A field of an item that has `extensions: { searches: true }`. */
  itemSearch: 50,
  /** One thing's history over one period, on top of its field. */
  history: 30,
  /** A call to a backend for one item. */
  itemCall: 20,
  /** A page of stored things within an item. */
  itemPage: 3,
  /** A key that is loaded together with others. */
  batchedKey: 1,
};

export const OVER_BUDGET = {
  message: 'The operation asks for too much work.',
  fix: `Keep it to ${BUDGET / COSTS.search} searches or ${BUDGET / COSTS.root} other root fields, and ask for smaller pages where each item needs a backend.`,
};

/** Known before anything runs, and from the document alone, so it holds for remote subgraphs too. */
export function rootCost({ name, arguments: given = [] }: FieldNode): number {
  const names = given.map((each) => each.name.value);
  if (name.value.startsWith('__')) return 0;
  if (names.includes('query')) return COSTS.search;
  return names.join() === 'id' || name.value === '_entities' ? COSTS.lookUp : COSTS.root;
}

/** The work that one operation has caused. */
export class Budget {
  /** Root fields by name and arguments. Aliases of one share its result, so they are paid for once. */
  readonly results = new Map<string, unknown>();
  private lastTurn?: Promise<void>;

  constructor(private spent: number) {}

  get exceeded(): boolean {
    return this.spent > BUDGET;
  }

  spend(cost: number): void {
    this.spent += cost;
    if (this.exceeded) throw new Problem('BAD_INPUT', OVER_BUDGET.message, OVER_BUDGET.fix);
  }

  /**
   * Starts the first search at once, and each further one in its own turn of the event loop, so that other requests get
   * in.
   */
  inTurn(search: () => unknown): unknown {
    const before = this.lastTurn;
    this.lastTurn = before?.then(ownTurn) ?? Promise.resolve();
    return before ? this.lastTurn.then(() => this.spend(0)).then(search) : search();
  }
}

const budgets = new WeakMap<GraphContext, Budget>();

/** Starts the count for a client's operation, or for the next event of its subscription. Our own are not counted. */
export function renewBudget(context: GraphContext, spent = 0): Budget {
  const budget = new Budget(spent);
  budgets.set(context, budget);
  return budget;
}

/** Throws once the operation has spent all that it may. */
export const spend = (context: GraphContext, cost: number) => budgets.get(context)?.spend(cost);

type Field = GraphQLField<unknown, GraphContext>;

/** By our convention, a field that needs a backend is nullable. */
function itemCost({ args, type, extensions }: Field): number {
  if (extensions.searches) return COSTS.itemSearch;
  if (args.length === 0) return 0;
  if (!isNonNullType(type)) return COSTS.itemCall;
  return args.some(({ name }) => name === 'first') ? COSTS.itemPage : 0;
}

function meter(field: Field, isRoot: boolean): void {
  const { resolve = defaultFieldResolver, name, extensions } = field;
  const cost = isRoot ? 0 : itemCost(field);
  if (isRoot ? name.startsWith('_') : cost === 0) return;
  field.resolve = (parent, args, context, info) => {
    const budget = budgets.get(context);
    const run = () => resolve(parent, args, context, info);
    if (!budget) return run();
    budget.spend(cost);
    if (extensions.searches || args.query) return budget.inTurn(run);
    if (!isRoot) return run();
    const key = name + JSON.stringify(args);
    if (!budget.results.has(key)) budget.results.set(key, run());
    return budget.results.get(key);
  };
}

/** Makes the fields of a subgraph draw on their operation's budget. Root fields were paid for before it began. */
export function meterWork(schema: GraphQLSchema): GraphQLSchema {
  const unmetered = [schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType))
    if (!isIntrospectionType(type) && !unmetered.includes(type))
      for (const field of Object.values(type.getFields())) meter(field, type === schema.getQueryType());
  return schema;
}
