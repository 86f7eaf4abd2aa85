import { type Check, type Home, isPlain } from './check.ts';
import { comparison, thingFigure, threshold } from './figures.ts';
import { allButOne, anyOfKind, countOfKind, whichOfKind } from './groups.ts';
import type { SourcedItem } from './home-snapshot.ts';
import { allClear, thingState, twoThings } from './states.ts';

/** Each returns undefined if the things that it picked do not suit it. */
const RECIPES: Record<string, (home: Home) => Check | undefined> = {
  state_of_one_thing: thingState,
  state_of_two_things: twoThings,
  any_of_a_kind: anyOfKind,
  all_but_one: allButOne,
  count_of_a_kind: countOfKind,
  which_of_a_kind: whichOfKind,
  figure_of_one_thing: thingFigure,
  figure_against_a_limit: threshold,
  two_figures_compared: comparison,
  all_clear: allClear,
};

const TRIES = 5;

/** Picks the check for this round, cycling through the recipes and skipping any that do not suit the home. */
export function checkFor(turn: number, all: SourcedItem[], now: number, random = Math.random) {
  // A speaker called Kitchen shares its name with all that is in the kitchen.
  const bearers = new Map<string, number>();
  for (const { thing } of all)
    for (const name of new Set([...thing.names, ...thing.places].map((each) => each.toLowerCase())))
      bearers.set(name, (bearers.get(name) ?? 0) + 1);
  const named = all.filter((item) => isPlain(item) && bearers.get(item.thing.name.toLowerCase()) === 1);
  const home: Home = { all, named, now, pick: (choices) => choices[Math.floor(random() * choices.length)] };
  const recipes = Object.entries(RECIPES);
  const first = turn % recipes.length;
  for (const [recipe, build] of [...recipes.slice(first), ...recipes.slice(0, first)])
    for (let tries = 0; tries < TRIES; tries++) {
      const check = build(home);
      if (check) return { ...check, recipe };
    }
  return undefined;
}
