import type { Comparison } from '../../language/reading.ts';
import type { Item } from '../thing.ts';
import { verdictOf } from '../verdicts.ts';
import type { ClauseContext, Result } from './case.ts';

/** Compares things that have no figure. Only two hosts get a Yes or No: other details can differ in wording alone. */
export function likeness({ clause, form, items }: ClauseContext, others: Item[], than: Comparison): Result {
  const both = [...items, ...others];
  const [one, other] = both.map(({ status }) => status.details?.host);
  const isClaim = form === 'whether' && clause.detail === 'host' && both.length === 2 && one && other;
  const wantsSame = (than.direction === 'same') !== than.negated;
  return { type: 'facts', items: both, verdict: isClaim ? verdictOf((one === other) === wantsSame) : undefined };
}
