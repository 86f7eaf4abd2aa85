import { listOf } from '../../platform/text/phrasing.ts';
import { fold, keywords } from '../../platform/text/words.ts';
import { firstOf, type Slice, uniqueById } from '../shared/collection-model.ts';
import { readCollectionQuestion, type When } from '../shared/collection-question.ts';
import { described, EXAMINED, type Listing, matching, named, phrased, SHOWN } from '../shared/listing.ts';
import { withoutQualifiers } from '../shared/qualifiers.ts';
import { unlessMisread, unlessNarrowed } from '../shared/search-retries.ts';
import { holdsWords, rootOf, takeName } from '../shared/titles.ts';
import type { FullRecipe, Mealie, Recipe, RecipeFilter } from './client.ts';
import { type Limit, takeLimits } from './limits.ts';

const RECIPES = ['recipe', 'recipes'] as const;
const KINDS = { RECIPE: 'recipes?|dish(?:es)?|meals?' };
const ASKING = new Set(
  `make making cook cooking bake use uses using used up need needs goes go ingredient ingredients contain contains containing
  include includes leftover recipe recipes idea ideas suggest tagged steps method instructions long take takes tonight today got both`.split(
    /\s+/,
  ),
);
const EXCLUSION = /\b(?:without|with no|but no|that (?:do not|don't) (?:have|use|contain|need|include|require)) (.+)$/i;
const BY_INGREDIENT = /\b(?:with|using|uses?|contain(?:s|ing)?)\b/i;
const FIGURE =
  /\b(?:(?!with|for)\w+ )?(?:k?cal(?:orie)?s?|minutes?|mins?|hours?|people|servings)\b|\b\d+ (?:ingredients|steps|stars?)\b|\b(?:serves?|feeds?) \w+/i;
const MOST_WORDS = 5;
const MOST_PER_WORD = 300;
/** Lists leave out ingredients, so each candidate that is checked for them costs a call. */
const MOST_OPENED = 24;
/** Their ids go in one address. */
const MOST_FOODS = 80;

const telling = (text: string) =>
  keywords(text)
    .filter((word) => !ASKING.has(word))
    .slice(0, MOST_WORDS);
const quoted = (words: string[]) => words.map((word) => `"${word}"`);

/** The recipes that may hold a word, in their text or among their foods. */
async function holding(
  mealie: Mealie,
  word: string,
  filter: RecipeFilter,
  signal: AbortSignal,
): Promise<Slice<Recipe>> {
  const list = (by: RecipeFilter) => mealie.recipes({ ...filter, ...by }, firstOf(MOST_PER_WORD), signal);
  const [worded, known] = await Promise.all([list({ search: rootOf(word) }), mealie.foods(rootOf(word), signal)]);
  const foods = known.filter(({ name, pluralName }) => holdsWords(`${name} ${pluralName}`, word)).map(({ id }) => id);
  if (foods.length === 0) return worded;
  const made = await list({ foods: foods.slice(0, MOST_FOODS) });
  const items = uniqueById([...worded.items, ...made.items]);
  if (filter.newestFirst) items.sort((a, b) => (b.addedAt ?? 0) - (a.addedAt ?? 0));
  return { items, more: worded.more || made.more || foods.length > MOST_FOODS };
}

export async function findRecipes(mealie: Mealie, text: string, when: When, signal: AbortSignal) {
  const { limits, rest } = takeLimits(text);
  // "20 Minute Chilli" and "Paella for Two" may be titles.
  const titled = limits.length > 0 ? await search(mealie, text, [], when, signal) : undefined;
  if (titled?.fit === 'named') return titled;
  const find = (words: string) => search(mealie, words, limits, when, signal);
  const listing = await unlessMisread(readCollectionQuestion(rest, KINDS, when), await find(rest), () =>
    find(withoutQualifiers(rest)),
  );
  // Finding no such words proves nothing of a figure.
  const figure = listing.items.length === 0 && listing.fit !== 'refused' && FIGURE.exec(rest)?.[0];
  return figure ? { ...listing, fit: 'refused' as const, wanted: figure } : listing;
}

async function search(
  mealie: Mealie,
  text: string,
  limits: Limit[],
  when: When,
  signal: AbortSignal,
): Promise<Listing<Recipe | FullRecipe>> {
  const asked = readCollectionQuestion(text, KINDS, when);
  const unwanted = telling(EXCLUSION.exec(asked.name)?.[1] ?? '');
  const subject = asked.name.replace(EXCLUSION, '');
  const words = telling(subject);
  const newestFirst = asked.intent === 'newest' || asked.added !== undefined;
  const bySummary = firstOf(asked.added ? EXAMINED : SHOWN);
  if (words.length === 0 && unwanted.length === 0 && limits.length === 0)
    return unlessNarrowed(
      asked,
      subject,
      described(asked, RECIPES, '', await mealie.recipes({ newestFirst }, bySummary, signal)),
    );

  // Mealie matches any one word as a substring, so each is sought alone and the results are checked here.
  const candidatesFor = async (sought: string[], filter = {}) => {
    const slices = await Promise.all(
      sought.length > 0
        ? sought.map((word) => holding(mealie, word, { ...filter, newestFirst }, signal))
        : [mealie.recipes({ ...filter, newestFirst }, firstOf(MOST_PER_WORD), signal)],
    );
    const whole = slices.filter(({ more }) => !more).map(({ items }) => new Set(items.map(({ id }) => id)));
    const { items = [], more = false } = slices.find((slice) => !slice.more) ?? slices[0] ?? {};
    return { items: items.filter(({ id }) => whole.every((ids) => ids.has(id))), more };
  };
  const [plain, organizers] = await Promise.all([candidatesFor(words), mealie.organizers(signal)]);
  const withMethod = async (listing: Listing<Recipe>) => {
    const [only] = listing.items;
    const full = only && listing.total === 1 && asked.intent === 'find' && (await mealie.recipe(only.id, signal));
    return full ? { ...listing, items: listing.items.with(0, full) } : listing;
  };
  const isTitle = ({ title }: Recipe) => telling(title).join() === words.join();
  const titles = [
    asked.phrase,
    asked.name,
    ...(BY_INGREDIENT.test(asked.name) ? [] : plain.items.filter(isTitle).map(({ title }) => title)),
  ];
  const exact = unwanted.length === 0 && limits.length === 0 && named(asked, RECIPES, plain.items, titles);
  if (exact) return withMethod(exact);

  const check = async (candidates: typeof plain, sought: string[], heading?: string) => {
    const inTitle = ({ title }: Recipe) => sought.filter((word) => holdsWords(title, word)).length;
    const possible = candidates.items.filter((recipe) => limits.every(({ holds }) => holds(recipe) !== false));
    const within = possible.filter((recipe) => limits.every(({ holds }) => holds(recipe)));
    const ranked = newestFirst ? within : within.toSorted((a, b) => inTitle(b) - inTitle(a));
    const doubtful = ranked.filter((recipe) => unwanted.length > 0 || inTitle(recipe) < sought.length);
    const opened = await Promise.all(doubtful.slice(0, MOST_OPENED).map(({ id }) => mealie.recipe(id, signal)));
    const fits = ({ title, summary, ingredients, innerIngredients }: FullRecipe) => {
      const listed = [title, ...ingredients, ...(innerIngredients ?? [])].join(' ');
      const isUnknown = ingredients.length === 0 || !innerIngredients;
      // A part of a word is enough to rule a recipe out: "nuts" must catch walnuts.
      if (unwanted.some((word) => isUnknown || fold(listed).includes(rootOf(word)))) return false;
      return sought.every((word) => holdsWords(BY_INGREDIENT.test(subject) ? listed : `${listed} ${summary}`, word));
    };
    const passed = new Set(opened.flatMap((recipe) => (recipe && fits(recipe) ? [recipe.id] : [])));
    const items = ranked.filter((recipe) => passed.has(recipe.id) || !doubtful.includes(recipe));
    const wanted = phrased(
      heading && `under ${heading}`,
      sought.length > 0 && (BY_INGREDIENT.test(subject) ? `with ${listOf(sought)}` : matching(sought.join(' '))),
      unwanted.length > 0 && `with no mention of ${quoted(unwanted).join(' or ')}`,
      listOf(limits.map((limit) => limit.words)),
    );
    const more = candidates.more || doubtful.length > MOST_OPENED || within.length < possible.length;
    const ranking = limits.find((limit) => limit.ranking)?.ranking;
    if (!ranking || more) return described(asked, RECIPES, wanted, { items, more });
    const best = Math.min(...items.map(ranking.score));
    const leaders = items.filter((recipe) => ranking.score(recipe) === best);
    const { superlative } = ranking;
    // The total stays that of all that fit, by which a heading is weighed against the same word in the text.
    return {
      ...described(asked, RECIPES, wanted, { items, more }),
      fit: 'foremost' as const,
      superlative,
      items: leaders.slice(0, SHOWN),
    };
  };
  const { found: organizer, rest } = takeName(subject, organizers, ({ name }) => name);
  const worded = await check(plain, words);
  const filed =
    organizer && (await check(await candidatesFor(telling(rest), { organizer }), telling(rest), organizer.name));
  const several = asked.several || / or /.test(subject);
  const listing = unlessNarrowed({ ...asked, several }, subject, filed && filed.total >= worded.total ? filed : worded);
  return asked.several || limits.length > 0 || BY_INGREDIENT.test(subject) ? listing : withMethod(listing);
}
