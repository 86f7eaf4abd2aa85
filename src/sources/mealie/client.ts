import { z } from 'zod';
import { Backend, type BackendOptions } from '../../platform/backend.ts';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import type { HttpClient } from '../../platform/http.ts';
import { Recent } from '../../platform/recent.ts';
import { lenientList, orNull } from '../../platform/schemas.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { fromPages, type Item, instant, listOrEmpty, textOrEmpty, type Window } from '../shared/collection-model.ts';

export interface Recipe extends Item {
  summary: string;
  /** Its tags and categories. */
  tags: string[];
  totalTime: string | null;
  servings: string | null;
}

export interface FullRecipe extends Recipe {
  ingredients: string[];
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
  /** Found in the name, the description or the ingredients. On SQLite, any one word of it is enough. */
  search?: string;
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
  recipeServings: orNull(z.number()),
  tags: names,
  recipeCategory: names,
  createdAt: instant,
});
const fullRecipeSchema = recipeSchema.extend({
  recipeIngredient: listOrEmpty(z.array(z.object({ display: textOrEmpty, note: textOrEmpty }))),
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
const SLOTS = ['breakfast', 'lunch', 'dinner'];

export class Mealie {
  private readonly backend: Backend;
  private readonly groupSlug: Recent<string>;
  private readonly known: Recent<Organizer[]>;

  constructor(http: HttpClient, clock: Clock, address: BackendOptions, token: string) {
    this.groupSlug = new Recent(clock, 60 * MINUTE);
    this.known = new Recent(clock, 5 * MINUTE);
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

  async recipes({ search, organizer, newestFirst }: RecipeFilter, window: Window, signal?: AbortSignal) {
    const group = await this.group(signal);
    const order = newestFirst
      ? { orderBy: 'createdAt', orderDirection: 'desc' }
      : search
        ? {}
        : { orderBy: 'name', orderDirection: 'asc' };
    const filter = { search, ...order, ...(organizer && { [organizer.kind]: organizer.id }), perPage: window.size };
    return fromPages(window, async (page) => {
      const { total, items } = await this.backend.json('/api/recipes', recipesSchema, {
        query: { ...filter, page },
        signal,
      });
      return { items: items.map((each) => this.toRecipe(each, group)), total, more: page * window.size < total };
    });
  }

  /** By id, which unlike a slug outlives a change of name. */
  async recipe(id: string, signal?: AbortSignal): Promise<FullRecipe | undefined> {
    const group = await this.group(signal);
    const reply = await this.backend.send(`/api/recipes/${encodeURIComponent(id)}`, { signal, allow: [404] });
    if (reply.status === 404) return undefined;
    const raw = this.backend.parse(reply, fullRecipeSchema);
    return {
      ...this.toRecipe(raw, group),
      ingredients: raw.recipeIngredient.map(({ display, note }) => collapseSpace(display || note)).filter(Boolean),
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
      servings: raw.recipeServings ? `${raw.recipeServings} servings` : raw.recipeYield || null,
    };
  }
}
