import { CANNOT_TELL, cannotLeaveOut } from '../../../history/wording.ts';
import type { Finding } from '../../../things/finding.ts';

/** Declines to leave a load out of a meter that counts it with the rest. A list of meters can just drop one. */
export function declinedException(finding: Finding, isOfHouse: boolean): Finding | undefined {
  const { clause, form, excepted = [] } = finding;
  const isOfList = form === 'which' || form === 'count' || clause.aggregate === 'max' || clause.aggregate === 'min';
  const isDropped = !isOfHouse && (excepted.length > 0 || isOfList || clause.quantifier !== 'unsaid');
  if (clause.except.length === 0 || isDropped) return undefined;
  // An energy meter's reading is its lifetime total, which would pass for the answer.
  const items = clause.measure === 'energy' ? [] : finding.items;
  return {
    ...finding,
    items,
    excepted: undefined,
    type: 'unsupported',
    verdict: undefined,
    why: `${CANNOT_TELL} ${cannotLeaveOut(clause)}`,
  };
}
