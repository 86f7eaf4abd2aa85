import { joined, without } from '../../../history/periods.ts';
import type { Bucket, HistoryRequest, Period, Series } from '../../../history/series.ts';
import type { Clause } from '../../../language/reading.ts';
import { HOUR } from '../../../platform/clock.ts';
import type { Inventory } from '../../../things/inventory.ts';
import type { Item } from '../../../things/thing.ts';
import type { Home } from '../entities/home.ts';
import { isCalledMains } from '../entities/roles.ts';
import { countsOf, type StatisticsContext } from '../history/statistics.ts';
import { type EnergySource, ofType, sourcesOf } from './meters.ts';

/** Many inverters are silent all night, and have made nothing meanwhile. */
const LONGEST_NIGHT_MS = 20 * HOUR;

/** Sums over the energy dashboard's meters, with their wording for energy and for cost. */
const TOTALS = {
  'energy:used': { words: /^$/, said: ['The house: used', 'Electricity: cost'] },
  'energy:imported': { words: /^grid$/, said: ['Energy from the grid: came to', 'Energy from the grid: cost'] },
  'energy:exported': {
    words: /^export(?: grid)?(?: panel)?(?: solar)?$/,
    said: ['Energy sent to the grid: came to', 'Energy sent to the grid: earned'],
  },
  'energy:solar': { words: /^(?:solar|panel|panel solar|pv)$/, said: ['Solar: made', 'Solar: cost'] },
};

export const isTotal = (id: string) => Object.hasOwn(TOTALS, id);

export interface Balance {
  plus: string[];
  minus: string[];
}

/** The meters to add and to subtract to get the house's use. A whole-house meter needs no others. */
export function balanceOf(sources: EnergySource[]): Balance {
  const own = ofType(sources, 'home').flatMap(({ taken }) => taken);
  if (own.length > 0 || !ofType(sources, 'grid').some(({ given }) => given.length > 0)) return { plus: own, minus: [] };
  return { plus: sources.flatMap(({ given }) => given), minus: sources.flatMap(({ taken }) => taken) };
}

/** With no dashboard, a meter that is named for the house or for solar stands in, if there is just one. */
function metersFor(id: string, home: Home, sources: EnergySource[]): Balance {
  const side = (type: EnergySource['type'], which: 'given' | 'taken') => ({
    plus: ofType(sources, type).flatMap((each) => each[which]),
    minus: [],
  });
  const balance =
    id === 'energy:used'
      ? balanceOf(sources)
      : id === 'energy:solar'
        ? side('solar', 'given')
        : side('grid', id === 'energy:imported' ? 'given' : 'taken');
  if (balance.plus.length > 0) return balance;
  const isCalled = (name: string) =>
    id === 'energy:used'
      ? isCalledMains(name)
      : { 'energy:solar': /\b(?:solar|pv)\b/i, 'energy:imported': /\bimport/i, 'energy:exported': /\bexport/i }[
          id
        ]?.test(name);
  const named = [...home.entities.values()].filter(
    ({ deviceClass, name }) => deviceClass === 'energy' && isCalled(name) && !/forecast|estimat/i.test(name),
  );
  return { plus: named.length === 1 ? named.map((each) => each.id) : [], minus: [] };
}

/** Combines several meters into one. A time is known only if it is known for all of them. */
export function balanced(
  counts: Map<string, Bucket[]>,
  { plus, minus }: Balance,
  period: Period,
  nightly: string[] = [],
) {
  const present = [...plus, ...minus].filter((id) => counts.has(id));
  if (!plus.some((id) => counts.has(id))) return undefined;
  const [only] = present;
  const gaps = joined(
    [...plus, ...minus].flatMap((id) =>
      without(period, counts.get(id) ?? []).filter(
        ({ from, to }) => !nightly.includes(id) || to - from > LONGEST_NIGHT_MS,
      ),
    ),
  );
  const sums = new Map<number, Bucket & { sum: number }>();
  // Meters with different bucket lengths are combined by the hour.
  const step = present.every((id) => counts.get(id)?.length === counts.get(only ?? '')?.length) ? 0 : HOUR;
  for (const id of present)
    for (const { from, to, sum = 0 } of counts.get(id) ?? []) {
      const start = step ? Math.floor(from / step) * step : from;
      const bucket = sums.get(start) ?? { from: start, to, sum: 0 };
      sums.set(start, { from: start, to: Math.max(to, bucket.to), sum: bucket.sum + (plus.includes(id) ? sum : -sum) });
    }
  const buckets = [...sums.values()].sort((one, other) => one.from - other.from);
  const nights = without(period, joined([...buckets, ...gaps])).map((night) => ({ ...night, sum: 0 }));
  return { buckets: [...buckets, ...nights].sort((one, other) => one.from - other.from), gaps };
}

export async function totalsOf(
  context: StatisticsContext,
  home: Home,
  { ids, from, to, measure }: HistoryRequest,
): Promise<Series[]> {
  if (ids.length === 0) return [];
  const sources = await sourcesOf(context.client, home, context.signal);
  const balances = ids.map((id) => ({ id, ...metersFor(id, home, sources) }));
  const counts = await countsOf(context, [...new Set(balances.flatMap(({ plus, minus }) => [...plus, ...minus]))], {
    from,
    to,
  });
  const { plus: solar } = metersFor('energy:solar', home, sources);
  return balances.flatMap((balance) => {
    const sums = balanced(counts, balance, { from, to }, solar);
    return sums ? { id: balance.id, from, to, measure, unit: 'kWh', points: [], ...sums } : [];
  });
}

/** The totals that "we", "solar" and "the water" mean in a question about how much was used or made. */
export function totalsIn(
  home: Home,
  { index, statusOf }: Inventory,
  { subjects, measure, aggregate, quantifier, tests }: Clause,
  isCost: boolean,
): Item[] | undefined {
  const words = subjects
    .flatMap((subject) => subject.words)
    .filter((word) => word !== 'meter')
    .sort()
    .join(' ');
  if (
    subjects.length > 1 ||
    tests.some((test) => !('range' in test)) ||
    (measure && !/^(?:energy|level|power)$/.test(measure))
  )
    return undefined;
  if (words === 'water' || words === 'gas') {
    const meters = [...home.entities.values()].filter(
      ({ deviceClass, domain }) => deviceClass === words && domain === 'sensor',
    );
    const things = meters.flatMap(({ id }) => index.get(id) ?? []);
    return things.length > 0 ? things.map((thing) => ({ thing, status: statusOf(thing) })) : undefined;
  }
  const [id, total] = Object.entries(TOTALS).find(([, each]) => each.words.test(words)) ?? [];
  const isOfLoads = aggregate === 'max' || aggregate === 'min' || quantifier !== 'unsaid';
  if (!id || !total || measure === 'power' || (words === '' && (measure !== 'energy' || isOfLoads))) return undefined;
  const [name = '', brief = ''] = total.said[Number(isCost)]?.split(': ') ?? [];
  const thing = { id, type: '', name, names: [name], kinds: [], labels: [], places: [] };
  const status = {
    words: () => '',
    brief,
    known: true,
    facts: {},
    measures: { energy: null },
    main: 'energy' as const,
    isFigure: true,
    url: null,
  };
  return [{ thing, status }];
}
