import { setImmediate as nextTurn } from 'node:timers/promises';
import { type FieldNode, type GraphQLFieldResolver, type GraphQLResolveInfo, Kind, type SelectionNode } from 'graphql';
import type { GraphContext } from './context.ts';

export const MAX_VALUES = 200_000;
const VALUES_PER_TURN = 4000;

type Resolver = GraphQLFieldResolver<unknown, GraphContext>;

/** How much one result may hold. Lists that lead back to each other would otherwise multiply until memory ran out. */
export class Allowance {
  private spent = 0;
  private readonly turns: Promise<unknown>[] = [];

  get exceeded(): boolean {
    return this.spent > MAX_VALUES;
  }

  /** The items, with those of later slices held back a turn each. None once it is used up: the result is then refused. */
  admit(items: unknown[], valuesEach: number): unknown[] {
    const before = this.spent;
    this.spent += items.length * valuesEach;
    if (this.spent <= VALUES_PER_TURN) return items;
    // An item can be a promise, whose failure must be heard even while it is held back or dropped.
    for (const item of items) if (item instanceof Promise) item.catch(() => {});
    if (this.exceeded) return [];
    return items.map((item, index) =>
      this.turn(Math.floor((before + index * valuesEach) / VALUES_PER_TURN)).then(() => item),
    );
  }

  private turn(slice: number): Promise<unknown> {
    this.turns[slice] ??= slice === 0 ? Promise.resolve() : this.turn(slice - 1).then(() => nextTurn());
    return this.turns[slice];
  }
}

const allowances = new WeakMap<GraphContext, Allowance>();

/** Starts the count for a client's operation, or for the next event of its subscription. Our own are not counted. */
export function renewAllowance(context: GraphContext): Allowance {
  const allowance = new Allowance();
  allowances.set(context, allowance);
  return allowance;
}

const sizes = new WeakMap<FieldNode, number>();

function fieldsIn(selection: SelectionNode, info: GraphQLResolveInfo): number {
  const { selectionSet } =
    (selection.kind === Kind.FRAGMENT_SPREAD ? info.fragments[selection.name.value] : selection) ?? {};
  return selectionSet?.selections.reduce((sum, each) => sum + fieldsIn(each, info), 0) ?? 1;
}

function valuesPerItem(info: GraphQLResolveInfo): number {
  let sum = 0;
  for (const node of info.fieldNodes) {
    if (!sizes.has(node)) sizes.set(node, fieldsIn(node, info));
    sum += sizes.get(node) ?? 1;
  }
  return sum;
}

/** For the resolver of a list. */
export const withinAllowance =
  (resolve: Resolver): Resolver =>
  (parent, args, context, info) => {
    const allowance = allowances.get(context);
    if (!allowance) return resolve(parent, args, context, info);
    if (allowance.exceeded) return [];
    const admit = (items: unknown) => (Array.isArray(items) ? allowance.admit(items, valuesPerItem(info)) : items);
    const items = resolve(parent, args, context, info);
    return items instanceof Promise ? items.then(admit) : admit(items);
  };
