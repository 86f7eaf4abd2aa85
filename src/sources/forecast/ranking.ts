import type { Clause } from '../../language/reading.ts';
import { gaugeOf } from './gauges.ts';
import type { Part } from './part.ts';
import type { Period } from './periods.ts';

/** The periods that share the extreme which a clause asks for, with its figure. */
export function leadersOf({ clause, periods }: Part): { leaders: Period[]; best: number } | undefined {
  const figures = periods.map((period) => rankedFigure(period, clause));
  if (figures.includes(null)) return undefined;
  const best = Math[clause.aggregate === 'max' ? 'max' : 'min'](...(figures as number[]));
  return { leaders: periods.filter((_, at) => figures[at] === best), best };
}

export function rankedFigure(period: Period, clause: Clause): number | null {
  const isByLows = clause.aggregate !== 'max' || clause.among?.words[0] === 'night';
  return gaugeOf(clause)?.ends(period)[isByLows ? 0 : 1] ?? null;
}

/** Whether the named day alone has the extreme. Undefined for a tie, or if it is not one of those that were ranked. */
export function isLeader(part: Part): boolean | undefined {
  const { periods, against: [named, another] = [], gap } = part;
  const own = periods.find(({ label }) => label === named?.label);
  const leaders = leadersOf(part)?.leaders;
  if (!own || another || !leaders) return undefined;
  if (!leaders.includes(own)) return false;
  return leaders.length === 1 && !gap ? true : undefined;
}
