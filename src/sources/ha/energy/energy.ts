import { totalOf } from '../../../history/aggregates.ts';
import { countsOver } from '../../../history/running-totals.ts';
import type { Bucket, Period } from '../../../history/series.ts';
import { findPeriod } from '../../../language/past/periods.ts';
import { amount, isWithin } from '../../../language/units.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/clock.ts';
import { capitalised, listOf, localTime, moment } from '../../../platform/text/phrasing.ts';
import type { Finding } from '../../../things/finding.ts';
import { not, verdictOf } from '../../../things/verdicts.ts';
import type { Question } from '../../contract.ts';
import type { HomeAssistant } from '../connection/client.ts';
import type { Home } from '../entities/home.ts';
import { countsOf } from '../history/statistics.ts';
import { hasReading } from '../model.ts';
import { nameOf } from '../things/house-index.ts';
import { balanced, balanceOf } from './balance.ts';
import { declinedException } from './exceptions.ts';
import { type EnergySource, ofType } from './meters.ts';

/** Hourly statistics are written some minutes after their hour. */
const USUAL_LAG_MS = HOUR + 15 * MINUTE;

const kWh = (value: number) => amount(value, 'kWh');

/** What a meter counted, and the part of the span that it has statistics for. */
function countedIn(buckets: Bucket[], period: Period) {
  const sum = totalOf({ ...period, id: '', unit: 'kWh', points: [], gaps: [], buckets }, period);
  return sum ? [{ kWh: sum.total, from: buckets[0]?.from ?? period.from, to: buckets.at(-1)?.to ?? period.to }] : [];
}

