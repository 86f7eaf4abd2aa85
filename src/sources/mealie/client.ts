import * as z from 'zod';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Backend, type BackendOptions } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { plural } from '../../platform/text/phrasing.ts';
import { fold } from '../../platform/text/words.ts';
import { fromPages, type Item, instant, listOrEmpty, textOrEmpty, type Window } from '../shared/collection-model.ts';

export interface Recipe extends Item {
  summary: string;
  /** Its tags and categories. */
  tags: string[];
  totalTime: string | null;
  servings: string | null;
  /** How many people it feeds, if it says. */
  serves: number | null;
}

export interface FullRecipe extends Recipe {
  ingredients: string[];
  /** The ingredients of the recipes that it includes, at any depth. Null if one of those lists none. */
  innerIngredients: string[] | null;
  steps: string[];
}

export interface Meal {
  date: string;
  /** "breakfast", "dinner" and so on. */
  slot: string;
  title: string;
  recipe: Recipe | null;
}

export interface Organizer {
  kind: 'tags' | 'categories';
  id: string;
  name: string;
}

export interface RecipeFilter {
  /** Found in the name, the description or an ingredient's free text. On SQLite, any one word of it is enough. */
  search?: string;
  /** Ids of foods, of which it has any. An ingredient that was picked from Mealie's foods is found only so. */
  foods?: string[];
  organizer?: Organizer;
  newestFirst?: boolean;
}

const names = listOrEmpty(z.array(z.object({ name: z.string() })));
const recipeSchema = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  description: textOrEmpty,
  totalTime: textOrEmpty,
  recipeYield: textOrEmpty,
  recipeYieldQuantity: orNull(z.number()),
  recipeServings: orNull(z.number()),
  tags: names,
  recipeCategory: names,
  createdAt: instant,
});
const ingredientSchema = z.object({
  display: textOrEmpty,
  note: textOrEmpty,
  food: z.object({ name: textOrEmpty, pluralName: textOrEmpty }).nullish(),
  get referencedRecipe() {
    return z.object({ name: textOrEmpty, recipeIngredient: z.array(ingredientSchema).nullish() }).nullish();
  },
});
const fullRecipeSchema = recipeSchema.extend({
  recipeIngredient: listOrEmpty(z.array(ingredientSchema)),
  recipeInstructions: listOrEmpty(z.array(z.object({ text: textOrEmpty }))),
});
const mealSchema = z.object({
  date: z.string(),
  entryType: z.string(),
  title: textOrEmpty,
  text: textOrEmpty,
  recipe: orNull(recipeSchema),
});
const pageOf = <T>(item: z.ZodType<T>) => z.object({ total: z.number(), items: lenientList(item) });
const [recipesSchema, mealsSchema] = [pageOf(recipeSchema), pageOf(mealSchema)];
const organizersSchema = pageOf(z.object({ id: z.string(), name: z.string() }));
const foodsSchema = pageOf(z.object({ id: z.string(), name: z.string(), pluralName: textOrEmpty }));
const SLOTS = ['breakfast', 'lunch', 'dinner'];

type Ingredient = z.infer<typeof ingredientSchema>;

/** Mealie's own wording leaves out the name of a recipe that is used as an ingredient. */
function lineOf({ display, note, food, referencedRecipe }: Ingredient): string {
  const line = display || note;
  const names = [referencedRecipe?.name, food?.name, food?.pluralName].filter((name): name is string => !!name);
  return collapseSpace(names.some((name) => fold(line).includes(fold(name))) ? line : `${line} ${names[0] ?? ''}`);
}

function innerLines(ingredients: Ingredient[]): Array<string | null> {
  return ingredients.flatMap(({ referencedRecipe }) => {
    if (!referencedRecipe) return [];
    const inner = referencedRecipe.recipeIngredient ?? [];
    return inner.length > 0 ? [...inner.map(lineOf), ...innerLines(inner)] : [null];
  });
}

function servingsOf({ recipeServings, recipeYieldQuantity, recipeYield }: z.infer<typeof recipeSchema>) {
  const servings = recipeServings ? plural(recipeServings, 'serving') : '';
  const made = recipeYieldQuantity ? `${recipeYieldQuantity} ${recipeYield}`.trim() : servings ? '' : recipeYield;
  return [...new Set([servings, made])].filter(Boolean).join(', ') || null;
}

/** Older releases keep servings in the yield's text. A yield of 12 muffins says nothing of people. */
function servesOf({ recipeServings, recipeYieldQuantity, recipeYield }: z.infer<typeof recipeSchema>): number | null {
  const typed = /^(?:serves )?(\d+)(?: (?:servings?|portions?|people))?$/i.exec(
    `${recipeYieldQuantity || ''} ${recipeYield}`.trim(),
  );
  return recipeServings || Number(typed?.[1]) || null;
}

export class Mealie {
  private readonly backend: Backend;
  private readonly groupSlug: ReplyCache<string>;
  private readonly known: ReplyCache<Organizer[]>;

