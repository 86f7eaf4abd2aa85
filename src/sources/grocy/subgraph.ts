import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments, pageOf } from '../../platform/graph/paging.ts';
import { dateArgument, itemType } from '../shared/collection-graph.ts';
import { holdsWords } from '../shared/titles.ts';
import type { Grocy, ShoppingItem } from './client.ts';
import { dueBy, isLow } from './products.ts';

export function grocySubgraph(kit: SubgraphKit, grocy: () => Grocy): void {
  const { builder } = kit;
  const loadPantry = loadedOnce(async () => new Map((await grocy().pantry()).map((item) => [item.id, item])));
  const PantryItemRef = itemType(
    kit,
    'PantryItem',
    'A product that Grocy tracks, in stock or not.',
    async (id, context) => (await loadPantry(context)).get(id),
  );
  builder.objectFields(PantryItemRef, (t) => ({
    amount: t.exposeFloat('amount', { description: 'How much is in stock, with that of its sub-products.' }),
    amountUnit: t.exposeString('unit', { description: 'What `amount` counts, such as Bottles.' }),
    dueOn: t.exposeString('dueOn', {
      nullable: true,
      description: 'The earliest date in stock, as 2026-01-31. Null if nothing is in stock or it never goes off.',
    }),
    expires: t.exposeBoolean('expires', { description: 'Whether that date is an expiry, and not a best-before.' }),
    belowMinimum: t.boolean({ description: 'Whether there is less than its minimum stock.', resolve: isLow }),
  }));
  const ShoppingItemRef = builder.objectRef<ShoppingItem>('ShoppingItem').implement({
    description: 'Something on a shopping list that has not been ticked off.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Its id in Grocy.' }),
      title: t.exposeString('title', { description: "Its product's name, or the note that stands in for one." }),
      amount: t.exposeFloat('amount', { description: 'How much to buy.' }),
      amountUnit: t.exposeString('unit', { description: 'What `amount` counts. Empty without a product.' }),
      list: t.exposeString('list', { description: 'The name of its list.' }),
      url: t.exposeString('url', { description: "Its list's page in Grocy." }),
      product: t.field({
        type: PantryItemRef,
        nullable: true,
        description: 'Absent for a plain note.',
        resolve: async ({ productId }, _, context) => (productId ? (await loadPantry(context)).get(productId) : null),
      }),
    }),
  });
  const [Pantry, Shopping] = [connectionOf(kit, PantryItemRef), connectionOf(kit, ShoppingItemRef)];

  builder.queryFields((t) => ({
    pantry: t.field({
      type: Pantry,
      nullable: true,
      description: "Grocy's products, by name, or by date when `dueBy` is given.",
      args: {
        query: t.arg.string({ description: 'Only those with these words in their names.' }),
        inStock: t.arg.boolean({ description: 'Only those in stock, or only those that are not.' }),
        dueBy: t.arg.string({ description: 'Only those whose date is this day or earlier, as 2026-01-31.' }),
        ...pageArguments(kit, 50),
      },
      async resolve(_, { query, inStock, dueBy: last, ...page }, context) {
        const date = dateArgument('dueBy', last);
        const items = [...(await loadPantry(context)).values()].filter(
          ({ title, amount }) => (!query || holdsWords(title, query)) && amount > 0 === (inStock ?? amount > 0),
        );
        return pageOf(date ? dueBy(items, date) : items, page);
      },
    }),
    shoppingList: t.field({
      type: Shopping,
      nullable: true,
      description: "What has yet to be bought, from all of Grocy's shopping lists.",
      args: pageArguments(kit, 100),
      resolve: async (_, page, context) =>
        pageOf(await grocy().shopping([...(await loadPantry(context)).values()]), page),
    }),
  }));
}
