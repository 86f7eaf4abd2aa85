import { DAY } from '../../platform/clock.ts';
import type { SampleProduct, SampleShopping } from '../servers/grocy.ts';
import type { SamplePhoto } from '../servers/immich.ts';
import type { SampleMeal, SampleRecipe } from '../servers/mealie.ts';
import type { SampleDocument } from '../servers/paperless.ts';

const dateIn = (now: number, days: number) => new Date(now + days * DAY).toISOString().slice(0, 10);

export function sampleDocuments(now: number): SampleDocument[] {
  const paper = (
    title: string,
    correspondent: string,
    type: string,
    tags: string[],
    daysAgo: number,
    content: string,
  ) => ({
    title,
    correspondent,
    type,
    tags,
    created: dateIn(now, -daysAgo),
    addedAt: now - (daysAgo - 1) * DAY,
    content,
  });
  return [
    paper('Electricity bill', 'Sample Energy', 'Bill', ['house'], 95, 'Electricity used: 610 kWh. Amount due: 171.20.'),
    paper('Electricity bill', 'Sample Energy', 'Bill', ['house'], 4, 'Electricity used: 702 kWh. Amount due: 196.45.'),
    paper(
      'Car insurance policy',
      'Example Mutual',
      'Contract',
      ['car', 'insurance'],
      200,
      'Policy number EM-40417. Excess: 250. Windscreen cover is included.',
    ),
    paper(
      'Boiler warranty',
      'Warm & Sons',
      'Certificate',
      ['house'],
      420,
      'The boiler is under warranty for ten years if it is serviced yearly.',
    ),
    paper(
      'Dental check-up',
      'Sampletown Dental',
      'Letter',
      ['medical'],
      30,
      'Please bring your insurance card to the next appointment.',
    ),
  ];
}

export function sampleRecipes(now: number): SampleRecipe[] {
  const recipe = (name: string, tag: string, minutes: number, daysAgo: number, ingredients: string, steps: string) => ({
    name,
    tags: [tag],
    totalTime: `${minutes} minutes`,
    addedAt: now - daysAgo * DAY,
    ingredients: ingredients.split(', '),
    steps: steps.split(/(?<=\.) /),
  });
  return [
    recipe(
      'Pancakes',
      'Breakfast',
      20,
      300,
      '100 g flour, 2 eggs, 300 ml milk',
      'Whisk everything together. Fry thinly in a hot pan.',
    ),
    recipe(
      'Chickpea Curry',
      'Vegetarian',
      35,
      3,
      '2 tins chickpeas, 1 onion, 4 tomatoes, 200 g spinach',
      'Soften the onion. Add the rest and simmer.',
    ),
    recipe(
      'Roast Chicken with Lemon',
      'Sunday',
      90,
      150,
      '1 chicken, 2 lemons, 1 kg potatoes',
      'Put the lemons in the chicken. Roast it on the potatoes.',
    ),
    recipe(
      'Eggplant Bake',
      'Vegetarian',
      60,
      80,
      '2 eggplants, 6 tomatoes, 50 g walnuts',
      'Slice and layer. Bake until soft.',
    ),
  ];
}

export const sampleMeals = (now: number): SampleMeal[] => [
  { date: dateIn(now, -1), slot: 'dinner', title: 'Eggplant Bake' },
  { date: dateIn(now, 0), slot: 'dinner', title: 'Chickpea Curry' },
  { date: dateIn(now, 0), slot: 'breakfast', title: 'Pancakes' },
  { date: dateIn(now, 1), slot: 'dinner', title: 'Leftovers' },
  { date: dateIn(now, 4), slot: 'lunch', title: 'Roast Chicken with Lemon' },
];

export const sampleProducts = (now: number): SampleProduct[] => [
  { name: 'Milk', amount: 0, unit: 'Bottle', location: 'Fridge', minimum: 1 },
  { name: 'Eggs', amount: 4, unit: 'Piece', location: 'Fridge', minimum: 6, due: dateIn(now, 12) },
  { name: 'Yoghurt', amount: 2, unit: 'Pot', location: 'Fridge', due: dateIn(now, 1), expires: true },
  { name: 'Spinach', amount: 1, unit: 'Bag', location: 'Fridge', due: dateIn(now, -2) },
  { name: 'Frozen peas', amount: 2, unit: 'Bag', location: 'Freezer', due: dateIn(now, 200) },
  { name: 'Coconut milk', amount: 3, unit: 'Tin', location: 'Cupboard', due: dateIn(now, 400) },
  { name: 'Peanut butter', amount: 1, unit: 'Jar', location: 'Cupboard', due: dateIn(now, 90) },
  { name: 'Salt', amount: 1, unit: 'Pack', location: 'Cupboard' },
];

export const sampleShopping = (): SampleShopping[] => [
  { title: 'Milk', amount: 2 },
  { title: 'Birthday candles', amount: 1 },
  { title: 'Salt', amount: 1, done: true },
];

export function samplePhotos(now: number): SamplePhoto[] {
  const photo = (daysAgo: number, city: string, country: string, people: string[], shows: string, album?: string) => ({
    takenAt: now - daysAgo * DAY,
    city,
    country,
    people,
    shows,
    album,
  });
  return [
    photo(1, 'Sampletown', 'United Kingdom', ['Robin Sample'], 'dog garden'),
    {
      ...photo(40, 'Sampletown', 'United Kingdom', ['Robin Sample', 'Alex Sample'], 'cake candles', 'Birthday'),
      description: 'Blowing out the candles',
    },
    { ...photo(41, 'Sampletown', 'United Kingdom', ['Alex Sample'], 'singing', 'Birthday'), isVideo: true },
    { ...photo(210, 'Lisbon', 'Portugal', ['Alex Sample'], 'tram street', 'Summer by the Sea'), favourite: true },
    photo(212, 'Lagos', 'Portugal', [], 'beach sunset', 'Summer by the Sea'),
  ];
}
