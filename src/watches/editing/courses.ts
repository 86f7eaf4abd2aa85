import { type Clause, statesOf } from '../../language/reading.ts';
import type { WatchReading } from '../../language/watches/read.ts';
import { DAY } from '../../platform/clock.ts';
import { refusal } from '../../platform/problem.ts';
import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { Settled } from '../../search/model.ts';
import type { Item } from '../../things/thing.ts';
import { measureAsked, measureName } from '../../things/wording/phrases.ts';
import { amended, type ConditionPlan, clausesIn, planOf } from '../plan.ts';
import type { Core, Settlement } from './draft.ts';
import { lengthInWords } from './wording.ts';

const MOVES = { higher: 'rises', lower: 'falls', different: 'changes' };
const DRIFTS = { higher: 'rising', lower: 'falling' };
const ANY_MOVES = { higher: 'gains an item', lower: 'loses an item', different: 'changes' };
const LASTING_STATES = /^(?:locked|closed|secure|off|armed.*|home|docked|plugged in)$/;

const namesIn = ({ covered = [] }: Clause) =>
  covered.length > 1 ? `any of ${listOf(covered, covered.length > 4 ? 3 : 4)}` : covered.join();

function figureIn(clause: Clause, items: Item[]): string {
  const measure = measureAsked(clause);
  return `${measure && !items.every(({ status }) => status.isFigure) ? `the ${measureName(measure)} of ` : ''}${namesIn(clause)}`;
}

/** How a statement is followed over time. `items` are its things, if it has only one clause. */
export function withCourse(
  { alternatives, understood, sources }: Settlement,
  { course, hasNoSequel }: WatchReading,
  items: Item[],
): Core {
  const core = (said: string, more: Partial<ConditionPlan> = {}, own: Settled[][] = alternatives): Core => ({
    ...{ understood: said, sources },
    plan: { ...planOf(own), ...more },
  });
  if (!course) return core(understood, { hasNoSequel: hasNoSequel || undefined });
  const [clause] = clausesIn(alternatives);
  if (course.type === 'absence') {
    const [test, more] = clause?.tests ?? [];
    const isDenial = test && 'state' in test && test.negated !== (clause?.quantifier === 'none');
    const length = course.forMs ? `for ${lengthInWords(course.forMs)}` : 'so far that day';
    // "Has not been locked by 11pm" asks how it stands then.
    if (!course.forMs && clause && LASTING_STATES.test(statesOf(clause).join())) return core(understood);
    if (clause && items.length > 0 && isDenial && !more) {
      // A job is "up" between its runs too, and reports each run.
      const isJob =
        items.every(({ status }) => status.facts.reported !== undefined) &&
        /running|finished/.test(statesOf(clause).join());
      const unreported = (each: Clause): Clause => ({
        ...each,
        tests: [{ state: 'reported', negated: test.negated }],
      });
      return isJob
        ? core(`${namesIn(clause)} has not run ${length}`, { course }, amended(alternatives, unreported))
        : core(
            `${understood.replace(/ (is|are) not /, (_, verb) => (verb === 'is' ? ' has not been ' : ' have not been '))} ${length}`,
            { course },
          );
    }
    if (course.forMs) return { ...core(understood), holdMs: course.forMs };
  } else if (course.type === 'run') {
    if (!clause || items.length === 0 || items.some(({ status }) => status.facts.reported === undefined))
      throw refusal('That does not report its runs.', 'Give the job a push monitor in Uptime Kuma.');
    return core(`${namesIn(clause)} reports a run`, { course });
  } else if (course.type === 'count' && alternatives.length === 1) {
    const times = `at least ${plural(course.atLeast, 'time')} ${course.sinceMidnight ? 'since midnight' : `within ${lengthInWords(course.withinMs)}`}`;
    return core(`${understood} ${times}`, { course });
  } else if (
    course.type === 'trend' &&
    clause &&
    items.length > 0 &&
    (clause.quantifier === 'any' || items.length === 1)
  ) {
    const measure = measureAsked(clause);
    if (measure === 'certificate' && course.by.above === 0)
      return core(`${figureIn(clause, items)} is renewed`, { course, hasNoSequel: true });
    if (course.by.above === 0)
      return core(`${figureIn(clause, items)} ${ANY_MOVES[course.direction]}`, { course, hasNoSequel: true });
    if (measure === 'restarts' && course.by.atLeast === 1)
      return core(`${namesIn(clause)} restarts by itself`, { course, hasNoSequel: true });
    const move =
      measure === 'restarts'
        ? `${namesIn(clause)} restarts by itself at least ${plural(course.by.atLeast ?? 1, 'time')}`
        : `${figureIn(clause, items)} ${MOVES[course.direction]} by ${course.by.label}`;
    return core(`${move} within ${lengthInWords(course.withinMs)}`, { course, hasNoSequel: true });
  } else if (course.type === 'silence' && clause && items.length > 0) {
    // A service or a container has no readings, and is silent while it is down.
    if (items.some(({ thing }) => thing.type !== 'HomeEntity')) return { ...core(understood), holdMs: course.forMs };
    return core(`${namesIn(clause)} has had no new reading for ${lengthInWords(course.forMs)}`, { course });
  } else if (course.type === 'change' && clause && items.length > 0) {
    if (!items.some(({ status }) => status.isFigure)) return core(`${namesIn(clause)} changes state`, { course });
  } else if (course.type === 'drift' && clause && items.length > 0) {
    return core(`${figureIn(clause, items)} keeps ${DRIFTS[course.direction]} for ${lengthInWords(course.forMs)}`, {
      course,
    });
  } else if (course.type === 'total' && clause && items.length > 0) {
    const [test, more] = clause.tests;
    if (
      test &&
      'state' in test &&
      !test.negated &&
      !more &&
      /^(?:any|unsaid)$/.test(items.length > 1 ? String(clause.quantifier) : 'any')
    )
      return core(`${understood} for ${lengthInWords(course.forMs)} in all since midnight`, { course });
  } else if (course.type === 'streak' && clause && items.length > 0) {
    if (
      items.some(({ status }) => status.measures.response === undefined || status.facts.reported !== undefined) &&
      items.length === 1
    )
      throw refusal('Its failures are not counted.', 'Give a length of time: "is down for 10 minutes".');
    if (items.every(({ thing }) => thing.type === 'Monitor'))
      return core(`${namesIn(clause)} fails ${course.atLeast} checks in a row`, { course });
  } else if (course.type === 'above earlier' && clause) {
    const range = { above: 0, unit: 'kWh', label: `over ${course.than}'s`, totalOf: course.than };
    const beyond = (each: Clause): Clause => ({ ...each, tests: [{ range, measure: 'energy', negated: false }] });
    return core(`the energy used ${course.time} is ${range.label}`, {}, amended(alternatives, beyond));
  } else if (course.type === 'full' && items.length > 0) {
    const range = {
      atMost: course.withinMs / DAY,
      unit: 'd',
      label: `full within ${lengthInWords(course.withinMs)}`,
    };
    const soon = (each: Clause): Clause => ({
      ...each,
      tests: [...each.tests, { range, measure: 'remaining', negated: false }],
    });
    return core(`${understood}, and at that rate ${range.label}`, {}, amended(alternatives, soon));
  }
  throw refusal('That cannot be followed over time.', 'Name one thing or kind, and one state or figure.');
}