  constructor(http: HttpClient, clock: Clock, address: BackendOptions, token: string) {
    this.groupSlug = new ReplyCache(clock, 60 * MINUTE);
    this.known = new ReplyCache(clock, 5 * MINUTE);
    this.backend = new Backend(http, {
      ...address,
      credentials: 'MEALIE_TOKEN',
      headers: { authorization: `Bearer ${token}` },
    });
  }

  async probe(signal: AbortSignal) {
    // The version needs no token, so it proves nothing alone.
    await this.backend.json('/api/users/self', z.object({ id: z.string() }), { signal });
    return this.backend.json('/api/app/about', z.object({ version: z.string() }), { signal });
  }

  async recipes({ search, foods, organizer, newestFirst }: RecipeFilter, window: Window, signal?: AbortSignal) {
    const group = await this.group(signal);
    // Some releases refuse createdAt here, though they write it so in replies.
    const order = newestFirst
      ? { orderBy: 'created_at', orderDirection: 'desc' }
      : search
        ? {}
        : { orderBy: 'name', orderDirection: 'asc' };
    const filter = {
      search,
      foods,
      ...order,
      ...(organizer && { [organizer.kind]: organizer.id }),
      perPage: window.size,
    };
    return fromPages(window, async (page) => {
      const { total, items } = await this.backend.json('/api/recipes', recipesSchema, {
        query: { ...filter, page },
        signal,
      });
      return { items: items.map((each) => this.toRecipe(each, group)), total, more: page * window.size < total };
    });
  }

  async foods(search: string, signal?: AbortSignal) {
    return (await this.backend.json('/api/foods', foodsSchema, { query: { search, perPage: -1 }, signal })).items;
  }

  /** By id, which unlike a slug outlives a change of name. */
  async recipe(id: string, signal?: AbortSignal): Promise<FullRecipe | undefined> {
    const group = await this.group(signal);
    const reply = await this.backend.send(`/api/recipes/${encodeURIComponent(id)}`, { signal, allow: [404] });
    if (reply.status === 404) return undefined;
    const raw = this.backend.parse(reply, fullRecipeSchema);
    const inner = innerLines(raw.recipeIngredient);
    return {
      ...this.toRecipe(raw, group),
      ingredients: raw.recipeIngredient.map(lineOf).filter(Boolean),
      innerIngredients: inner.every((line) => line !== null) ? inner : null,
      steps: raw.recipeInstructions.map(({ text }) => collapseSpace(text)).filter(Boolean),
    };
  }

  /** Both dates are included. The "today" route is not used, because it goes by Mealie's time zone. */
  async plan(from: string, to: string, signal?: AbortSignal): Promise<Meal[]> {
    const group = await this.group(signal);
    const query = { start_date: from, end_date: to, perPage: -1 };
    const current = await this.backend.send('/api/households/mealplans', { query, signal, allow: [404] });
    // Version 1 had groups in the place of households.
    const reply =
      current.status === 404 ? await this.backend.send('/api/groups/mealplans', { query, signal }) : current;
    const rank = (slot: string) => (SLOTS.includes(slot) ? SLOTS.indexOf(slot) : SLOTS.length);
    return this.backend
      .parse(reply, mealsSchema)
      .items.map(({ date, entryType, title, text, recipe }) => ({
        date,
        slot: entryType,
        title: recipe?.name ?? (title || text),
        recipe: recipe && this.toRecipe(recipe, group),
      }))
      .sort((a, b) => a.date.localeCompare(b.date) || rank(a.slot) - rank(b.slot));
  }

  async organizers(signal?: AbortSignal): Promise<Organizer[]> {
    const list = async (kind: Organizer['kind'], shared: AbortSignal) => {
      const { items } = await this.backend.json(`/api/organizers/${kind}`, organizersSchema, {
        query: { perPage: -1 },
        signal: shared,
      });
      return items.map((item) => ({ ...item, kind }));
    };
    const load = async (shared: AbortSignal) =>
      (await Promise.all([list('categories', shared), list('tags', shared)])).flat();
    return (await this.known.get('', signal, load)).value;
  }

  forget(): void {
    this.groupSlug.clear();
    this.known.clear();
  }

  private async group(signal?: AbortSignal): Promise<string> {
    const load = (shared: AbortSignal) =>
      this.backend.json(
        '/api/groups/self',
        z.object({ slug: z.string() }).transform(({ slug }) => slug),
        { signal: shared },
      );
    return (await this.groupSlug.get('', signal, load)).value;
  }

  private toRecipe(raw: z.infer<typeof recipeSchema>, group: string): Recipe {
    return {
      id: raw.id,
      title: raw.name,
      url: `${this.backend.publicUrl}/g/${encodeURIComponent(group)}/r/${encodeURIComponent(raw.slug)}`,
      addedAt: raw.createdAt,
      summary: collapseSpace(raw.description),
      tags: [...raw.recipeCategory, ...raw.tags].map(({ name }) => name),
      totalTime: raw.totalTime || null,
      servings: servingsOf(raw),
      serves: servesOf(raw),
    };
  }
}
