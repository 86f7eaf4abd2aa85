import { afterAll, beforeAll, describe, it } from 'vitest';
import { dateAfter, dateOf } from '../../src/sources/shared/collection-model.ts';
import { apiAt, startCollection } from './support.ts';

const { REAL_GROCY_URL: url, REAL_GROCY_API_KEY: key } = process.env;
const api = apiAt(`${url}/api`, { 'grocy-api-key': key });
const inDays = (days) => dateAfter(dateOf(Date.now(), 'Europe/London'), days);

describe.skipIf(!url)('a running Grocy with no products', () => {
  const made = [];
  async function make(table, fields) {
    const id = Number((await api('POST', `/objects/${table}`, fields)).created_object_id);
    made.unshift(`/objects/${table}/${id}`);
    return id;
  }
  const product = (name, unit, location_id, more) =>
    make('products', { name, qu_id_stock: unit, qu_id_purchase: unit, location_id, ...more });
  const buy = (id, amount, best_before_date) => api('POST', `/stock/products/${id}/add`, { amount, best_before_date });

  beforeAll(async () => {
    const [larder, cellar] = [await make('locations', { name: 'Larder' }), await make('locations', { name: 'Cellar' })];
    const unit = (name) => make('quantity_units', { name, name_plural: `${name}s` });
    const [litre, jug] = [await unit('Litre'), await unit('Jug')];
    await make('quantity_unit_conversions', { from_qu_id: jug, to_qu_id: litre, factor: 2 });
    const kind = { parent_product_id: await product('Milk', litre, larder) };
    await buy(await product('Oatly', litre, larder, kind), 1, inDays(1));
    await buy(await product('Cravendale', jug, larder, kind), 2, inDays(20));
    await buy(await product('Long life', litre, cellar, kind), 6, '2999-12-31');
    const cider = await product('Cider', jug, cellar, { min_stock_amount: 2 });
    await make('shopping_list', { product_id: cider, amount: 2 });
    await make('shopping_list', { note: 'Candles', amount: 1 });
    await make('shopping_list', { note: 'Matches', amount: 1, done: 1 });
  });
  afterAll(async () => {
    for (const path of made) await api('DELETE', path);
  });

  it('reads stock, kinds, places, dates and the shopping list', async () => {
    const { answers } = await startCollection('grocy', { GROCY_URL: url, GROCY_API_KEY: key });
    await answers([
      ['do we have any milk', 'Yes. Milk is in stock (11 litres).'],
      ['is there any milk in the larder', 'Yes. Milk is in the larder (5 litres).'],
      ['when does the milk expire', 'Milk is best before tomorrow'],
      ['do we have any cider', 'No. Cider is out of stock.'],
      ['what are we low on', 'Cider is out of stock.'],
      ["what's on the shopping list", 'The shopping list has 2 items: Cider and Candles.'],
    ]);
  });
});
