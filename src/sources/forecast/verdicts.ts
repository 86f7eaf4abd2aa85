import type { Clause, Range } from '../../language/reading.ts';
import { isDenied, topicOf } from '../../language/talk/weather/clauses.ts';
import type { Topic } from '../../language/talk/weather/vocabulary.ts';
import { isWithin } from '../../language/units.ts';
import type { Units } from '../../platform/locale.ts';
import { compared } from '../../things/evaluation/figures.ts';
import { allOf, anyOf, not, verdictOf } from '../../things/verdicts.ts';
import type { Verdict } from '../contract.ts';
import { cloudOf, figureOver, type Gauge, gaugeOf, inUnits } from './gauges.ts';
import { LIKELY, UNLIKELY } from './model.ts';
import type { Part } from './part.ts';
import { type Period, type Precipitation, total } from './periods.ts';
import { isLeader } from './ranking.ts';

export interface Thresholds {
  units: Units;
  /** The speed in km/h above which it is windy. */
  windy: number;
}

/** YES at or beyond `yes`, NO at or beyond `no` in the other direction, and UNKNOWN between them. */
function graded(value: number | null, no: number, yes: number): Verdict {
  if (value === null) return 'UNKNOWN';
  const along = (value - no) / (yes - no);
  return along >= 1 ? 'YES' : along <= 0 ? 'NO' : 'UNKNOWN';
}

/** Some models give no chances, only amounts. */
export const willFall = ({ chance, amount }: Precipitation) =>
  chance === null ? graded(amount, 0, 1) : graded(chance, UNLIKELY, LIKELY);

const someHour = ({ codes }: Period, holds: (code: number) => boolean) =>
  anyOf(codes.map((code) => (code === null ? 'UNKNOWN' : verdictOf(holds(code)))));

/** Only some models tell a thunderstorm with hail (96, 99) from one without, so any other leaves it open. */
const willHail = ({ codes }: Period) =>
  anyOf(codes.map((code) => (code === null || code === 95 ? 'UNKNOWN' : verdictOf(code > 95))));

export const isClear = (period: Period) => graded(cloudOf(period), 1.5, 0.5);

export const isWet = ({ rain, snow }: Period) => anyOf([willFall(rain), willFall(snow)]);

/** The topics that are a claim by themselves. "Cold" and "nice" are matters of taste. */
const CLAIMS: Partial<Record<Topic, [words: string, test: (period: Period, thresholds: Thresholds) => Verdict]>> = {
  rain: ['rain', ({ rain }) => willFall(rain)],
  snow: ['snow', ({ snow }) => willFall(snow)],
  wet: ['rain or snow', isWet],
  dry: ['dry weather', (period) => not(isWet(period))],
  storm: ['thunderstorms', (period) => someHour(period, (code) => code >= 95)],
  hail: ['hail', willHail],
  fog: ['fog', (period) => someHour(period, (code) => code === 45 || code === 48)],
  frost: ['freezing temperatures', ({ low }) => graded(low, 1, 0)],
  wind: ['windy weather', ({ wind }, { windy }) => graded(wind, 0.75 * windy, windy + 0.01)],
  sun: ['clear skies', isClear],
  cloud: ['cloudy skies', (period) => not(isClear(period))],
  coat: ['weather for a coat', ({ feelsLike: [feels], low }) => graded(feels ?? low, 17, 11)],
  uv: ['a UV index that calls for sunscreen', ({ uvIndex }) => graded(uvIndex, 2.4, 2.5)],
};

export const rangeIn = ({ tests: [test] }: Clause) => (test && 'range' in test ? test.range : undefined);

/** Whether the figure is in the range in some hour, or in every one. Undefined if the range measures something else. */
function measureUp(gauge: Gauge, ends: Array<number | null>, range: Range, throughout: boolean, units: Units) {
  const figures = ends.map((end) => (end === null ? null : inUnits(gauge, end, units, range.unit)));
  const within = (part: Range) => figures.map((figure) => (figure ? verdictOf(isWithin(figure, part)) : 'UNKNOWN'));
  if (isWithin(inUnits(gauge, 0, units), range) === undefined) return undefined;
  const { above, atLeast, below, atMost, ...plain } = range;
  if (throughout) return allOf(within(range));
  if ((above ?? atLeast) === undefined || (below ?? atMost) === undefined) return anyOf(within(range));
  // "Between 5 and 10" may be meant of some hour or of all, so only what is true of both is said.
  const overlaps = allOf([anyOf(within({ ...plain, above, atLeast })), anyOf(within({ ...plain, below, atMost }))]);
  return overlaps === allOf(within(range)) ? overlaps : 'UNKNOWN';
}

/** Whether the clause holds in one period, ignoring its negation. Undefined if it claims nothing. */
export function holdsIn(period: Period, clause: Clause, thresholds: Thresholds): Verdict | undefined {
  const [range, gauge] = [rangeIn(clause), gaugeOf(clause)];
  if (!range) return isClaim(clause) ? CLAIMS[topicOf(clause)]?.[1](period, thresholds) : undefined;
  return gauge && measureUp(gauge, gauge.ends(period), range, clause.quantifier !== 'unsaid', thresholds.units);
}

