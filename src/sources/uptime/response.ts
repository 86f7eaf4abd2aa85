import {
  type Clause,
  isOfNow,
  mapClauses,
  type Range,
  type Reading,
  type Subject,
  statesOf,
  type Test,
} from '../../language/reading.ts';
import type { Names } from '../../language/tagging/names.ts';
import { dimensionOf } from '../../language/units.ts';

const TO_RESPOND = 'to (respond|answer|reply)';

export function defineResponseWords(names: Names): void {
  names.define(`(take|takes|taking|) ${TO_RESPOND}`, { is: 'measure', measure: 'response' });
  names.define('take, takes, taking', { is: 'hint' });
  names.define(`longest ${TO_RESPOND}, (take|takes|taking) (the|) longest (${TO_RESPOND}|)`, {
    is: 'superlative',
    measure: 'speed',
    direction: 'lower',
  });
}

/** How soon a service answers does not say how fast a machine is. */
export const asksMachineSpeed = ({ measure, tests }: Clause, { words }: Subject) =>
  measure === 'speed' && tests.length === 0 && words.some((word) => /^(?:host|machine|box)$/.test(word));

/** "Faster than 100 ms" is read as more speed, and means less time. */
const inverted = ({ above, below, unit, label }: Range): Range => ({
  ...{ above: below, below: above, unit },
  label: label.replace(/^\w+/, above === undefined ? 'over' : 'under'),
});

/** "Responds in 2 seconds" allows less. */
const orLess = (range: Range): Range =>
  /^\d/.test(range.label)
    ? { atMost: Number.parseFloat(range.label), unit: range.unit, label: `at most ${range.label}` }
    : range;

/** Reads a length of time as a response time, wherever it is not how long a service has been in a state. */
export function asResponseTime(clause: Clause): Clause {
  const timed = clause.tests.find((test) => 'range' in test && dimensionOf(test.range.unit) === 'time');
  if (!timed || !('range' in timed)) return clause;
  const states = statesOf(clause);
  const isBrief = states.length === 0 && timed.measure === 'age' && /^m?s$/.test(timed.range.unit ?? '');
  if (clause.measure !== 'response' && timed.measure !== 'speed' && !isBrief) return clause;
  const isOnline = (test: Test) => 'state' in test && test.state === 'online';
  const negated = timed.negated !== clause.tests.some((test) => isOnline(test) && test.negated);
  const plain = timed.measure === 'speed' ? inverted(timed.range) : timed.range;
  const range = states.includes('online') ? orLess(plain) : plain;
  // A service that is down has no response time, but is plainly not responding in time.
  const mustBeUp = isOfNow(clause) && !negated && (range.below ?? range.atMost) !== undefined;
  const others = clause.tests.filter((test) => test !== timed && (mustBeUp || !isOnline(test)));
  return { ...clause, measure: 'response', tests: [...others, { range, measure: 'response', negated }] };
}

export function withResponseTimes(reading: Reading): Reading {
  return { ...reading, claim: mapClauses(reading.claim, asResponseTime) };
}
