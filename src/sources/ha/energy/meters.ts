import * as z from 'zod';
import { converted } from '../../../language/units.ts';
import { lenientList } from '../../../platform/network/schemas.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { deviceKey, partsOf } from '../entities/devices.ts';
import type { Home } from '../entities/home.ts';

const id = z.string().nullish();
const flow = z.object({
  ...{ stat_energy_from: id, stat_energy_to: id, stat_rate: id },
  // A battery may be metered by where its charge comes from and goes to.
  ...{ stat_energy_from_grid: id, stat_energy_from_solar: id, stat_energy_to_home: id, stat_energy_to_grid: id },
  power_config: z.record(z.string(), z.string()).catch({}),
});
const flows = z.array(flow).catch([]);

/** Older releases keep a grid's meters in lists, and newer ones on the source itself. */
const preferencesSchema = z.object({
  energy_sources: lenientList(flow.extend({ type: z.string(), flow_from: flows, flow_to: flows, power: flows })),
});

type Field = Exclude<keyof z.infer<typeof flow>, 'power_config'>;

const TYPES = ['home', 'grid', 'solar', 'battery'] as const;
type SourceType = (typeof TYPES)[number];

export interface EnergySource {
  type: SourceType;
  /** The statistics of what it gives the house, and of what it takes. The house's own meter has its use as `taken`. */
  given: string[];
  taken: string[];
  /** The sensors that add up to its present power, which is positive when flowing to the house. */
  rates: string[];
  /** The sensors that those are derived from, or that accompany its meters. */
  others: string[];
}

/** The sources of electricity that the owner named in the energy dashboard. */
export async function sourcesOf(client: HomeAssistant, home: Home, signal: AbortSignal): Promise<EnergySource[]> {
  const preferences = await client.read({ type: 'energy/get_prefs' }, preferencesSchema, signal);
  return (preferences?.energy_sources ?? []).flatMap((source) => {
    const type = TYPES.find((each) => each === source.type);
    if (!type) return [];
    const parts = [source, ...source.flow_from, ...source.flow_to, ...source.power];
    const ids = (...fields: Field[]) => [
      ...new Set(parts.flatMap((part) => fields.flatMap((field) => part[field] ?? []))),
    ];
    const either = (total: Field, ...directions: Field[]) => (ids(total).length > 0 ? ids(total) : ids(...directions));
    const given = either('stat_energy_from', 'stat_energy_to_home', 'stat_energy_to_grid');
    const taken = either('stat_energy_to', 'stat_energy_from_grid', 'stat_energy_from_solar');
    const rates = ids('stat_rate');
    const beside = home
      .all(rates.length > 0 ? [] : type === 'home' ? taken : given)
      .flatMap((meter) => partsOf(home, deviceKey(meter)))
      .filter(({ unit }) => converted({ value: 1, unit }, 'W'));
    const others = [...beside.map((part) => part.id), ...parts.flatMap((part) => Object.values(part.power_config))];
    return { type, given, taken, rates, others };
  });
}

export const ofType = (sources: EnergySource[], ...types: SourceType[]) =>
  sources.filter(({ type }) => types.includes(type));

/** Every entity that measures these sources. None of them is a load. */
export const metersOf = (sources: EnergySource[]) =>
  sources.flatMap(({ given, taken, rates, others }) => [...given, ...taken, ...rates, ...others]);

/** The power sensors of the house's own meter, else of the grid. */
export function mainsOf(sources: EnergySource[]): string[] {
  const sensors = (type: SourceType) =>
    ofType(sources, type).flatMap(({ rates, others }) => (rates.length > 0 ? rates : others));
  return sensors('home').length > 0 ? sensors('home') : sensors('grid');
}
