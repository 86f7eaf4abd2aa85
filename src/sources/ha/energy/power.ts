import { amount, converted, isWithin } from '../../../language/units.ts';
import { listOf } from '../../../platform/text/phrasing.ts';
import type { Finding } from '../../../things/finding.ts';
import { not, verdictOf } from '../../../things/verdicts.ts';
import { figureInWords } from '../../../things/wording/phrases.ts';
import type { HomeAssistant } from '../connection/client.ts';
import type { Home } from '../entities/home.ts';
import { isCalledMains } from '../entities/roles.ts';
import { type HomeEntity, stateInWords } from '../model.ts';
import { nameOf } from '../things/house-index.ts';
import { declinedException } from './exceptions.ts';
import { type EnergySource, mainsOf, metersOf, ofType } from './meters.ts';

const HOUSE = /\b(?:house|home|household|load|consumption|usage)\b/i;
const GRID = /\b(?:grid|net|import)\b/i;
const SOLAR = /\b(?:solar|pv|inverter)\b/i;

/** How each source's power is said, when it flows towards the house and when it flows away. */
const FLOWS = {
  solar: ['solar makes %', 'solar draws %'],
  battery: ['the battery gives %', 'the battery takes %'],
  grid: ['% comes from the grid', '% goes back to the grid'],
} as const;

const wattsOf = (sensor: HomeEntity | undefined) =>
  sensor?.value == null ? undefined : converted({ value: sensor.value, unit: sensor.unit }, 'W');

const isOfPower = ({ clause: { measure, tests } }: Finding) =>
  measure === 'power' || tests.some((test) => 'range' in test && test.measure === 'power');

function isOfHouse({ clause, form }: Finding): boolean {
  const { subjects, quantifier, aggregate } = clause;
  const isOfAll = subjects.length === 0 && quantifier === 'unsaid' && (!aggregate || aggregate === 'total');
  return isOfAll && form !== 'which' && form !== 'count';
}

/** The house's present power draw, when no single sensor gives it. With solar or a battery, the grid meter does not. */
export function powerReport(
  client: HomeAssistant,
  home: Home,
  finding: Finding,
  sources: EnergySource[],
): Finding | undefined {
  if (!isOfPower(finding) || finding.type === 'unsupported') return undefined;
  const declined = declinedException(finding, isOfHouse(finding));
  if (declined || !isOfHouse(finding)) return declined;
  const { clause, items } = finding;
  const cannot = (why: string): Finding => ({ ...finding, type: 'unsupported', verdict: undefined, why });
  const mains = mainsOf(sources);
  const supplies = ofType(sources, 'grid', 'solar', 'battery');
  const hasOwnMeter = metersOf(ofType(sources, 'home')).some((id) => mains.includes(id));
  const isRated = ofType(sources, 'grid').length > 0 && supplies.every(({ rates }) => rates.length > 0);

  if (hasOwnMeter || supplies.length < 2 || !isRated) {
    // Plugs are never added up, since one may measure another's load too.
    if (!items.every(({ thing }) => mains.includes(thing.id) || isCalledMains(thing.name)))
      return cannot('No meter is known to measure the whole house.');
    const hasSupply =
      ofType(sources, 'solar', 'battery').length > 0 ||
      [...home.entities.values()].some(({ deviceClass, name }) => deviceClass === 'power' && SOLAR.test(name));
    const isAtGrid = items.some(
      ({ thing: { id, name } }) => mains.includes(id) || GRID.test(name) || !HOUSE.test(name),
    );
    return !hasOwnMeter && hasSupply && isAtGrid
      ? cannot("I can't tell what the house uses, since the grid's meter leaves out solar and battery power.")
      : undefined;
  }

  const rates = supplies.flatMap((source) => source.rates);
  const silent = rates.filter((id) => wattsOf(home.entities.get(id)) === undefined);
  if (silent.length > 0) {
    const names = silent.map((id) => home.entities.get(id)?.name ?? id);
    return cannot(`I can't tell what the house uses without a reading from ${listOf(names)}.`);
  }
  const total = (some: EnergySource[]) =>
    Math.round(
      home.all(some.flatMap((source) => source.rates)).reduce((sum, sensor) => sum + (wattsOf(sensor) ?? 0), 0),
    );
  const used = { value: total(supplies), unit: 'W' };
  if (used.value < 0) return cannot("I can't tell what the house uses, since its meters add up to less than nothing.");
  const parts = (['solar', 'battery', 'grid'] as const).flatMap((type) => {
    const watts = total(ofType(sources, type));
    return watts === 0 ? [] : FLOWS[type][watts > 0 ? 0 : 1].replace('%', amount(Math.abs(watts), 'W'));
  });
  const sentences = [
    `The house is using ${figureInWords(used, clause.unit)}${parts.length > 0 ? `: ${listOf(parts)}` : ''}.`,
  ];
  const hits = home.all(rates).map((sensor) => ({
    title: nameOf(home, sensor),
    snippet: stateInWords(sensor),
    url: client.linkTo(sensor.id),
    subject: { type: 'HomeEntity', id: sensor.id },
  }));
  const report = {
    ...finding,
    type: 'report' as const,
    sentences,
    hits,
    verdict: undefined,
    understood: "the house's use of power",
  };
  const [test, ...more] = clause.tests;
  if (!test || !('range' in test) || more.length > 0 || clause.than) return report;
  const verdict = verdictOf(isWithin(used, test.range));
  const understood = `${report.understood} is ${test.negated ? 'not ' : ''}${test.range.label}`;
  return { ...report, understood, verdict: test.negated ? not(verdict) : verdict };
}
