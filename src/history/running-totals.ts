import { nameWords } from '../language/tagging/tokens.ts';
import { COUNTED_OVER, HOUSE_TOTAL } from '../language/words/past.ts';
import { wordSet } from '../language/words/table.ts';
import type { Item, Thing } from '../things/thing.ts';
import { isAmount, totalOf } from './aggregates.ts';
import type { Labelled } from './inquiry.ts';
import type { Series } from './series.ts';

const AMOUNT_UNITS = /^(?:[kM]?Wh|m?L|m³|ft³|CCF|gal|mm|in|km|mi|[kMGT]i?B)$/;
const PERIOD_WORDS = wordSet(Object.values(COUNTED_OVER).flat().join(' '));
/** Statistics trail the sensor by some minutes. */
const MOST_LAG = 0.02;

/** Whether its name says that it counts over this very period, as Water Usage Today does. */
export function countsOver({ names }: Thing, label = ''): boolean {
  const isCalled = (words: string) => names.some((name) => ` ${nameWords(name).join(' ')} `.includes(` ${words} `));
  return COUNTED_OVER[label.replace(/ \(.*/, '')]?.some(isCalled) ?? false;
}

/** The reading of a sensor that counts over the period. */
export function ownTotal({ thing, status }: Item, label?: string) {
  const figure = status.main && status.measures[status.main];
  return figure && AMOUNT_UNITS.test(figure.unit ?? '') && countsOver(thing, label) ? figure : undefined;
}

/**
 * Whether the sensor's name mentions no appliance, as in "Electricity Used Today", so that it covers the whole house.
 */
export const isOfHouse = ({ thing }: Item) =>
  nameWords(thing.name).every((word) => HOUSE_TOTAL.has(word) || PERIOD_WORDS.has(word));

/** Uses a sensor's own total when its history is missing or does not add up to that total. */
export function withOwnTotal(series: Series | undefined, item: Item, period: Labelled): Series | undefined {
  const own = ownTotal(item, period.label);
  if (!own) return series;
  const added = series && isAmount(series) && series.unit === own.unit && totalOf(series, period);
  if (added && added.unknown.length === 0 && Math.abs(added.total - own.value) <= MOST_LAG * own.value) return series;
  const { from, to } = period;
  const buckets = [{ from, to, sum: own.value }];
  return { id: item.thing.id, from, to, measure: item.status.main, unit: own.unit, points: [], buckets, gaps: [] };
}
