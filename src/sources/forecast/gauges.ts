import type { Clause } from '../../language/reading.ts';
import { topicOf } from '../../language/talk/weather/clauses.ts';
import type { Topic } from '../../language/talk/weather/vocabulary.ts';
import type { Quantity } from '../../language/units.ts';
import type { Units } from '../../platform/locale.ts';
import { highest, type Period, total } from './periods.ts';
import { type Measure, quantity, shown, unitsOf } from './units.ts';

type Figure = number | null;

/** A figure of the forecast that can be tested, compared and ranked. */
export interface Gauge {
  name: string;
  measure: Measure | '%' | null;
  /** Its lowest and highest in a period, in metric units. */
  ends(period: Period): [low: Figure, high: Figure];
}

/** From 0 for a clear sky to 2 for an overcast one. Codes 0 and 1 are clear, and 2 is neither. */
export const cloudOf = ({ codes }: Period): Figure =>
  codes.includes(null) || codes.length === 0
    ? null
    : (total(codes.map((code) => Math.min(2, Math.max(0, (code ?? 0) - 1)))) ?? 0) / codes.length;

const single = (name: string, measure: Gauge['measure'], figure: (period: Period) => Figure): Gauge => ({
  name,
  measure,
  ends: (period) => [figure(period), figure(period)],
});

const sky = (name: string, share: (cloud: number) => number) =>
  single(name, '%', (period) => {
    const cloud = cloudOf(period);
    return cloud === null ? null : Math.round(share(50 * cloud));
  });

const GAUGES: Partial<Record<Topic, Gauge>> = {
  temperature: { name: 'the temperature', measure: 'temperature', ends: ({ low, high }) => [low, high] },
  feel: { name: 'the felt temperature', measure: 'temperature', ends: ({ feelsLike }) => feelsLike },
  humidity: { name: 'the humidity', measure: '%', ends: ({ humidity }) => humidity },
  high: single('the high', 'temperature', ({ high }) => high),
  low: single('the low', 'temperature', ({ low }) => low),
  wind: single('the wind', 'speed', ({ wind }) => wind),
  gust: single('the strongest gust', 'speed', ({ gust }) => gust),
  uv: single('the UV index', null, ({ uvIndex }) => uvIndex),
  // Snow has no gauge: it is forecast as melted water, which says little about its depth.
  rain: single('the rainfall', 'depth', ({ rain }) => rain.amount),
  wet: single('the precipitation', 'depth', ({ rain, snow }) => total([rain.amount, snow.amount])),
};

const CHANCES: Partial<Record<Topic, Gauge>> = {
  rain: single('the chance of rain', '%', ({ rain }) => rain.chance),
  snow: single('the chance of snow', '%', ({ snow }) => snow.chance),
  wet: single('the chance of rain or snow', '%', ({ rain, snow }) => highest([rain.chance, snow.chance])),
};

/** Rough measures that can compare two days, but are not tested against a figure. */
const SKIES: Partial<Record<Topic, Gauge>> = {
  sun: sky('the share of clear hours', (cloud) => 100 - cloud),
  cloud: sky('the share of cloudy hours', (cloud) => cloud),
};

export function gaugeOf(clause: Clause): Gauge | undefined {
  const [topic, [test]] = [topicOf(clause), clause.tests];
  if (!test || !('range' in test)) return GAUGES[topic] ?? SKIES[topic] ?? CHANCES[topic];
  return (test.range.unit === '%' && CHANCES[topic]) || GAUGES[topic];
}

/** In the system that `unit` belongs to, or else the home's. */
export const inUnits = ({ measure }: Gauge, metric: number, units: Units, unit?: string): Quantity =>
  measure === null || measure === '%'
    ? { value: metric, unit: measure }
    : quantity(measure, metric, unitsOf(unit) ?? units);

export const inWords = ({ measure }: Gauge, metric: number, units: Units) =>
  measure === null || measure === '%' ? `${Math.round(metric)}${measure ?? ''}` : shown(measure, metric, units);

/** Days are compared by their highs, and nights by their lows. */
export const goesByLows = ({ time = '' }: Clause) => /night/i.test(time);

/** Rain that has fallen is compared by its total. */
export const addsUp = ({ measure }: Gauge, periods: Period[]) =>
  measure === 'depth' && periods.every(({ isPast }) => isPast);

/** The one figure that stands for these periods: their mean, unless it adds up. */
export function figureOver(gauge: Gauge, periods: Period[], clause: Clause): Figure {
  const sum = total(periods.map((period) => gauge.ends(period)[goesByLows(clause) ? 0 : 1]));
  return sum === null || (periods.length > 0 && addsUp(gauge, periods)) ? sum : sum / periods.length;
}