function isClaim(clause: Clause): boolean {
  const [test] = clause.tests;
  if (!test || 'opinion' in test || clause.aggregate) return false;
  return 'range' in test || clause.than ? gaugeOf(clause) !== undefined : topicOf(clause) in CLAIMS;
}

function comparison({ clause, periods, against = [] }: Part, { units }: Thresholds): Verdict | undefined {
  const gauge = gaugeOf(clause);
  if (!gauge || !clause.than) return undefined;
  const [own, other] = [periods, against].map((some) => figureOver(gauge, some, clause));
  if (own == null || other == null) return 'UNKNOWN';
  // Compared as displayed, so that 11°C is never called warmer than 11°C.
  const [one, another] = [own, other].map((each) => inUnits(gauge, each, units, clause.than?.by?.unit));
  const step = gauge.measure === 'temperature' || gauge.measure === 'speed' ? Math.round : (value: number) => value;
  return compared(step(one?.value ?? 0) - step(another?.value ?? 0), one?.unit ?? null, clause.than);
}

function overTime({ clause, periods, gap, several }: Part, thresholds: Thresholds): Verdict | undefined {
  const [topic, range, gauge] = [topicOf(clause), rangeIn(clause), gaugeOf(clause)];
  const throughout = clause.quantifier !== 'unsaid';
  if (range && gauge?.measure === 'depth' && !throughout && !several && !clause.exists && periods.length > 1) {
    const sum = gap ? null : total(periods.map((period) => gauge.ends(period)[1]));
    return measureUp(gauge, [sum], range, true, thresholds.units);
  }
  const each = periods.map((period) => holdsIn(period, clause, thresholds));
  if (each.includes(undefined)) return undefined;
  const known = [...(each as Verdict[]), ...(gap ? (['UNKNOWN'] as const) : [])];
  // "No rain on Saturday and Sunday" denies that there is any.
  const isOfEveryDay = several ? several === 'each' && !isDenied(clause) : throughout;
  // "Will it be sunny this weekend" has no plain answer while the days differ, and "dry" means all of them.
  const isLasting = !several && !throughout && !clause.exists && !range && /^(?:dry|sun|cloud)$/.test(topic);
  const agreed = topic === 'dry' || allOf(known) === anyOf(known) ? allOf(known) : 'UNKNOWN';
  const verdict = isLasting ? agreed : isOfEveryDay ? allOf(known) : anyOf(known);
  // These topics hold for a period if they hold for one hour of it, which does not mean that it rains all day.
  const mayPause = typeof clause.quantifier === 'object' && !range && !/^(?:dry|sun|cloud)$/.test(topic);
  const didPause = (topic === 'rain' || topic === 'snow') && periods.some((each) => each.isPast && each[topic].hours);
  return mayPause && verdict === 'YES' ? (didPause ? 'NO' : 'UNKNOWN') : verdict;
}

/** It asks whether something starts at a time, and that may have started before. */
export const startsEarlier = (part: Part, thresholds: Thresholds) =>
  part.earlier !== undefined &&
  [holdsIn(part.earlier, part.clause, thresholds), overTime(part, thresholds)].every((each) => each && each !== 'NO');

/** Whether a clause holds over its whole time. Undefined if a forecast cannot decide it. */
export function verdictOn(part: Part, thresholds: Thresholds): Verdict | undefined {
  const { clause, gap } = part;
  if (clause.among) {
    const leads = isLeader(part);
    return leads === undefined ? undefined : verdictOf(leads !== isDenied(clause));
  }
  if (!isClaim(clause) || (gap && gap !== 'beyond') || startsEarlier(part, thresholds)) return undefined;
  const verdict = clause.than ? (gap ? 'UNKNOWN' : comparison(part, thresholds)) : overTime(part, thresholds);
  return verdict && isDenied(clause) ? not(verdict) : verdict;
}

/** What a clause claims, in plain words and without its time. */
export function claimInWords(clause: Clause, { units }: Thresholds): string | undefined {
  const [range, gauge, denied] = [rangeIn(clause), gaugeOf(clause), isDenied(clause)];
  if (!isClaim(clause)) return undefined;
  if (!gauge || !(range || clause.than)) return `${denied ? 'no ' : ''}${CLAIMS[topicOf(clause)]?.[0]}`;
  const { unit } = inUnits(gauge, 0, units);
  const label = (some: Range) =>
    some.unit && some.unit !== '°' && /\D$/.test(some.label)
      ? some.label.replace(' °', '°')
      : some.label.replace(/°?$/, !unit || /^[°%]/.test(unit) ? (unit ?? '') : ` ${unit}`);
  const { direction, by } = clause.than ?? {};
  const test = range ? label(range) : `${by ? `${label(by)} ` : ''}${direction === 'same' ? 'the same' : direction}`;
  return `${gauge.name} ${denied ? 'not ' : ''}${test}`;
}