/** Energy over today, or the time that the question names. A meter's state is a running total, so it comes from statistics. */
export async function energyReport(
  client: HomeAssistant,
  home: Home,
  finding: Finding,
  sources: EnergySource[],
  { now, signal }: Question,
): Promise<Finding | undefined> {
  const { zone } = home.locale;
  const { clause, form, items } = finding;
  const { time, subjects, aggregate, tests, than } = clause;
  const [test] = tests;
  const isWholeHouse = subjects.length === 0 && (!aggregate || aggregate === 'total') && clause.quantifier === 'unsaid';
  const isPlain = !than && tests.length < 2 && (!test || 'range' in test) && aggregate !== 'mean';
  const isAsked = clause.measure === 'energy' && clause.tense !== 'future' && form !== 'command';
  if (!isAsked || !isPlain || (items.length === 0 && !isWholeHouse) || finding.type === 'unreported') return undefined;
  const declined = declinedException(finding, isWholeHouse);
  // With every meter left out, the items are those very meters.
  if (declined || items.some(({ thing }) => finding.excepted?.some((each) => each.thing === thing))) return declined;
  const today = { from: localTime(now, zone).startOf('day').toMillis(), to: now, label: 'today', rest: '' };
  const span = time ? findPeriod(time, { now, zone }) : today;
  if (span?.rest.trim() !== '') return undefined;

  const balance = balanceOf(isWholeHouse ? sources : []);
  const isOfHouse = balance.plus.length > 0;
  const { plus, minus } = isOfHouse ? balance : { plus: items.map(({ thing }) => thing.id), minus: [] };
  const ids = [...plus, ...minus];
  if (ids.length === 0) return undefined;
  const end = Math.min(span.to, now);
  const period = { from: span.from, to: end };
  const counts = await countsOf({ client, now, signal }, ids, period);
  const counted = new Map(
    [...counts].flatMap(([id, buckets]) => countedIn(buckets, period).map((each) => [id, each] as const)),
  );
  const sum = (some: string[]) => some.reduce((total, id) => total + (counted.get(id)?.kWh ?? 0), 0);
  const used = (type: EnergySource['type'], side: 'given' | 'taken') =>
    isOfHouse ? ofType(sources, type).flatMap((source) => source[side].filter((id) => ids.includes(id))) : [];
  const [grid, solar] = [used('grid', 'given'), used('solar', 'given')];
  const titleOf = (id: string) => {
    const entity = home.entities.get(id);
    const source = sources.find(({ given, taken }) => [...given, ...taken].includes(id));
    return entity ? nameOf(home, entity) : `the ${source?.type} meter`;
  };

  if (!(grid.length > 0 ? grid : ids).some((id) => counted.has(id))) {
    const isOwnTotal = items.length > 0 && items.every(({ thing }) => countsOver(thing, span.label));
    if (isOwnTotal || (!time && aggregate && !isOfHouse)) return undefined;
    const why = `Home Assistant has no energy statistics for that time${items.length > 0 ? ', only what the meters read now' : ''}.`;
    return { ...finding, type: 'unsupported', verdict: undefined, why };
  }

  const unrecorded = ids.filter((id) => !counted.has(id));
  // A utility's figures come days late, and a meter may be younger than the span.
  const gaps = [...counted].flatMap(([id, { from, to }]) => {
    // Many inverters are silent all night.
    const allowed = solar.includes(id) ? DAY : USUAL_LAG_MS;
    const limits = [
      ...(from - span.from > allowed ? [`from ${moment(from, now, zone)}`] : []),
      ...(end - to > allowed ? [`up to ${moment(to, now, zone)}`] : []),
    ];
    return limits.length > 0 ? `${capitalised(titleOf(id))} is recorded only ${limits.join(' ')}.` : [];
  });
  const isShort = gaps.length + unrecorded.length > 0;
  const recorded = home
    .all(counted.keys())
    .sort((one, other) => (sum([other.id]) - sum([one.id])) * (aggregate === 'min' ? -1 : 1));
  const hits = recorded.map(({ id }) => ({
    title: titleOf(id),
    snippet: `${kWh(sum([id]))} ${span.label}`,
    url: client.linkTo(id),
    subject: { type: 'HomeEntity', id },
  }));
  const total = sum(plus) - sum(minus);
  const split =
    solar.length > 0
      ? `: ${kWh(sum(grid))} came from the grid, solar made ${kWh(sum(solar))} and ${kWh(sum(used('grid', 'taken')))} went back`
      : '';
  const sentences = [
    isOfHouse
      ? `${isShort ? 'As far as is recorded, the' : 'The'} house used ${kWh(total)} ${span.label}${split}.`
      : `${listOf(hits.slice(0, 3).map(({ title, snippet }) => `${title} measured ${snippet}`))}.`,
    ...gaps.slice(0, 3),
    ...(unrecorded.length > 0 ? [`Nothing is recorded for ${listOf(unrecorded.map(titleOf), 3)}.`] : []),
  ];
  const charted = isOfHouse
    ? [{ name: 'The house', ...balance }]
    : recorded.slice(0, 6).map(({ id }) => ({ name: titleOf(id), plus: [id], minus: [] }));
  const series = charted.flatMap(({ name, ...meters }) => {
    const [id = '', sums] = [meters.plus[0], balanced(counts, meters, period, solar)];
    const subject = isOfHouse ? null : { type: 'HomeEntity', id };
    return sums ? { ...period, ...sums, id, name, subject, measure: 'energy' as const, unit: 'kWh', points: [] } : [];
  });
  const report = {
    ...finding,
    series,
    type: 'report' as const,
    sentences,
    hits,
    verdict: undefined,
    understood: `the energy used ${span.label}`,
  };
  if (!test || !('range' in test)) return report;

  let { range } = test;
  const other = range.totalOf && findPeriod(range.totalOf, { now, zone });
  if (other) {
    const earlier = await countsOf({ client, now, signal }, ids, other);
    const totalIn = (some: string[]) =>
      some.reduce((all, id) => {
        const [own] = countedIn(earlier.get(id) ?? [], other);
        const isCovered = own && (solar.includes(id) || own.to - own.from > other.to - other.from - 2 * USUAL_LAG_MS);
        return all + (isCovered ? own.kWh : Number.NaN);
      }, 0);
    range = { ...range, above: totalIn(plus) - totalIn(minus) };
    sentences.push(
      Number.isNaN(range.above)
        ? `The record of ${other.label} is incomplete.`
        : `It was ${kWh(range.above ?? 0)} ${other.label}.`,
    );
  }
  const holds = (value: number) => isWithin({ value, unit: 'kWh' }, range);
  const isWhole = !isShort && recorded.every((meter) => solar.includes(meter.id) || hasReading(meter));
  // Missing data can only increase the total, unless some meter is subtracted.
  const isOneSided = (range.above ?? range.atLeast) === undefined || (range.below ?? range.atMost) === undefined;
  const isSettled = isWhole || (minus.length === 0 && isOneSided && holds(total) === holds(Number.MAX_SAFE_INTEGER));
  const verdict =
    isSettled && !Number.isNaN(range.above) && (isOfHouse || ids.length === 1) ? verdictOf(holds(total)) : 'UNKNOWN';
  return {
    ...report,
    understood: `${report.understood} is ${test.negated ? 'not ' : ''}${range.label}`,
    verdict: test.negated ? not(verdict) : verdict,
  };
}
