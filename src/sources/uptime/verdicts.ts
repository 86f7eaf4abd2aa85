import { listOf } from '../../platform/text/phrasing.ts';
import type { Verdict } from '../contract.ts';
import { comparisonInWords, countVerdict, quantify } from '../shared/clauses.ts';
import { compare, not, verdictOf } from '../shared/conditions.ts';
import type { Monitor, MonitorStatus } from './model.ts';
import type { Figure, ServiceClause } from './question.ts';

export const STATUS_WORDS: Record<MonitorStatus, string> = {
  DOWN: 'down',
  PENDING: 'pending',
  MAINTENANCE: 'in maintenance',
  NO_DATA: 'without data',
  PAUSED: 'paused',
  UP: 'up',
};

export function figureOf(
  { certificateDaysLeft, uptimeDay, checks, status }: Monitor,
  figure: Figure,
): [number | null, string] {
  if (figure === 'certificate') return [certificateDaysLeft, 'd'];
  if (figure === 'uptime') return [uptimeDay === null ? null : 100 * uptimeDay, '%'];
  return [status === 'UP' ? (checks.at(-1)?.responseMs ?? null) : null, 'ms'];
}

/** A service that is pending, paused or in maintenance is neither up nor down. */
function hasStatus({ status }: Monitor, asked: MonitorStatus): Verdict {
  if (status === asked) return 'YES';
  const isSettled = status === 'UP' || status === 'DOWN';
  return asked === 'UP' || asked === 'DOWN' ? (isSettled ? 'NO' : 'UNKNOWN') : verdictOf(false);
}

export const isJudgeable = ({ status, figure, comparison, missing }: ServiceClause) =>
  !missing && (figure ? comparison !== undefined : status !== undefined && !comparison?.unit);

export function verdictOn(clause: ServiceClause, covered: Monitor[]): Verdict {
  const { status, figure, comparison, negated, named } = clause;
  if (!isJudgeable(clause)) return 'UNKNOWN';
  const judged =
    figure === 'certificate' && named.length === 0
      ? covered.filter((each) => each.certificateDaysLeft !== null)
      : covered;
  const verdicts = judged
    .map((monitor) =>
      figure && comparison ? compare(...figureOf(monitor, figure), comparison) : hasStatus(monitor, status ?? 'UP'),
    )
    .map((verdict) => (negated ? not(verdict) : verdict));
  if (comparison && !figure) return countVerdict(verdicts, comparison);
  // "The services are up" means all of them, and "there are outages" any.
  const meansAll = clause.quantifier === 'unsaid' && status === 'UP' && !negated;
  return quantify(meansAll ? { quantifier: 'all', negated } : clause, verdicts);
}

/** The services of which the clause holds, each taken alone. */
export function witnessesOf(clause: ServiceClause, covered: Monitor[]): Monitor[] {
  const ofOne = clause.figure ? clause : { ...clause, comparison: undefined };
  return covered.filter((monitor) => verdictOn(ofOne, [monitor]) === 'YES');
}

const SUBJECTS = {
  all: 'every service',
  any: 'any service',
  none: 'no service',
  'not all': 'not every service',
  unsaid: 'every service',
};

export function clauseInWords(clause: ServiceClause): string {
  const { named, excepted = [], quantifier, negated, status, figure, comparison } = clause;
  const names = listOf(
    named.map(({ name }) => name),
    4,
  );
  const some = comparison && !figure ? `${comparisonInWords(comparison)} of the services` : SUBJECTS[quantifier];
  const but = excepted.length > 0 ? ` but ${listOf(excepted.map(({ name }) => name))}` : '';
  const subject = named.length === 0 ? some + but : named.length > 1 ? `${some} among ${names}` : names;
  const denied = negated !== (named.length === 1 && (quantifier === 'none' || quantifier === 'not all'));
  const state = figure && comparison ? comparisonInWords(comparison) : STATUS_WORDS[status ?? 'UP'];
  return `${figure ? `the ${figure} of ` : ''}${subject} is ${denied ? 'not ' : ''}${state}`;
}
