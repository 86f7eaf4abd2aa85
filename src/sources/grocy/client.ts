import * as z from 'zod';
import { Backend, type BackendOptions, type Call } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { orNull } from '../../platform/network/schemas.ts';
import { type Item, textOrEmpty } from '../shared/collection-model.ts';

const NEVER = '2999-12-31';
const HARD_EXPIRY = 2;

export interface Amount {
  amount: number;
  /** In the form that suits the amount. Empty if the product has none. */
  unit: string;
}

export interface PantryItem extends Item, Amount {
  /** The earliest date among what is in stock. Null if nothing is, or if it keeps for ever. */
  dueOn: string | null;
  /** The date belongs to one of its child products. */
  dueAsKind: boolean;
  /** The date is an expiry, and not a best-before. */
  expires: boolean;
  minimum: number;
  parentId: string | null;
  unitId: string | null;
  unitNames: [one: string, many: string];
}

export interface Location {
  id: string;
  name: string;
}

export interface ShoppingItem extends Amount {
  id: string;
  title: string;
  note: string;
  list: string;
  productId: string | null;
  url: string;
}

// Before version 4, numbers came as strings.
const number = z.union([z.number(), z.string().regex(/^-?\d*\.?\d*(?:e[+-]?\d+)?$/i)]).transform(Number);
const key = z.union([z.number(), z.string()]).transform(String);
const namedSchema = z.object({ id: key, name: z.string() });
// These lists are strict, because a row that was silently skipped would read as "none left".
const stockSchema = z.array(
  z.object({
    product_id: key,
    amount: number,
    amount_aggregated: number.nullish(),
    best_before_date: orNull(z.string()),
  }),
);
const productsSchema = z.array(
  namedSchema.extend({
    qu_id_stock: orNull(key),
    parent_product_id: orNull(key),
    min_stock_amount: number.nullish(),
    due_type: number.nullish(),
    active: number.nullish(),
  }),
);
const unitsSchema = z.array(namedSchema.extend({ name_plural: textOrEmpty }));
const shoppingSchema = z.array(
  z.object({
    id: key,
    product_id: orNull(key),
    shopping_list_id: orNull(key),
    amount: number.nullish(),
    note: textOrEmpty,
    done: number.nullish(),
  }),
);
const entriesSchema = z.array(z.object({ product_id: key, amount: number, best_before_date: orNull(z.string()) }));
const conversionsSchema = z.array(z.object({ from_qu_id: key, to_qu_id: key, factor: number }));

const dateOrNever = (date: string | null | undefined) => (date && date < NEVER ? date : null);

const amountOf = ({ unitNames }: Pick<PantryItem, 'unitNames'>, amount: number): Amount => ({
  amount,
  unit: unitNames[amount === 1 ? 0 : 1],
});

/** A parent product is due when the first of its children is. */
function withDatesOfKinds(items: PantryItem[]): PantryItem[] {
  const firstDue = new Map<string | null, PantryItem>();
  for (const item of items)
    if (item.dueOn && item.dueOn < (firstDue.get(item.parentId)?.dueOn ?? NEVER)) firstDue.set(item.parentId, item);
  return items.map((item) => {
    const kind = firstDue.get(item.id);
    if (!kind?.dueOn || kind.dueOn > (item.dueOn ?? NEVER)) return item;
    return { ...item, dueOn: kind.dueOn, expires: kind.expires, dueAsKind: true };
  });
}

export class Grocy {
  /** As of the last reading, for routing. */
  lastSeen?: PantryItem[];
  locationsLastSeen: Location[] = [];

  private readonly backend: Backend;
  /** Without URL rewriting, every address goes through /index.php. */
  private prefix = '';

  constructor(http: HttpClient, address: BackendOptions, apiKey: string) {
    this.backend = new Backend(http, {
      ...address,
      credentials: 'GROCY_API_KEY',
      headers: { 'grocy-api-key': apiKey },
    });
  }

  async probe(signal: AbortSignal) {
    const infoSchema = z.object({ grocy_version: z.object({ Version: z.string() }) });
    const { grocy_version } = await this.read('/api/system/info', infoSchema, { signal });
    return { version: grocy_version.Version, products: (await this.pantry(signal)).length };
  }

  /** Every product, in stock or not, so that "none left" differs from "never heard of it". */
  async pantry(signal?: AbortSignal): Promise<PantryItem[]> {
    const [stock, products, units] = await Promise.all([
      this.read('/api/stock', stockSchema, { signal }),
      this.products(signal),
      this.read('/api/objects/quantity_units', unitsSchema, { signal }),
    ]);
    const stocked = new Map(stock.map((row) => [row.product_id, row]));
    const unitNames = new Map(
      units.map(({ id, name, name_plural }) => [id, [name, name_plural || name] as [string, string]]),
    );
    const items = products.map((product) => {
      const row = stocked.get(product.id);
      const names = { unitNames: unitNames.get(product.qu_id_stock ?? '') ?? (['', ''] as [string, string]) };
      return {
        id: product.id,
        title: product.name,
        // A product's own address is its edit form.
        url: `${this.backend.publicUrl}${this.prefix}/stockoverview`,
        addedAt: null,
        ...names,
        // A parent product's stock includes its children's.
        ...amountOf(names, Math.max(row?.amount ?? 0, row?.amount_aggregated ?? 0)),
        dueOn: row?.amount ? dateOrNever(row.best_before_date) : null,
        dueAsKind: false,
        expires: product.due_type === HARD_EXPIRY,
        unitId: product.qu_id_stock,
        parentId: product.parent_product_id,
        minimum: product.min_stock_amount ?? 0,
      };
    });
    this.lastSeen = withDatesOfKinds(items);
    return this.lastSeen;
  }

