import type { Quantifier } from '../language/reading.ts';
import { isWithin } from '../language/units.ts';
import type { Verdict } from '../sources/contract.ts';

export const verdictOf = (holds: boolean | null | undefined): Verdict =>
  holds ? 'YES' : holds === false ? 'NO' : 'UNKNOWN';
export const not = (verdict: Verdict): Verdict => (verdict === 'UNKNOWN' ? verdict : verdictOf(verdict === 'NO'));

/** An empty list is no evidence, so it gives UNKNOWN, not YES. */
export function allOf(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('NO')) return 'NO';
  return verdicts.length === 0 || verdicts.includes('UNKNOWN') ? 'UNKNOWN' : 'YES';
}

export const anyOf = (verdicts: Verdict[]): Verdict => not(allOf(verdicts.map(not)));

export interface Counts {
  yes: number;
  no: number;
  unknown: number;
}

/** Combines the things' verdicts. While any is unknown, only things that were seen can make it YES. */
export function quantified(quantifier: Exclude<Quantifier, 'only'>, { yes, no, unknown }: Counts): Verdict {
  const all = no > 0 ? 'NO' : unknown > 0 || yes === 0 ? 'UNKNOWN' : 'YES';
  const any = yes > 0 ? 'YES' : unknown > 0 || no === 0 ? 'UNKNOWN' : 'NO';
  if (typeof quantifier === 'string')
    return ({ all, any, none: not(any), 'not all': not(all), unsaid: all === any ? all : 'UNKNOWN' } as const)[
      quantifier
    ];
  const [range, scale] = 'count' in quantifier ? [quantifier.count, 1] : [quantifier.share, 100 / (yes + no + unknown)];
  const outcomes = Array.from({ length: unknown + 1 }, (_, more) =>
    isWithin({ value: (yes + more) * scale, unit: null }, range),
  );
  if (outcomes.some((each) => each !== outcomes[0])) return 'UNKNOWN';
  const hasCeiling = range.below !== undefined || range.atMost !== undefined;
  return outcomes[0] && unknown > 0 && hasCeiling ? 'UNKNOWN' : verdictOf(outcomes[0]);
}
