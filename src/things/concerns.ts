import { type Clause, type Form, statesOf } from '../language/reading.ts';
import type { State } from '../language/words/states.ts';
import { type Concern, SEVERITIES } from '../sources/concern.ts';
import type { Verdict } from '../sources/contract.ts';
import { STATES } from './states.ts';
import { quantified } from './verdicts.ts';

/** For each of these states, which concerns are relevant to it. */
const BEARING: Partial<Record<State, (concern: Concern) => boolean>> = {
  fine: () => true,
  'in trouble': () => true,
  working: ({ failure }) => failure !== undefined,
  broken: ({ failure }) => failure !== undefined,
  online: ({ failure }) => failure === 'lost',
  offline: ({ failure }) => failure === 'lost',
};

/** The state of a clause that asks only whether things are well, working or within reach. */
export function concernState(clause: Clause): State | undefined {
  const [state] = statesOf(clause);
  const { tests, measure, detail, than, aggregate, filter, tense, time, quantifier } = clause;
  const isPlain =
    tests.length === 1 && ![measure, detail, than, aggregate, filter, time].some(Boolean) && tense === 'present';
  return isPlain && state && BEARING[state] && typeof quantifier === 'string' && quantifier !== 'only'
    ? state
    : undefined;
}

const urgencyOf = ({ severity }: Concern) => Object.keys(SEVERITIES).indexOf(severity);

export const worstFirst = <Each extends Concern>(concerns: Each[]) =>
  concerns.toSorted((one, other) => urgencyOf(one) - urgencyOf(other));

export const bearingOn = <Each extends Concern>(clause: Clause, concerns: Each[]) =>
  concerns.filter(BEARING[concernState(clause) ?? 'fine'] ?? (() => true));

/** Whether the clause holds, given the relevant concerns. `blind` means that some may be missing. */
export function concernVerdict(clause: Clause, form: Form, concerns: Concern[], blind: boolean): Verdict | undefined {
  const state = concernState(clause);
  if (!state || form !== 'whether') return undefined;
  const claimsWell = (STATES[state].reassuring === true) !== clause.tests[0]?.negated;
  const quantifier = clause.quantifier === 'unsaid' ? (claimsWell ? 'all' : 'any') : clause.quantifier;
  // A list of concerns cannot show that at least one thing is fine, or that everything is wrong.
  if (quantifier === 'only' || claimsWell === (quantifier === 'any' || quantifier === 'none')) return undefined;
  const [troubled, unknown] = [concerns.length, Number(blind)];
  return quantified(quantifier, claimsWell ? { yes: 1, no: troubled, unknown } : { yes: troubled, no: 1, unknown });
}

/** Whether the clause asks if things are healthy, and not just reachable. */
export const asksIfWell = (clause: Clause) => /^(?:fine|in trouble|working|broken)$/.test(concernState(clause) ?? '');

/** Whether the clause asks if anything at all is wrong, and not just if things work. */
export const asksIfFine = (clause: Clause) => /^(?:fine|in trouble)$/.test(concernState(clause) ?? '');
