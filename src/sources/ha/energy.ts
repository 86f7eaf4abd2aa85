import { z } from 'zod';
import { DAY } from '../../platform/clock.ts';
import { lenientList } from '../../platform/schemas.ts';
import { listOf, localTime } from '../../platform/text/phrasing.ts';
import { findSpan } from '../../platform/time/spans.ts';
import type { Question } from '../contract.ts';
import { comparisonInWords } from '../shared/clauses.ts';
import { compare, not } from '../shared/conditions.ts';
import type { HomeAssistant } from './client.ts';
import { deviceKey } from './devices.ts';
import type { Finding } from './finding.ts';
import type { Home } from './home.ts';
import { itemOf } from './items.ts';
import { amount, type HomeEntity } from './model.ts';
import type { HouseClause } from './question.ts';

const id = z.string().nullish();
const flow = z.object({ stat_energy_from: id, stat_energy_to: id, stat_rate: id });
const flows = z.array(flow).catch([]);

/** Older releases keep a grid's meters in lists, and newer ones on the source itself. */
const preferencesSchema = z.object({
  energy_sources: lenientList(flow.extend({ type: z.string(), flow_from: flows, flow_to: flows, power: flows })),
});

const statisticsSchema = z.record(z.string(), z.array(z.object({ change: z.number().nullish() })));

/** The meters that the owner named in the energy dashboard. */
async function metersOf(client: HomeAssistant, signal: AbortSignal) {
  const sources = (await client.read({ type: 'energy/get_prefs' }, preferencesSchema, signal))?.energy_sources ?? [];
  return (type: string, field: keyof z.infer<typeof flow>) => [
    ...new Set(
      sources
        .filter((source) => source.type === type)
        .flatMap((source) => [source, ...source.flow_from, ...source.flow_to, ...source.power])
        .flatMap((each) => each[field] ?? []),
    ),
  ];
}

const WHOLE_HOUSE =
  /\b(?:mains?|grid|house|home|household|whole|smart meter|electricity meter)\b|^(?:total |current )?(?:power|energy)(?: consumption| usage)?$/i;
const calledMains = (entities: HomeEntity[]) => entities.filter(({ name }) => WHOLE_HOUSE.test(name));

/** The sensors that measure the whole house. Adding up the others would count a load twice. */
export async function mainsPower(client: HomeAssistant, home: Home, sensors: HomeEntity[], signal: AbortSignal) {
  const meters = await metersOf(client, signal);
  const devices = home.all(meters('grid', 'stat_energy_from')).map(deviceKey);
  const candidates = [
    home.all(meters('grid', 'stat_rate')),
    sensors.filter((sensor) => devices.includes(deviceKey(sensor))),
    calledMains(sensors),
  ];
  return candidates.find((some) => some.length > 0) ?? [];
}

const kWh = (value: number) => amount(value, 'kWh');

/** Energy over today, or the time that the question names. A meter's state is a running total, so it comes from statistics. */
export async function energyUsed(
  client: HomeAssistant,
  home: Home,
  clause: HouseClause,
  sensors: HomeEntity[],
  { text, now, signal }: Question,
  zone: string,
): Promise<Finding | undefined> {
  const span = findSpan(text, { now, zone, lean: 'past' }) ?? {
    from: localTime(now, zone).startOf('day').toMillis(),
    to: now,
    label: 'today',
  };
  const isWholeHouse = clause.subject.qualifiers.length === 0 && !clause.subject.place && !clause.extreme;
  const meters = isWholeHouse ? await metersOf(client, signal) : () => [];
  const grid = meters('grid', 'stat_energy_from');
  const own = grid.length > 0 ? [] : isWholeHouse && calledMains(sensors).length > 0 ? calledMains(sensors) : sensors;
  const [solar, exported] = [meters('solar', 'stat_energy_from'), meters('grid', 'stat_energy_to')];
  const [discharged, charged] = [meters('battery', 'stat_energy_from'), meters('battery', 'stat_energy_to')];
  const ids = [...grid, ...solar, ...exported, ...discharged, ...charged, ...own.map((sensor) => sensor.id)];
  if (ids.length === 0) return undefined;
  const command = {
    type: 'recorder/statistics_during_period',
    start_time: new Date(span.from).toISOString(),
    end_time: new Date(span.to).toISOString(),
    statistic_ids: ids,
    // The finer statistics are the more recent, but are kept for only a few days.
    period: now - span.from < 3 * DAY ? '5minute' : 'hour',
    types: ['change'],
    units: { energy: 'kWh' },
  };
  const statistics = (await client.read(command, statisticsSchema, signal)) ?? {};
  const isRecorded = (meter: string) => (statistics[meter]?.length ?? 0) > 0;
  const sum = (some: string[]) =>
    some.flatMap((meter) => statistics[meter] ?? []).reduce((total, { change }) => total + (change ?? 0), 0);
  const items = home.all(ids.filter(isRecorded)).map((entity) => {
    const state = `${kWh(sum([entity.id]))} ${span.label}`;
    return { ...itemOf(home, entity, {}, now), state, sentence: `${entity.name} measured ${state}` };
  });
  if (grid.length > 0 ? !grid.some(isRecorded) : items.length === 0) return undefined;
  items.sort((one, other) => (sum([other.id]) - sum([one.id])) * (clause.extreme === 'lowest' ? -1 : 1));
  const used =
    sum(grid) + sum(solar) + sum(discharged) - sum(exported) - sum(charged) + sum(own.map((sensor) => sensor.id));
  const unrecorded = ids.filter((meter) => !isRecorded(meter)).map((meter) => home.entities.get(meter)?.name ?? meter);
  const split =
    solar.length > 0
      ? `: ${kWh(sum(grid))} came from the grid, solar made ${kWh(sum(solar))} and ${kWh(sum(exported))} went back`
      : '';
  const gist = [
    grid.length > 0
      ? `The house used ${kWh(used)} ${span.label}${split}.`
      : `${listOf(items.slice(0, 3).map(({ sentence }) => sentence))}.`,
    ...(unrecorded.length > 0 ? [`Nothing is recorded for ${listOf(unrecorded, 3)}.`] : []),
  ];
  const { comparison, negated } = clause;
  if (!comparison) return { gist, items };
  const isCertain = unrecorded.length === 0 && own.length <= 1 && items.every(({ known }) => known);
  const verdict = isCertain ? compare(used, 'kWh', comparison) : 'UNKNOWN';
  const understood = `The energy used ${span.label} is ${negated ? 'not ' : ''}${comparisonInWords(comparison)}`;
  return { gist, items, understood, verdict: negated ? not(verdict) : verdict };
}
