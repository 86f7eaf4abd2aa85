import { z } from 'zod';
import { amount, converted, isWithin } from '../../language/units.ts';
import { DAY } from '../../platform/clock.ts';
import { lenientList } from '../../platform/schemas.ts';
import { listOf, localTime } from '../../platform/text/phrasing.ts';
import { findSpan } from '../../platform/time/spans.ts';
import type { Finding } from '../../things/finding.ts';
import { not, verdictOf } from '../../things/verdicts.ts';
import type { Question } from '../contract.ts';
import type { HomeAssistant } from './client.ts';
import { deviceKey, partsOf } from './devices.ts';
import type { Home } from './home.ts';
import { hasReading } from './model.ts';
import { isCalledMains } from './roles.ts';
import { nameOf } from './things.ts';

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

/** The power sensors that the energy dashboard has for the grid. */
export async function mainsOf(client: HomeAssistant, home: Home, signal: AbortSignal): Promise<string[]> {
  const meters = await metersOf(client, signal);
  const parts = home.all(meters('grid', 'stat_energy_from')).flatMap((meter) => partsOf(home, deviceKey(meter)));
  const rates = meters('grid', 'stat_rate');
  return rates.length > 0
    ? rates
    : parts.filter(({ unit }) => converted({ value: 1, unit }, 'W')).map((part) => part.id);
}

/** Plugs are never added up, since one may measure another's load too. */
export function withoutMeter(finding: Finding, mains: string[]): Finding | undefined {
  const { clause, items, form } = finding;
  const isOfHouse =
    clause.measure === 'power' &&
    clause.subjects.length === 0 &&
    clause.quantifier === 'unsaid' &&
    form !== 'which' &&
    form !== 'count' &&
    (!clause.aggregate || clause.aggregate === 'total');
  const hasMeter = items.every(({ thing }) => mains.includes(thing.id) || isCalledMains(thing.name));
  return isOfHouse && !hasMeter
    ? { ...finding, type: 'unsupported', verdict: undefined, why: 'No meter is known to measure the whole house.' }
    : undefined;
}

const kWh = (value: number) => amount(value, 'kWh');

/** Energy over today, or the time that the question names. A meter's state is a running total, so it comes from statistics. */
export async function energyReport(
  client: HomeAssistant,
  home: Home,
  finding: Finding,
  { now, signal }: Question,
  zone: string,
): Promise<Finding | undefined> {
  const { clause, form } = finding;
  const { time, subjects, aggregate, tests, than } = clause;
  const [test] = tests;
  const isWholeHouse = subjects.length === 0 && (!aggregate || aggregate === 'total') && clause.quantifier === 'unsaid';
  const isPlain =
    !than &&
    tests.length < 2 &&
    (!test || 'range' in test) &&
    aggregate !== 'mean' &&
    clause.tense !== 'future' &&
    form !== 'command';
  if (
    clause.measure !== 'energy' ||
    !isPlain ||
    (finding.items.length === 0 && !isWholeHouse) ||
    finding.type === 'unreported'
  )
    return undefined;
  const today = { from: localTime(now, zone).startOf('day').toMillis(), to: now, label: 'today', rest: '' };
  const span = time ? findSpan(time, { now, zone, lean: 'past' }) : today;
  if (span?.rest !== '') return undefined;
  const meters = isWholeHouse ? await metersOf(client, signal) : () => [];
  const grid = meters('grid', 'stat_energy_from');
  const own = grid.length > 0 ? [] : finding.items.map(({ thing }) => thing.id);
  const [solar, exported] = [meters('solar', 'stat_energy_from'), meters('grid', 'stat_energy_to')];
  const [discharged, charged] = [meters('battery', 'stat_energy_from'), meters('battery', 'stat_energy_to')];
  const ids = [...grid, ...solar, ...exported, ...discharged, ...charged, ...own];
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
  const recorded = home
    .all(ids.filter(isRecorded))
    .sort((one, other) => (sum([other.id]) - sum([one.id])) * (aggregate === 'min' ? -1 : 1));
  if (grid.length > 0 ? !grid.some(isRecorded) : recorded.length === 0) {
    // A meter that is named for today starts from nothing each day.
    const isOwnTotal =
      span.label === 'today' && finding.items.every(({ thing }) => /\b(?:today|daily)\b/i.test(thing.name));
    return isOwnTotal || (!time && aggregate)
      ? undefined
      : {
          ...finding,
          type: 'unsupported',
          verdict: undefined,
          why: 'Home Assistant has no energy statistics for that time, only what the meters read now.',
        };
  }
  const hits = recorded.map((meter) => ({
    title: nameOf(home, meter),
    snippet: `${kWh(sum([meter.id]))} ${span.label}`,
    url: client.linkTo(meter.id),
    subject: { type: 'HomeEntity', id: meter.id },
  }));
  const used = sum(grid) + sum(solar) + sum(discharged) - sum(exported) - sum(charged) + sum(own);
  const unrecorded = ids.filter((meter) => !isRecorded(meter)).map((meter) => home.entities.get(meter)?.name ?? meter);
  const split =
    solar.length > 0
      ? `: ${kWh(sum(grid))} came from the grid, solar made ${kWh(sum(solar))} and ${kWh(sum(exported))} went back`
      : '';
  const sentences = [
    grid.length > 0
      ? `The house used ${kWh(used)} ${span.label}${split}.`
      : `${listOf(hits.slice(0, 3).map(({ title, snippet }) => `${title} measured ${snippet}`))}.`,
    ...(unrecorded.length > 0 ? [`Nothing is recorded for ${listOf(unrecorded, 3)}.`] : []),
  ];
  const report = {
    ...finding,
    type: 'report' as const,
    sentences,
    hits,
    verdict: undefined,
    understood: `the energy used ${span.label}`,
  };
  if (!test || !('range' in test)) return report;
  const isCertain = unrecorded.length === 0 && own.length <= 1 && recorded.every(hasReading);
  const verdict = isCertain ? verdictOf(isWithin({ value: used, unit: 'kWh' }, test.range)) : 'UNKNOWN';
  return {
    ...report,
    understood: `${report.understood} is ${test.negated ? 'not ' : ''}${test.range.label}`,
    verdict: test.negated ? not(verdict) : verdict,
  };
}
