import * as z from 'zod';
import type { HistoryRequest, Series } from '../../../history/series.ts';
import { converted } from '../../../language/units.ts';
import { lenientList } from '../../../platform/network/schemas.ts';
import type { Home } from '../entities/home.ts';
import { countsOf, type StatisticsContext } from '../history/statistics.ts';
import { type Balance, balanced } from './balance.ts';

const id = z.string().nullish();
const flow = z.object({
  stat_energy_from: id,
  stat_energy_to: id,
  stat_cost: id,
  stat_compensation: id,
  number_energy_price: z.number().nullish(),
});
const flows = z.array(flow).catch([]);
const preferencesSchema = z.object({
  energy_sources: lenientList(flow.extend({ type: z.string(), flow_from: flows, flow_to: flows })),
});
/** Where the owner gave a price, Home Assistant keeps a sensor of the cost, by the meter's id. */
const infoSchema = z.object({ cost_sensors: z.record(z.string(), z.string()).catch({}) });

/** What energy cost, as the energy dashboard has it. A device's is worked out only where the grid has one fixed price. */
export async function costsOf(
  context: StatisticsContext,
  home: Home,
  { ids, from, to }: HistoryRequest,
): Promise<Series[]> {
  const { client, signal } = context;
  const [preferences, info] = await Promise.all([
    client.read({ type: 'energy/get_prefs' }, preferencesSchema, signal),
    client.read({ type: 'energy/info' }, infoSchema, signal),
  ]);
  const all = (preferences?.energy_sources ?? []).flatMap((source) =>
    [source, ...source.flow_from, ...source.flow_to].map((each) => ({ ...each, type: source.type })),
  );
  const grid = all.filter(({ type }) => type === 'grid');
  const bought = grid.filter(({ stat_energy_from }) => stat_energy_from);
  const costOf = (each: (typeof all)[number]) => each.stat_cost ?? info?.cost_sensors[each.stat_energy_from ?? ''];
  const earned = grid.flatMap((each) => each.stat_compensation ?? info?.cost_sensors[each.stat_energy_to ?? ''] ?? []);
  const [price, another] = new Set(bought.map(({ number_energy_price }) => number_energy_price));

  function reckoningFor(thing: string): (Balance & { price: number }) | undefined {
    if (thing === 'energy:exported') return { plus: earned, minus: [], price: 1 };
    const isOfHouse = thing === 'energy:used' || thing === 'energy:imported';
    const meters = isOfHouse ? bought : all.filter(({ stat_energy_from }) => stat_energy_from === thing);
    const costs = meters.flatMap((each) => costOf(each) ?? []);
    if (costs.length > 0 && costs.length === meters.length)
      return { plus: costs, minus: thing === 'energy:used' ? earned : [], price: 1 };
    const entity = home.entities.get(thing);
    const isElectric =
      isOfHouse ||
      (entity?.deviceClass === 'energy' &&
        converted({ value: 1, unit: entity.unit }, 'kWh') &&
        meters.every(({ type }) => type === 'grid'));
    const plus = isOfHouse ? bought.flatMap(({ stat_energy_from }) => stat_energy_from ?? []) : [thing];
    return isElectric && price && another === undefined ? { plus, minus: [], price } : undefined;
  }

  const reckonings = ids.flatMap((thing) => {
    const reckoning = reckoningFor(thing);
    return reckoning ? { thing, ...reckoning } : [];
  });
  const counts = await countsOf(context, [...new Set(reckonings.flatMap(({ plus, minus }) => [...plus, ...minus]))], {
    from,
    to,
  });
  return reckonings.flatMap(({ thing, price, ...balance }) => {
    const sums = balanced(counts, balance, { from, to });
    const buckets = sums?.buckets.map((bucket) => ({ ...bucket, sum: bucket.sum * price }));
    return sums
      ? { id: thing, from, to, measure: 'cost' as const, unit: home.currency, points: [], buckets, gaps: sums.gaps }
      : [];
  });
}
