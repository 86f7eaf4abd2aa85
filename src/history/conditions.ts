import type { Clause, Range, Test } from '../language/reading.ts';
import { nameWords } from '../language/tagging/tokens.ts';
import { converted, isWithin } from '../language/units.ts';
import { verdictOn } from '../things/evaluation/tests.ts';
import type { Status } from '../things/status.ts';
import { testsInWords } from '../things/wording/phrases.ts';
import type { Inquiry, Track } from './inquiry.ts';
import type { Period, Point } from './series.ts';
import { figureTimeline, stateTimeline, type Timeline } from './spells.ts';

export const isLength = (test: Test): test is Test & { range: Range } => 'range' in test && test.measure === 'age';

/** The clause's tests without any duration, such as "for ten minutes". */
export const conditionOf = ({ tests }: Clause) => tests.filter((test) => !isLength(test));

/** "open", "over 25°". */
export const conditionInWords = (tests: Test[], { clause, tracks }: Inquiry) =>
  testsInWords({ ...clause, tests, than: undefined }, tracks[0]);

/** Whether history can answer these tests: any combination of states, or one bound on a figure. */
export const canBeTraced = (tests: Test[]) =>
  tests.every((test) => 'state' in test || ('detail' in test && test.detail === 'location')) ||
  (tests.length === 1 && tests.every((test) => 'range' in test));

/** The zones, and wherever these people have been. */
const placesIn = ({ inventory, tracks }: Pick<Inquiry, 'inventory' | 'tracks'>) => [
  ...(inventory.zones ?? []),
  ...new Set(tracks.flatMap(({ series }) => series.points.flatMap(({ state }) => state ?? []))),
];

/** History cannot show that someone was not at a place unless that place is tracked. */
export const knowsPlaces = (inquiry: Inquiry) =>
  inquiry.clause.tests.every(
    (test) =>
      !('detail' in test) ||
      placesIn(inquiry).some((place) => test.words.every((word) => nameWords(place).includes(word))),
  );

function shareWithin(range: Range, unit: string | null, min: number, max: number): 'all' | 'some' | 'none' {
  const [low, high] = [min, max].map((value) => isWithin({ value, unit }, range));
  if (low || high) return low && high ? 'all' : 'some';
  const bound =
    converted({ value: range.above ?? range.atLeast ?? Number.NaN, unit: range.unit ?? unit }, unit) ?? Number.NaN;
  return min < bound && bound < max ? 'some' : 'none';
}

/** When a thing passed the tests or, with `isDenied`, failed them. Past states are judged like present ones. */
export function timelineFor(
  { thing, status, series }: Track,
  tests: Test[],
  { clause, inventory, moments, tracks }: Inquiry,
  period: Period,
  isDenied = false,
): Timeline {
  const [test] = tests;
  if (test && 'range' in test)
    return figureTimeline(series, period, (min, max) => {
      const share = shareWithin(test.range, series.unit, min, max);
      return share === 'some' || test.negated === isDenied ? share : share === 'all' ? 'none' : 'all';
    });
  const unknown: Status['facts'] = Object.fromEntries(Object.keys(status.facts).map((fact) => [fact, null]));
  const zones = tests.some((each) => 'detail' in each) ? placesIn({ inventory, tracks }) : [];
  const judged = new Map<unknown, boolean | null>();
  return stateTimeline(series, period, ({ facts = {}, state = '' }: Point) => {
    if (!judged.has(facts)) {
      const own = Object.entries(unknown).map(([fact]) => [fact, facts[fact as keyof typeof facts] ?? null]);
      const then = {
        ...status,
        facts: Object.fromEntries(own),
        known: facts.reachable !== false,
        details: { location: state },
      };
      const verdict = verdictOn({ thing, status: then }, tests, clause, { ...inventory, zones }, moments.now);
      judged.set(facts, verdict === 'UNKNOWN' ? null : (verdict === 'YES') !== isDenied);
    }
    return judged.get(facts) ?? null;
  });
}
