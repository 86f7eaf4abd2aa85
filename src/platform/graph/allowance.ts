import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  defaultFieldResolver,
  type FieldNode,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNullableType,
  isIntrospectionType,
  isListType,
  isObjectType,
  Kind,
  type SelectionNode,
} from 'graphql';
import type { GraphContext } from './context.ts';

export const MAX_VALUES = 200_000;
/** The share of one turn of the event loop that a value takes. Joining one costs the gateway several times more. */
const TURNS_PER_VALUE = { subgraph: 1 / 2000, gateway: 1 / 800 };

type Place = keyof typeof TURNS_PER_VALUE;

/** How much one result may hold. Lists that lead back to each other would otherwise multiply until memory ran out. */
export class ResultSizeLimit {
  private values = 0;
  private turnsTaken = 0;
  private readonly turns: Promise<unknown>[] = [Promise.resolve()];

  get exceeded(): boolean {
    return this.values > MAX_VALUES;
  }

  /**
   * Admits a list's items, a slice in each turn of the event loop. Past the limit it returns none, and the result is
   * refused.
   */
  admit(items: unknown[], valuesEach: number, place: Place): unknown[] | Promise<unknown[]> {
    const [from, turnsEach] = [this.turnsTaken, valuesEach * TURNS_PER_VALUE[place]];
    // The gateway only passes on what subgraphs gave.
    if (place === 'subgraph') this.values += items.length * valuesEach;
    this.turnsTaken += items.length * turnsEach;
    if (this.turnsTaken <= 1) return items;
    // An item can be a promise, whose rejection must be handled even if the item is delayed or dropped.
    for (const item of items) if (item instanceof Promise) item.catch(() => {});
    if (this.exceeded) return [];
    const sliced = () => items.map((item, index) => this.turn(Math.floor(from + index * turnsEach)).then(() => item));
    // Yield before a long list too, since producing it already took time.
    return items.length * turnsEach > 1 ? nextTurn().then(sliced) : sliced();
  }

  private turn(slice: number): Promise<unknown> {
    const { turns } = this;
    while (turns.length <= slice) turns.push(Promise.resolve(turns.at(-1)).then(() => nextTurn()));
    return Promise.resolve(turns[slice]);
  }
}

const allowances = new WeakMap<GraphContext, ResultSizeLimit>();

/** Starts the count for a client's operation, or for the next event of its subscription. Our own are not counted. */
export function renewAllowance(context: GraphContext): ResultSizeLimit {
  const allowance = new ResultSizeLimit();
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

/** Makes each list in a schema draw on its operation's allowance. */
export function meterLists(schema: GraphQLSchema, place: Place): GraphQLSchema {
  const fields = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .flatMap((type) => (isIntrospectionType(type) ? [] : Object.values(type.getFields())));
  for (const field of fields.filter(({ type }) => isListType(getNullableType(type)))) {
    const { resolve = defaultFieldResolver } = field;
    field.resolve = (parent, args, context, info) => {
      const allowance = allowances.get(context);
      if (!allowance) return resolve(parent, args, context, info);
      if (allowance.exceeded) return [];
      const admit = (items: unknown) =>
        Array.isArray(items) ? allowance.admit(items, valuesPerItem(info), place) : items;
      const items = resolve(parent, args, context, info);
      return items instanceof Promise ? items.then(admit) : admit(items);
    };
  }
  return schema;
}
