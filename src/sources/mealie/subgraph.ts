import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments } from '../../platform/graph/paging.ts';
import { backendPage, dateArgument, isUuid, itemType } from '../shared/collection-graph.ts';
import { sameTitle } from '../shared/titles.ts';
import type { Meal, Mealie, Recipe } from './client.ts';

export function mealieSubgraph(kit: SubgraphKit, mealie: () => Mealie): void {
  const { builder } = kit;
  const loadRecipe = deduplicated(async (id: string) => (isUuid(id) ? mealie().recipe(id) : undefined));
  const RecipeRef = itemType<Recipe>(kit, 'Recipe', 'A recipe in Mealie.', loadRecipe);
  builder.objectFields(RecipeRef, (t) => ({
    summary: t.exposeString('summary', { description: 'Its description. It may be empty.' }),
    tags: t.exposeStringList('tags', { description: 'Its categories and tags.' }),
    totalTime: t.exposeString('totalTime', { nullable: true, description: 'How long it takes, as it was typed.' }),
    servings: t.exposeString('servings', { nullable: true, description: 'How much it makes, as it was typed.' }),
    ingredients: t.stringList({
      nullable: true,
      description: 'What it needs, with amounts.',
      resolve: async ({ id }, _, context) => (await loadRecipe(id, context))?.ingredients,
    }),
    steps: t.stringList({
      nullable: true,
      description: 'How it is made.',
      resolve: async ({ id }, _, context) => (await loadRecipe(id, context))?.steps,
    }),
  }));
  const MealRef = builder.objectRef<Meal>('Meal').implement({
    description: "An entry in Mealie's meal plan.",
    fields: (t) => ({
      date: t.exposeString('date', { description: 'Its day, as 2026-01-31.' }),
      slot: t.exposeString('slot', { description: 'Which meal it is, such as breakfast, lunch, dinner or side.' }),
      title: t.exposeString('title', { description: "Its recipe's name, or the note that stands in for one." }),
      recipe: t.expose('recipe', { type: RecipeRef, nullable: true, description: 'Absent for a note.' }),
    }),
  });
  const RecipeConnection = connectionOf(kit, RecipeRef);

  builder.queryFields((t) => ({
    recipes: t.field({
      type: RecipeConnection,
      nullable: true,
      description: 'Recipes in Mealie, by name, or in its own order when there is a query.',
      args: {
        query: t.arg.string({ description: "Given to Mealie's search of names, descriptions and ingredients." }),
        tag: t.arg.string({ description: 'Only those with the category or tag of this name.' }),
        newestFirst: t.arg.boolean({ description: 'Order by when they were added.' }),
        ...pageArguments(kit, 20),
      },
      resolve: (_, { query, tag, newestFirst, ...page }) =>
        backendPage(page, async (window) => {
          const organizer = tag ? (await mealie().organizers()).find(({ name }) => sameTitle(tag, name)) : undefined;
          if (tag && !organizer) return { items: [], more: false };
          return mealie().recipes({ search: query || undefined, organizer, newestFirst: !!newestFirst }, window);
        }),
    }),
    mealPlan: t.field({
      type: [MealRef],
      nullable: true,
      description: 'The meals planned in Mealie, in order.',
      args: {
        from: t.arg.string({ required: true, description: 'The first day, as 2026-01-31.' }),
        to: t.arg.string({ description: 'The last day. Without it, only the first.' }),
      },
      resolve: (_, { from, to }) =>
        mealie().plan(dateArgument('from', from || '?') ?? from, dateArgument('to', to) ?? from),
    }),
  }));
}