  /** What has yet to be bought. Ticked rows stay in Grocy's table. */
  async shopping(pantry: PantryItem[], signal?: AbortSignal): Promise<ShoppingItem[]> {
    const [rows, lists] = await Promise.all([
      this.read('/api/objects/shopping_list', shoppingSchema, { signal }),
      this.read('/api/objects/shopping_lists', z.array(namedSchema), { signal }),
    ]);
    const products = new Map(pantry.map((item) => [item.id, item]));
    return rows
      .filter(({ done }) => !done)
      .map(({ id, product_id, shopping_list_id: listId, amount, note }) => {
        const product = products.get(product_id ?? '');
        return {
          id,
          title: product?.title ?? (note || 'An unnamed item'),
          note: product ? note : '',
          ...amountOf(product ?? { unitNames: ['', ''] }, amount ?? 1),
          list: lists.find((list) => list.id === listId)?.name ?? 'Shopping list',
          productId: product?.id ?? null,
          url: `${this.backend.publicUrl}${this.prefix}/shoppinglist?list=${encodeURIComponent(listId ?? 1)}`,
        };
      });
  }

  async locations(signal?: AbortSignal): Promise<Location[]> {
    this.locationsLastSeen = await this.read('/api/objects/locations', z.array(namedSchema), { signal });
    return this.locationsLastSeen;
  }

  /** The pantry as it is in one place. A product's own location is only where it usually goes. */
  async storedIn(locationId: string, pantry: PantryItem[], signal?: AbortSignal): Promise<PantryItem[]> {
    const entries = await this.read(`/api/stock/locations/${encodeURIComponent(locationId)}/entries`, entriesSchema, {
      signal,
    });
    const held = new Map<string, { amount: number; dueOn: string }>();
    for (const { product_id, amount, best_before_date } of entries) {
      const before = held.get(product_id) ?? { amount: 0, dueOn: NEVER };
      const [dueOn = NEVER] = [before.dueOn, best_before_date ?? NEVER].sort();
      held.set(product_id, { amount: before.amount + amount, dueOn });
    }
    const kinds = pantry.filter(({ id, parentId }) => parentId && held.has(id));
    const ofKinds = await this.inParentsUnits(kinds, pantry, (id) => held.get(id)?.amount ?? 0, signal);
    return withDatesOfKinds(
      pantry.map((item) => {
        const { amount = 0, dueOn } = held.get(item.id) ?? {};
        const all = amount + (ofKinds.get(item.id) ?? 0);
        return { ...item, ...amountOf(item, all), dueOn: dateOrNever(dueOn), dueAsKind: false };
      }),
    );
  }

  /** Each parent's total of these children. As in Grocy, units with no conversion count one for one. */
  private async inParentsUnits(
    kinds: PantryItem[],
    pantry: PantryItem[],
    heldOf: (id: string) => number,
    signal?: AbortSignal,
  ) {
    const totals = new Map<string | null, number>();
    for (const { id, parentId, unitId } of kinds) {
      const wanted = pantry.find((parent) => parent.id === parentId)?.unitId ?? unitId;
      const conversions = wanted === unitId ? [] : await this.conversions(id, signal);
      const factor = conversions.find((each) => each.from_qu_id === unitId && each.to_qu_id === wanted)?.factor ?? 1;
      totals.set(parentId, (totals.get(parentId) ?? 0) + heldOf(id) * factor);
    }
    return totals;
  }

  private async conversions(productId: string, signal?: AbortSignal) {
    // Releases before 4 do not expose them.
    const call = { query: { 'query[]': `product_id=${productId}` }, signal, allow: [400] };
    const reply = await this.send('/api/objects/quantity_unit_conversions_resolved', call);
    return reply.status === 400 ? [] : this.backend.parse(reply, conversionsSchema);
  }

  private async read<T>(path: string, schema: z.ZodType<T>, call: Call): Promise<T> {
    return this.backend.parse(await this.send(path, call), schema);
  }

  private async send(path: string, call: Call) {
    const { prefix } = this;
    const reply = await this.backend.send(prefix + path, { ...call, allow: [404, ...(call.allow ?? [])] });
    if (reply.status !== 404) return reply;
    const other = prefix ? '' : '/index.php';
    const second = await this.backend.send(other + path, call);
    this.prefix = other;
    return second;
  }

  private async products(signal?: AbortSignal) {
    const all = await this.read('/api/objects/products', productsSchema, { signal });
    return all.filter(({ active }) => active !== 0).sort((a, b) => a.name.localeCompare(b.name));
  }
}
