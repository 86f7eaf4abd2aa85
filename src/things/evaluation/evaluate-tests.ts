import { type Clause, type Quantifier, statesOf } from '../../language/reading.ts';
import { concernState } from '../concerns.ts';
import { impliedState } from '../selection/needs.ts';
import { STATES } from '../states.ts';
import { allOf, quantified, verdictOf } from '../verdicts.ts';
import { type ClauseContext, counts, itemsOf, peersOf, type Result, sorted } from './case.ts';

/** The default quantifier: "all" for a reassuring state such as locked, and "any" for a trouble. */
export function usualQuantifier({ tests }: Clause): 'all' | 'any' {
  const [test] = tests;
  return test &&
    'state' in test &&
    (STATES[test.state].reassuring === true) !== test.negated &&
    !(test.negated && test.state === 'home')
    ? 'all'
    : 'any';
}

/** "Are the windows open" leaves open how many, and gets no Yes or No while they differ. */
function quantifierOf({ clause, form }: ClauseContext): Quantifier {
  if (clause.quantifier !== 'unsaid') return clause.quantifier;
  if (form !== 'whether') return 'any';
  const usual = usualQuantifier(clause);
  const isMass =
    impliedState(clause) ||
    clause.subjects.some(({ head }) => head === 'heating' || head === 'ac' || head === 'sprinkler');
  const isPlural = clause.subjects.every(({ plurals, head }) => plurals.length > 0 || !head);
  return isMass ||
    (usual === 'all' && isPlural && !clause.tests[0]?.negated) ||
    statesOf(clause).some((state) => /^(?:detected|insecure|secure|fine|in trouble)$/.test(state))
    ? usual
    : 'unsaid';
}

export function test(at: ClauseContext): Result {
  const { clause, form, inventory, items } = at;
  const groups = sorted(at, items);
  const quantifier = quantifierOf(at);
  if (quantifier === 'only') {
    const others = sorted(at, peersOf(at));
    const isAlone = others.yes.length + others.unknown.length === 0 ? 'YES' : quantified('none', counts(others));
    return {
      type: 'test',
      quantifier,
      ...groups,
      others,
      verdict: allOf([quantified('all', counts(groups)), isAlone]),
    };
  }
  const isGeneral =
    inventory.incomplete && clause.subjects.every(({ words, head }) => words.every((word) => word === head));
  const verdict = quantified(quantifier, {
    ...counts(groups),
    unknown: groups.unknown.length + Number(isGeneral ?? false),
  });
  // "Are two doors open" with three open gets no Yes or No. Neither does "is it playing jazz" when the title does not
  // say.
  const isBeyond =
    typeof quantifier === 'object' &&
    'count' in quantifier &&
    /^\d+$/.test(quantifier.count.label) &&
    groups.yes.length > (quantifier.count.below ?? 0);
  const isOpenEnded =
    verdict === 'UNKNOWN' &&
    quantifier !== 'any' &&
    clause.tests.some((each) => 'detail' in each) &&
    groups.unknown.every(({ status }) => status.known);
  const result: Result = {
    type: 'test',
    quantifier,
    ...groups,
    verdict: form !== 'whether' || isBeyond || isOpenEnded ? undefined : verdict,
  };
  const reassures = (usualQuantifier(clause) === 'all' ? groups.yes : groups.no).length === items.length;
  const doubt =
    reassures && !clause.withinMs
      ? inventory.doubts?.(
          items.map(({ thing }) => thing),
          clause,
          at.excepted.map(({ thing }) => thing),
        )
      : undefined;
  if (!doubt) return result;
  const isSpoilt = !doubt.harmless && result.verdict;
  // A smoke alarm with a low battery is working, but it is not fine.
  const spoilt = concernState(clause) ? verdictOf(result.verdict === 'NO') : 'UNKNOWN';
  return {
    ...result,
    doubt: { ...doubt, items: itemsOf(inventory, doubt.things) },
    verdict: isSpoilt ? spoilt : result.verdict,
  };
}
