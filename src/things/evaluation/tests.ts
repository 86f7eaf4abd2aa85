import type { Clause, Test } from '../../language/reading.ts';
import { ALIKE_WORDS } from '../../language/synonyms.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import { converted, dimensionOf, isWithin, type Quantity } from '../../language/units.ts';
import type { Verdict } from '../../sources/contract.ts';
import type { Inventory } from '../inventory.ts';
import { figureOf, isIn, measureIn, ROLES, senseIn } from '../states.ts';
import type { Status } from '../status.ts';
import type { Item } from '../thing.ts';
import { allOf, not, verdictOf } from '../verdicts.ts';

type RangeTest = Extract<Test, { range: unknown }>;
type DetailTest = Extract<Test, { detail: unknown }>;

/** Places that everyone calls by these names, so that someone at one of them is not at another. */
const COMMON_ZONES = ['home', 'work', 'school', 'gym'];

/** With no figure named, the unit says which is meant: a thermostat's percent is its humidity. */
function figureFor(status: Status, { measure, range }: RangeTest, now: number): Quantity | null | undefined {
  if (measure === 'age') return figureOf(status, measure, now);
  const [own] = measureIn(status, measure) ?? [];
  // A silent figure has no unit to go by, but none of them would be in bytes.
  const others = Object.values(status.measures).filter((figure) => figure || dimensionOf(range.unit) !== 'data');
  const figures = [own ? status.measures[own] : undefined, ...(measure || !range.unit ? [] : others)];
  return figures.find((figure) => figure === null || (figure && converted(figure, range.unit) !== undefined));
}

/** How well a thing can answer a test, 0 being best. Undefined if it cannot. */
export function rankFor(status: Status, test: Test): number | undefined {
  if ('opinion' in test) return 0;
  if ('detail' in test) return status.details?.[test.detail] === undefined ? undefined : 0;
  if ('range' in test)
    return figureFor(status, test, 0) === undefined
      ? undefined
      : test.measure === 'age'
        ? 0
        : (measureIn(status, test.measure)?.[1] ?? 1);
  const sense = senseIn(status, test.state);
  return sense < 0 ? undefined : sense;
}

function inRange(status: Status, test: RangeTest, now: number): Verdict {
  const figure = figureFor(status, test, now);
  const within = figure ? isWithin(figure, test.range) : undefined;
  if (test.measure !== 'age' || status.sinceIsExact) return verdictOf(within);
  // The state may be older than we know, so only "for more than" can be answered.
  const hasCeiling = test.range.below !== undefined || test.range.atMost !== undefined;
  return within === !hasCeiling ? verdictOf(within) : 'UNKNOWN';
}

const says = (text: string, words: string[]) => {
  const own = nameWords(text);
  return words.every((word) =>
    [word, word.replace(/ing$|matic$|nomy$/, ''), ...(ALIKE_WORDS.get(word) ?? [])].some((each) => own.includes(each)),
  );
};

function hasDetail({ details, known, facts }: Status, { detail, words }: DetailTest, inventory: Inventory): Verdict {
  const text = details?.[detail] ?? '';
  if (!known) return 'UNKNOWN';
  if (detail === 'playing') return facts.playing === false ? 'NO' : says(text, words) ? 'YES' : 'UNKNOWN';
  if (says(text, words)) return 'YES';
  if (detail !== 'location') return 'NO';
  if (inventory.index.isPlace(words) && facts.home) return 'UNKNOWN';
  return COMMON_ZONES.includes(text.toLowerCase()) || inventory.zones?.some((zone) => says(zone, words))
    ? 'NO'
    : 'UNKNOWN';
}

/** Whether the state held at some point in the recent window, judged by the time of the last change. */
function lately(
  present: Verdict,
  { since, sinceIsExact }: Status,
  { withinMs = 0, act }: Clause,
  now: number,
): Verdict {
  if (present === 'UNKNOWN' || since === undefined) return 'UNKNOWN';
  if (since <= now - withinMs) return present === 'YES' && act ? 'UNKNOWN' : present;
  return sinceIsExact || (present === 'YES' && !act) ? 'YES' : 'UNKNOWN';
}

export function verdictOn(
  { thing, status }: Item,
  tests: Test[],
  clause: Clause,
  inventory: Inventory,
  now: number,
): Verdict {
  const role = ROLES.find(
    (word) => clause.subjects.some(({ words }) => words.includes(word)) && !inventory.index.isCalled(thing, word),
  );
  const verdicts = tests.map((test) => {
    if ('opinion' in test) return 'UNKNOWN';
    const present =
      'state' in test
        ? verdictOf(isIn(status, test.state, role))
        : 'range' in test
          ? inRange(status, test, now)
          : hasDetail(status, test, inventory);
    const verdict = !clause.withinMs ? present : 'state' in test ? lately(present, status, clause, now) : 'UNKNOWN';
    return test.negated ? not(verdict) : verdict;
  });
  return allOf(verdicts);
}
