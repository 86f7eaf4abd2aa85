import type { Platform } from '../../platform/module.ts';
import { capitalised, listOf } from '../../platform/text/phrasing.ts';
import { keyStems, keywords, stem } from '../../platform/text/words.ts';
import { findSpan } from '../../platform/time/spans.ts';
import { nothingFound, type Telling } from '../contract.ts';
import { observeAdditions } from '../shared/additions.ts';
import { dateOf, dayInWords } from '../shared/collection-model.ts';
import { tidied, type When } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import { type Entry, type Listing, tellListing, withEvidence } from '../shared/listing.ts';
import { holdsWords } from '../shared/titles.ts';
import type { FullRecipe, Meal, Mealie, Recipe } from './client.ts';
import { takeLimits } from './limits.ts';
import { findRecipes } from './search.ts';

const label = 'Mealie';
const MEAL = 'breakfast|lunch|dinner|supper|tea';
const ASKS_FOR_PLAN = new RegExp(
  `\\b(?:meal ?plan(?:ner)?|menu|planned|(?:what'?s|what is|what was) for (?:${MEAL})|(?:are we|am i) (?:having|eating|cooking|making)|did (?:we|i) (?:eat|cook|have for))\\b`,
  'i',
);

const PICKS_RECIPES =
  /^(?:which|what|any|how many|do (?:we|i) have|have (?:we|i) got)(?: \w+){0,2} recipes?\b|^what can (?:i|we) (?:cook|bake)\b/i;
const CLAIM_STRENGTH = 0.9;

const OF_THE_PLAN = keyStems(
  `${MEAL.replaceAll('|', ' ')} meal mealplan plan planner menu mealie eat cook make day night evening food got list see look
  check read remind going scheduled coming up next upcoming rest current`,
);

interface Plan {
  /** Words of the question that no planned meal has. */
  unread: string[];
  meals: Meal[];
  slot?: string;
  when: string;
  today: string;
  oneDay: boolean;
}

const entryOf = (recipe: Recipe): Entry => ({
  name: recipe.title,
  details: [recipe.totalTime, recipe.servings, recipe.summary],
  url: recipe.url,
  subject: { type: 'Recipe', id: recipe.id },
});

async function findPlan(mealie: Mealie, text: string, when: When, signal: AbortSignal): Promise<Plan> {
  const said = new RegExp(`\\b(${MEAL})s?\\b`, 'i').exec(text)?.[1]?.toLowerCase();
  const slot =
    /supper|tea/.test(said ?? '') || (!said && /\b(?:tonight|evening|night)\b/i.test(text)) ? 'dinner' : said;
  const options = { ...when, lean: /\b(?:did|was)\b/i.test(text) ? 'past' : 'future' } as const;
  const usual = /^(?:when|wh(?:at|ich) day)\b/i.test(text)
    ? `${options.lean === 'past' ? 'last' : 'next'} 14 days`
    : !slot && /meal ?plan/i.test(text)
      ? 'this week'
      : 'today';
  const named = findSpan(text, options);
  const span = named ?? findSpan(usual, options);
  const { from = when.now, to = when.now + 1, grain, label: period = 'today' } = span ?? {};
  const first = dateOf(from, when.zone);
  // "Tonight" runs past midnight, but its dinner is today's.
  const last = grain === 'range' ? dateOf(to - 1, when.zone) : first;
  const meals = (await mealie.plan(first, last, signal)).filter((meal) => !slot || meal.slot === slot);
  const others = keywords(named?.rest ?? text).filter((word) => !OF_THE_PLAN.has(stem(word)));
  const wanted = meals.filter(({ title }) => others.some((word) => holdsWords(title, word)));
  const unread = others.filter((word) => !wanted.some(({ title }) => holdsWords(title, word)));
  // "When are we having curry" asks for those days alone.
  return {
    meals: wanted.length > 0 ? wanted : meals,
    unread,
    slot,
    when: period,
    today: dateOf(when.now, when.zone),
    oneDay: first === last,
  };
}

function tellPlan({ meals, unread, slot, when, today, oneDay }: Plan): Telling {
  if (meals.length === 0) return nothingFound(`Mealie has no ${slot ?? 'meals'} planned ${when}.`);
  const clauses = meals.map((meal) => `${meal.title} ${oneDay ? `for ${meal.slot}` : dayInWords(meal.date, today)}`);
  const answer =
    slot && oneDay
      ? `${capitalised(slot)} ${when}: ${listOf(meals.map(({ title }) => title))}.`
      : `Planned ${when}: ${listOf(clauses, 7)}.`;
  const entries = meals.map(({ title, recipe, date, slot: served }) => {
    const entry = recipe ? entryOf(recipe) : { name: title, details: [], url: null, subject: null };
    return { ...entry, details: [`${served} ${dayInWords(date, today)}`, ...entry.details] };
  });
  if (unread.length === 0) return withEvidence(answer, entries);
  return { ...withEvidence(`The meal plan says nothing of "${unread.join(' ')}". ${answer}`, entries), empty: true };
}

function tellRecipes(listing: Listing<Recipe | FullRecipe>): Telling {
  const telling = tellListing(label, listing, entryOf);
  const [recipe] = listing.items;
  if (!recipe || !('steps' in recipe)) return telling;
  const [answer, summary, ...related] = telling.text.split('\n');
  const needs = recipe.ingredients.length > 0 ? [`Ingredients: ${recipe.ingredients.join('; ')}.`] : [];
  const steps = recipe.steps.map((step, index) => `${index + 1}. ${step}`);
  const speech = needs.length > 0 ? `${telling.speech} It needs ${listOf(recipe.ingredients, 10)}.` : telling.speech;
  return { ...telling, text: [answer, summary, ...needs, ...steps, ...related].join('\n'), speech };
}

export function mealieAnswers(mealie: Mealie, { clock }: Platform): Answers<Listing<Recipe> | Plan> {
  return {
    async find(text, when, signal) {
      const asked = tidied(text);
      if (ASKS_FOR_PLAN.test(asked))
        return { value: await findPlan(mealie, asked, when, signal), validUntil: when.now };
      return { value: await findRecipes(mealie, asked, when, signal) };
    },
    claim: (text) =>
      PICKS_RECIPES.test(tidied(text)) && takeLimits(tidied(text)).limits.length > 0
        ? { strength: CLAIM_STRENGTH, reason: 'It picks recipes by their time or servings.' }
        : undefined,
    tell: (value) => ('meals' in value ? tellPlan(value) : tellRecipes(value)),
    observer: observeAdditions({
      label,
      heading: 'Recipes',
      clock,
      entryOf,
      newest: (window, signal) => mealie.recipes({ newestFirst: true }, window, signal),
    }),
  };
}
