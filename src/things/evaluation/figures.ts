import type { Clause, Comparison } from '../../language/reading.ts';
import { converted, dimensionOf, isWithin, type Quantity } from '../../language/units.ts';
import type { Measure } from '../../language/words/measures.ts';
import type { Verdict } from '../../sources/contract.ts';
import type { Measured } from '../finding.ts';
import { figureOf, measureIn } from '../states.ts';
import type { Item } from '../thing.ts';
import { not, verdictOf } from '../verdicts.ts';

/** Separates the things that have the figure from those that should but do not. */
export function measured(
  items: Item[],
  measure: Measure | undefined,
  now: number,
): { known: Measured[]; silent: Item[] } {
  const all = items.map((item) => ({ ...item, figure: figureOf(item.status, measure, now) }));
  return {
    known: all.filter((item): item is Measured => item.figure !== null),
    silent: all.filter(({ figure }) => !figure),
  };
}

/** Watts and kilowatts can be compared, and watts and percent cannot. */
export const areAlike = (items: Measured[]) => new Set(items.map(({ figure }) => dimensionOf(figure.unit))).size <= 1;

const valueIn = (figure: Quantity, unit: string | null) => converted(figure, unit) ?? figure.value;

/** The fastest service is the one with the lowest response time. */
export const signOf = ({ measure }: Clause, item?: Item) =>
  measure === 'speed' && item && measureIn(item.status, measure)?.[0] === 'response' ? -1 : 1;

/** Sorts so that the extreme which the clause asks for comes first. */
export function ranked(items: Measured[], clause: Clause): Measured[] {
  const unit = items[0]?.figure.unit ?? null;
  const sign = (clause.aggregate === 'min' ? 1 : -1) * signOf(clause, items[0]);
  return items.toSorted((one, other) => sign * (valueIn(one.figure, unit) - valueIn(other.figure, unit)));
}

export function summed(items: Measured[], aggregate: 'mean' | 'total'): Quantity {
  const unit = items[0]?.figure.unit ?? null;
  const total = items.reduce((sum, { figure }) => sum + valueIn(figure, unit), 0);
  return { value: aggregate === 'total' ? total : Math.round((10 * total) / items.length) / 10, unit };
}

/** How much the first is above the second, in the first one's unit. */
export const differenceOf = (one: Quantity, other: Quantity) =>
  Math.round(1e6 * (one.value - valueIn(other, one.unit))) / 1e6;

export function compared(difference: number, unit: string | null, { direction, by, negated }: Comparison): Verdict {
  const gap = direction === 'lower' ? -difference : direction === 'higher' ? difference : Math.abs(difference);
  // A temperature difference converts differently from a temperature, so only figures on one scale are compared.
  const isSameScale = !by?.unit || by.unit === unit || by.unit === '°' || dimensionOf(unit) !== 'temperature';
  const byEnough = by && (isSameScale ? isWithin({ value: gap, unit }, by) : undefined);
  const verdict = verdictOf(direction === 'same' ? gap === 0 : by ? gap > 0 && byEnough : gap > 0);
  return negated ? not(verdict) : verdict;
}
