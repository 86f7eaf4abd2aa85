import {
  type Clause,
  clausesOf,
  mapClauses,
  type Range,
  type Reading,
  statesOf,
  type Test,
} from '../../language/reading.ts';
import { asksOfBytes, orMore, weighed, weighsBytes, withBytesPlaced } from './amounts.ts';
import { ANY } from './words.ts';

type RangeTest = Extract<Test, { range: unknown }>;

const SPARE = ['free', 'left', 'remaining'];
const OF_DISKS = ['space', 'free', 'size', 'remaining', 'full', 'running low', 'running out of space', 'filling up'];
const OPPOSITES = { max: 'min', min: 'max', higher: 'lower', lower: 'higher' } as const;

const isRange = (test: Test): test is RangeTest => 'range' in test;
const isShare = (test: Test) => isRange(test) && test.range.unit === '%';
const isFull = (test: Test) => 'state' in test && test.state === 'full';
const isAvailable = (test: Test) => 'state' in test && test.state === 'available';
const opposite = <Word extends string>(word: Word) => (OPPOSITES[word as keyof typeof OPPOSITES] ?? word) as Word;

/** Under 10% free is over 90% used. */
function rest(free: Range): Range {
  const { above, atLeast, below, atMost, unit, label } = orMore(free);
  const other = (share?: number) => (share === undefined ? undefined : 100 - share);
  const bounds = { below: other(above), atMost: other(atLeast), above: other(below), atLeast: other(atMost) };
  return { ...bounds, unit, label: `at ${label.replace(/^at least (.+)/, '$1 or more')} free` };
}

/** Restates a clause about what is free as one about what is used. */
const ofUse = ({ tests, aggregate, than, ...clause }: Clause, measure: 'space' | 'memory'): Clause => ({
  ...{ ...clause, measure, aggregate: aggregate && opposite(aggregate) },
  than: than && { ...than, direction: opposite(than.direction) },
  tests: tests.map((test) => (isRange(test) && isShare(test) ? { ...test, measure, range: rest(test.range) } : test)),
});

const without = (words: string[], clause: Clause): Clause => ({
  ...clause,
  subjects: clause.subjects
    .map((subject) => ({ ...subject, words: subject.words.filter((word) => !words.includes(word)) }))
    .filter((subject) => subject.words.length > 0),
});

export function restatedClause(given: Clause): Clause {
  // "Which host has the most space" is answered by its disks.
  const isOfDisks = [given.measure, ...statesOf(given)].some((each) => each && OF_DISKS.includes(each));
  const clause = isOfDisks ? without(ANY.Host, given) : given;
  const { tests, subjects, measure, tense } = clause;
  // A trend gives a rough date, and no Yes or No for a given day.
  if (tense === 'future' && (tests.some(isFull) || statesOf(clause).includes('filling up')) && !tests.some(isShare))
    return { ...clause, measure: 'remaining', tests: [], time: undefined };
  // "Over 80% full" is one test, and not two.
  if (tests.some(isShare) && tests.some(isFull)) {
    const negated = tests.filter((test) => test.negated).length === 1;
    const ranges = tests.filter(isRange).map((test) => ({ ...test, negated, measure: 'space' as const }));
    return {
      ...clause,
      measure: 'space',
      tests: [...ranges, ...tests.filter((test) => !isRange(test) && !isFull(test))],
    };
  }
  const says = (words: string[]) => subjects.some((subject) => subject.words.some((word) => words.includes(word)));
  const isSpare =
    measure === 'spare' ||
    (measure === 'free' && says(['ram'])) ||
    (measure === 'memory' && (says(SPARE) || tests.some(isAvailable)));
  const plain = { ...clause, tests: tests.filter((test) => !isAvailable(test)) };
  if (isSpare && weighsBytes(plain)) return { ...without([...SPARE, 'ram'], plain), measure: 'spare' };
  if (weighsBytes(clause)) return { ...clause, measure: weighed(clause) };
  if (clause.aggregate === 'mean' || clause.aggregate === 'total') return clause;
  if (isSpare) {
    const ofHost = without([...SPARE, 'ram'], plain);
    return asksOfBytes(clause) ? withBytesPlaced(ofHost, 'spare') : ofUse(ofHost, 'memory');
  }
  if (asksOfBytes(clause))
    return withBytesPlaced(plain, measure === 'free' || tests.some(isAvailable) ? 'free' : undefined);
  const asksShare = tests.some(isShare) && (measure === 'free' || (!measure && tests.some(isAvailable)));
  return asksShare ? ofUse(plain, 'space') : clause;
}

/** A host tells when it last booted, and nothing of earlier boots. */
const sinceBoot = ({ subjects, except }: Clause): Clause => ({
  ...{ subjects, except, quantifier: 'unsaid', tense: 'present' },
  tests: [{ state: 'up', negated: false }],
});

/** Only the used share is kept, so other ways of asking are restated in those terms. */
export function restated(reading: Reading): Reading {
  const isOfBoot = clausesOf(reading.claim).every(({ measure, tests }) => measure === 'boot' && tests.length === 0);
  return isOfBoot
    ? { ...reading, form: 'how-long', claim: mapClauses(reading.claim, sinceBoot) }
    : { ...reading, claim: mapClauses(reading.claim, restatedClause) };
}
