import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, numbered } from './tables.ts';

export interface SampleProduct {
  name: string;
  amount: number;
  unit: string;
  location: string;
  minimum?: number;
  due?: string;
  expires?: boolean;
  /** The name of the product that this is a kind of. */
  parent?: string;
}

export interface SampleShopping {
  /** A product's name, or else a note. */
  title: string;
  amount: number;
  done?: boolean;
}

/** Grocy, whose tables refer to each other by id. */
export class GrocyStandIn extends StandIn {
  readonly key = 'sample-grocy-key';
  /** As before version 4. */
  numbersAsText = false;
  /** What paths begin with: /index.php where URLs are not rewritten. */
  prefix = '';
  conversions: Array<{ from_qu_id: number; to_qu_id: number; factor: number }> = [];

  constructor(
    public products: SampleProduct[],
    public shopping: SampleShopping[],
  ) {
    super((asked) => this.route(asked));
  }

  private route({ path, headers }: Asked): Served {
    if (!path.startsWith(`${this.prefix}/api/`)) return { status: 404 };
    if (headers['grocy-api-key'] !== this.key) return { status: 401 };
    const table = this.tables()[path.replace(/^.*?\/api\//, '')];
    if (!table) return { status: 400, body: { error_message: 'Entity does not exist or is not exposed' } };
    const body = JSON.stringify(table, (_, value) =>
      this.numbersAsText && typeof value === 'number' ? String(value) : value,
    );
    return { headers: { 'content-type': 'application/json' }, body };
  }

  private tables(): Record<string, unknown> {
    const units = distinct(this.products.map(({ unit }) => unit));
    const locations = numbered(distinct(this.products.map(({ location }) => location)));
    const stock = (place?: string) =>
      this.products.flatMap(({ name, amount, due = '2999-12-31', location }, index) => {
        const all = this.products.reduce((sum, kind) => sum + (kind.parent === name ? kind.amount : 0), amount);
        return (place ? amount : all) > 0 && location === (place ?? location)
          ? [{ product_id: index + 1, amount, amount_aggregated: all, best_before_date: due }]
          : [];
      });
    return {
      'system/info': { grocy_version: { Version: '4.6.0' } },
      stock: stock(),
      ...Object.fromEntries(locations.map(({ id, name }) => [`stock/locations/${id}/entries`, stock(name)])),
      'objects/quantity_unit_conversions_resolved': this.conversions,
      'objects/locations': locations,
      'objects/quantity_units': numbered(units).map((unit) => ({ ...unit, name_plural: `${unit.name}s` })),
      'objects/products': this.products.map(({ name, unit, minimum = 0, expires, parent }, index) => ({
        id: index + 1,
        name,
        active: 1,
        parent_product_id: this.products.findIndex((each) => each.name === parent) + 1 || null,
        qu_id_stock: units.indexOf(unit) + 1,
        min_stock_amount: minimum,
        due_type: expires ? 2 : 1,
      })),
      'objects/shopping_lists': numbered(['Shopping list']),
      'objects/shopping_list': this.shopping.map(({ title, amount, done }, index) => {
        const product = this.products.findIndex(({ name }) => name === title) + 1;
        return {
          id: index + 1,
          shopping_list_id: 1,
          product_id: product || null,
          note: product ? null : title,
          amount,
          done: Number(!!done),
        };
      }),
    };
  }
}
