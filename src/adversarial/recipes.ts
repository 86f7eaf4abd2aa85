/** A short question, and the source that it is meant for. */
export interface Intent {
  text: string;
  source: string;
  label: string;
  /** It names something that this home has, so finding nothing is an anomaly. */
  mustFind: boolean;
}

/** A hard question, and the structure that its answer should have. */
export interface Trial {
  recipe: string;
  /** The recipe and its ingredients, as a sorted JSON array. */
  fingerprint: string;
  text: string;
  intents: Intent[];
  framed?: boolean;
  conditional?: boolean;
}

export interface TrialInputs {
  /** Lists of intents, one list a source. */
  intents: Intent[][];
  hasLibrary: boolean;
}

const JOINERS = [' and ', ', and also ', ' plus ', ' as well as ', ', in addition '];
const PAIRS = [
  'Lewis and Clark',
  'Trinidad and Tobago',
  'Romeo and Juliet',
  'Gilbert and Sullivan',
  'Bosnia and Herzegovina',
];
const COMPARISONS = [
  'the difference between frogs and toads',
  'copper versus aluminium wiring',
  'the difference between TCP and UDP',
];
const FRAMES = ['everyone keeps talking about', 'people keep mentioning', 'I keep hearing about'];
const TOPICS = ['sourdough', 'heat pumps', 'tardigrades', 'mesh networks', 'origami', 'geothermal energy'];
const CONDITIONS = ['it rains tomorrow', 'any service is down', 'a door is unlocked'];

type Draft = Omit<Trial, 'recipe' | 'fingerprint'>;
type Pick = <T>(choices: T[]) => T;
type Recipe = (pick: Pick, intents: (count: number) => Intent[]) => Draft;

const withOne =
  (write: (pick: Pick, intent: string) => string, more: Partial<Draft> = {}): Recipe =>
  (pick, intents) => {
    const chosen = intents(1);
    return { text: write(pick, chosen[0]?.text ?? ''), intents: chosen, ...more };
  };

const RECIPES: Record<string, Recipe> = {
  proper_noun_plus_pronoun_intent: withOne(
    (pick, intent) => `tell me about ${pick(PAIRS)}, plus I need to know ${intent}`,
  ),
  multi_intent_chain(pick, intents) {
    const chosen = intents(pick([3, 4, 5]));
    return {
      text: chosen.map(({ text }, index) => (index === 0 ? text : pick(JOINERS) + text)).join(''),
      intents: chosen,
    };
  },
  conditional_with_remainder: withOne((pick, intent) => `if ${pick(CONDITIONS)}, tell me, and ${intent}`, {
    conditional: true,
  }),
  nosplit_adjacent_to_real_conjunction: withOne(
    (pick, intent) => `what is ${pick(COMPARISONS)}${pick(JOINERS)}${intent}`,
  ),
  discourse_framing_plus_real_keyword: withOne(
    (pick, intent) => `${pick(FRAMES)} ${pick(TOPICS)}${pick(JOINERS)}${intent}`,
    { framed: true },
  ),
  nested_proper_noun_pairs: withOne(
    (pick, intent) => `tell me about ${pick(PAIRS)}, also about ${pick(PAIRS)}${pick(JOINERS)}${intent}`,
  ),
  no_intent_fallthrough: (pick) => ({
    text: `${pick(TOPICS)} ${pick(['explained', 'for beginners', 'in brief'])}`,
    intents: [],
  }),
};

/** Assembles one question from a recipe, noting each ingredient for its fingerprint. */
function assemble(recipe: string, inputs: TrialInputs, random: () => number): Trial {
  const anyOf: Pick = (choices) => choices[Math.floor(random() * choices.length)] as never;
  const ingredients = [recipe];
  const pick: Pick = (choices) => {
    const choice = anyOf(choices);
    ingredients.push(String(choice));
    return choice;
  };
  const intents = (count: number) => {
    const shuffled = inputs.intents.map((list) => ({ list, order: random() })).sort((a, b) => a.order - b.order);
    const chosen = shuffled.slice(0, count).map(({ list }) => anyOf(list));
    ingredients.push(...chosen.map(({ text }) => text));
    return chosen;
  };
  const draft = (RECIPES[recipe] as Recipe)(pick, intents);
  return {
    ...draft,
    recipe,
    framed: draft.framed && inputs.hasLibrary,
    fingerprint: JSON.stringify(ingredients.sort()),
  };
}

const TRIES_FOR_A_NEW_ONE = 20;

/** A batch that goes round the recipes, preferring sets of ingredients that were not tried before. */
export function assembleBatch(size: number, inputs: TrialInputs, tried: Set<string>, random = Math.random): Trial[] {
  const recipes = inputs.intents.length > 0 ? Object.keys(RECIPES) : ['no_intent_fallthrough'];
  const first = Math.floor(random() * recipes.length);
  return Array.from({ length: size }, (_, index) => {
    const drafts = Array.from({ length: TRIES_FOR_A_NEW_ONE }, () =>
      assemble(recipes[(first + index) % recipes.length] as string, inputs, random),
    );
    const trial = drafts.find(({ fingerprint }) => !tried.has(fingerprint)) ?? (drafts[0] as Trial);
    tried.add(trial.fingerprint);
    return trial;
  });
}
