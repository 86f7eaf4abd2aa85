import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { dateOf } from '../../src/sources/shared/collection-model.ts';
import { apiAt, startCollection } from './support.ts';

const { REAL_MEALIE_URL: url, REAL_MEALIE_TOKEN: token } = process.env;
const api = apiAt(`${url}/api`, { authorization: `Bearer ${token}` });

describe.skipIf(!url)('a running Mealie with no recipes', () => {
  const made = [];
  async function make(path, fields) {
    const thing = await api('POST', path, fields);
    made.unshift(`${path}/${thing.id ?? thing}`);
    return thing;
  }
  async function recipe(name, ingredients, fields) {
    const path = `/recipes/${await make('/recipes', { name })}`;
    const blank = await api('GET', path);
    const recipeIngredient = ingredients.map((each) =>
      each.id ? { quantity: 2, food: each } : { quantity: 0, note: each },
    );
    return api('PUT', path, { ...blank, recipeIngredient, ...fields });
  }

  beforeAll(async () => {
    const egg = await make('/foods', { name: 'egg', pluralName: 'eggs' });
    const eggplant = await make('/foods', { name: 'eggplant' });
    const tags = [await make('/organizers/tags', { name: 'Vegetarian' })];
    await recipe('Pancakes', [egg, '100 g flour'], { recipeYield: '8 pancakes' });
    await recipe('Crème brûlée', ['500 ml crème fraîche']);
    await recipe('Nut roast', ['200 g walnuts'], { tags });
    const { id: recipeId } = await recipe('Moussaka', [eggplant], { tags });
    const date = dateOf(Date.now(), 'Europe/London');
    await make('/households/mealplans', { date, entryType: 'dinner', recipeId });
  });
  afterAll(async () => {
    for (const path of made) await api('DELETE', path);
  });

  it('finds recipes by name, food, text and tag, and reads the plan', async () => {
    const lab = await startCollection('mealie', { MEALIE_URL: url, MEALIE_TOKEN: token });
    await lab.answers([
      ['do we have a recipe for pancakes', 'Yes, Mealie has Pancakes.\n- Pancakes: 8 pancakes\nIngredients: 2 egg'],
      ['do we have a recipe for creme brulee', 'Yes, Mealie has Crème brûlée.'],
      ['what can I cook with eggs', 'Mealie has 1 recipe with eggs: Pancakes.'],
      ['what can I cook with eggs and flour', 'Mealie has 1 recipe with eggs and flour: Pancakes.'],
      ['vegetarian recipes without nuts', 'Mealie has 1 recipe under Vegetarian with no mention of "nuts": Moussaka.'],
      ['what are the newest recipes', 'The newest recipes in Mealie: Moussaka, Nut roast'],
      ['how many recipes do we have', 'Mealie has 4 recipes.'],
      ["what's for dinner", 'Dinner today: Moussaka.'],
    ]);
    await lab.restart({ MEALIE_TOKEN: 'wrong' });
    expect((await lab.ask('any recipes', { source: 'mealie' })).text).toContain('MEALIE_TOKEN');
  });
});
