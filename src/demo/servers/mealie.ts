import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, holds, iso, uuidOf, windowOf } from './tables.ts';

export interface SampleRecipe {
  name: string;
  tags: string[];
  totalTime: string;
  addedAt: number;
  ingredients: string[];
  /** Ingredients picked from Mealie's foods, which its search does not see. */
  foods?: string[];
  /** The names of recipes that are its ingredients. */
  includes?: string[];
  makes?: [quantity: number, what: string];
  steps: string[];
}

export interface SampleMeal {
  date: string;
  slot: string;
  /** A recipe's name, or else a note. */
  title: string;
}

function paged(all: unknown[], query: URLSearchParams): Served {
  const page = Number(query.get('page') ?? 1);
  const size = query.get('perPage') === '-1' ? all.length : Number(query.get('perPage') ?? 50);
  return { body: { page, per_page: size, total: all.length, items: windowOf(all, (page - 1) * size, size) } };
}

/** Mealie on SQLite, where any one word of a search is enough, even inside another word. */
export class MealieStandIn extends StandIn {
  readonly token = 'sample-mealie-token';
  /** Version 1 says "groups". */
  owner = 'households';

  constructor(
    public recipes: SampleRecipe[],
    public meals: SampleMeal[],
  ) {
    super((asked) => this.route(asked));
  }

  private route({ path, query, headers }: Asked): Served {
    if (path === '/api/app/about') return { body: { version: 'v2.4.1' } };
    if (headers.authorization !== `Bearer ${this.token}`)
      return { status: 401, body: { detail: 'Could not validate credentials' } };
    const tags = distinct(this.recipes.flatMap((recipe) => recipe.tags)).map((name, index) => ({
      id: uuidOf(index),
      name,
    }));
    const foods = distinct(this.recipes.flatMap((recipe) => recipe.foods ?? [])).map((name, index) => ({
      id: uuidOf(index),
      name,
    }));
    switch (path) {
      case '/api/foods':
        return paged(
          foods.filter(({ name }) => holds(name, query.get('search'))),
          query,
        );
      case '/api/users/self':
        return { body: { id: uuidOf(0) } };
      case '/api/groups/self':
        return { body: { slug: 'home' } };
      case '/api/organizers/tags':
        return paged(tags, query);
      case '/api/organizers/categories':
        return paged([], query);
      case `/api/${this.owner}/mealplans`: {
        const meals = this.meals.filter(
          ({ date }) => date >= (query.get('start_date') ?? '') && date <= (query.get('end_date') ?? '9'),
        );
        const entries = meals.map(({ date, slot, title }) => {
          const recipe = this.recipes.find(({ name }) => name === title);
          return {
            date,
            entryType: slot,
            title: recipe ? '' : title,
            text: '',
            recipe: recipe ? this.summary(recipe) : null,
          };
        });
        return paged(entries, query);
      }
      case '/api/recipes': {
        if (/[A-Z]/.test(query.get('orderBy') ?? ''))
          return { status: 400, body: { detail: 'Invalid order_by statement' } };
        const tag = tags.find(({ id }) => id === query.get('tags'))?.name;
        const anyOf = foods.filter(({ id }) => query.getAll('foods').includes(id));
        const words = (query.get('search') ?? '').split(' ');
        const found = this.recipes
          .filter(
            (recipe) =>
              (!tag || recipe.tags.includes(tag)) &&
              (anyOf.length === 0 || anyOf.some(({ name }) => recipe.foods?.includes(name))) &&
              words.some((word) => holds([recipe.name, ...recipe.ingredients].join(), word)),
          )
          .sort((a, b) =>
            query.get('orderBy') === 'created_at' ? b.addedAt - a.addedAt : a.name.localeCompare(b.name),
          );
        return paged(
          found.map((recipe) => this.summary(recipe)),
          query,
        );
      }
    }
    const recipe = this.recipes.find((each) => path === `/api/recipes/${this.summary(each).id}`);
    if (!recipe) return { status: 404, body: { detail: { message: 'No Entry Found' } } };
    return { body: this.whole(recipe) };
  }

  private whole(recipe: SampleRecipe): object {
    const included = this.recipes.filter(({ name }) => recipe.includes?.includes(name));
    return {
      ...this.summary(recipe),
      recipeIngredient: [
        ...recipe.ingredients.map((display) => ({ display, note: display, unit: null, food: null })),
        ...(recipe.foods ?? []).map((name) => ({ display: `1 ${name}`, note: '', food: { name } })),
        ...included.map((each) => ({ display: '1', note: '', food: null, referencedRecipe: this.whole(each) })),
      ],
      recipeInstructions: recipe.steps.map((text) => ({ title: '', text })),
    };
  }

  private summary(recipe: SampleRecipe) {
    return {
      id: uuidOf(this.recipes.indexOf(recipe) + 1),
      slug: recipe.name.toLowerCase().replace(/\W+/g, '-'),
      name: recipe.name,
      description: '',
      totalTime: recipe.totalTime,
      recipeYieldQuantity: recipe.makes?.[0],
      recipeYield: recipe.makes?.[1] ?? '4 servings',
      tags: recipe.tags.map((name) => ({ name })),
      recipeCategory: [],
      createdAt: iso(recipe.addedAt).replace('Z', '000'),
    };
  }
}
