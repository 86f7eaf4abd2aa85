import { type Clause, type Range, statesOf, type Test } from '../../language/reading.ts';
import { dimensionOf } from '../../language/units.ts';
import { HOUR, MINUTE } from '../../platform/clock.ts';
import type { Settled } from '../../search/model.ts';
import { amended, clausesIn } from '../plan.ts';
import type { Standing } from '../state.ts';
import type { Judged } from './judged.ts';

/** A figure that stays just inside its limit for this long has come back. */
const NEAR_FOR_MS = HOUR;
/** The same where the limit is the source's own, or another figure. */
const LINGERS_MS = 10 * MINUTE;

/** People set or count these, so they do not waver. */
const EXACT_MEASURES = /^(?:setpoint|brightness|position|volume|stock|restarts|age|date|certificate|remaining)$/;
const GRADED_STATES = /^(?:low|full|overheating|filling up|at target)$/;

const wavers = (test: Test, clause: Clause): test is Extract<Test, { range: Range }> =>
  'range' in test &&
  !EXACT_MEASURES.test(test.measure ?? clause.measure ?? '') &&
  /^(?:any|all|unsaid)$/.test(String(clause.quantifier));

function widened(range: Range, isTemperature: boolean, sign: number): Range {
  const { unit } = range;
  const marginAt = (bound: number) =>
    unit === '°F' ? 1 : isTemperature ? 0.5 : unit === '%' ? Math.min(2, bound / 2) : Math.abs(bound) / 20;
  const moved = (bound: number | undefined, way: number) =>
    bound === undefined ? bound : bound + way * sign * marginAt(bound);
  return {
    ...{ ...range, above: moved(range.above, -1), atLeast: moved(range.atLeast, -1) },
    ...{ below: moved(range.below, 1), atMost: moved(range.atMost, 1) },
  };
}

const loosened = (clause: Clause): Clause => ({
  ...clause,
  tests: clause.tests.map((test) => {
    if (!wavers(test, clause)) return test;
    const isTemperature = [test.measure, clause.measure, dimensionOf(test.range.unit)].includes('temperature');
    return { ...test, range: widened(test.range, isTemperature, test.negated ? -1 : 1) };
  }),
});

/** Keeps a watch firing while a figure hovers at its limit, so that one episode is one alert. */
export async function withHysteresis(
  judged: Judged,
  { firing, culprits, memo }: Standing,
  alternatives: Settled[][],
  now: number,
  judge: (alternatives: Settled[][]) => Promise<Judged>,
): Promise<Judged> {
  const told = Object.keys(culprits).filter((id) => culprits[id] === null);
  const lost = told.filter((id) => !judged.culprits.includes(id));
  if (!firing || judged.verdict === 'UNKNOWN' || (judged.verdict === 'YES' && lost.length === 0)) return judged;
  const clauses = clausesIn(alternatives);
  const hasLimit = clauses.some((clause) => clause.tests.some((test) => wavers(test, clause)));
  const isGraded = (clause: Clause) => clause.than || statesOf(clause).some((state) => GRADED_STATES.test(state));
  const nearSince = Math.min(memo?.nearSince ?? now, now);
  if (!hasLimit && !(clauses.length === 1 && clauses.every(isGraded))) return judged;
  if (now - nearSince >= (hasLimit ? NEAR_FOR_MS : LINGERS_MS)) return judged;
  const loose = hasLimit ? await judge(amended(alternatives, loosened)) : undefined;
  const near = loose ? lost.filter((id) => loose.culprits.includes(id)) : lost;
  if (loose && (loose.verdict !== 'YES' || (told.length > 0 && near.length === 0))) return judged;
  return {
    ...judged,
    verdict: 'YES',
    reason: judged.verdict === 'YES' ? judged.reason : `${judged.reason} The alert ends if it stays so.`,
    culprits: [...judged.culprits, ...near],
    memo: { nearSince },
  };
}
