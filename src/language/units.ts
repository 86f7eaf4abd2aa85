import type { Range } from './reading.ts';
import type { Measure } from './words/measures.ts';
import { phrases } from './words/table.ts';

export interface Quantity {
  value: number;
  unit: string | null;
}

/** Each unit's spellings, what it measures, and its size in that dimension's base unit. */
const UNITS: Array<[unit: string, spellings: string, dimension: string, size: number]> = [
  ['°C', '(°|degrees|degree|deg|) (celsius|celcius|centigrade|c)', 'temperature', 1],
  ['°F', '(°|degrees|degree|deg|) (fahrenheit|farenheit|f)', 'temperature', 1],
  ['K', 'kelvin', 'temperature', 1],
  ['°', '°, degrees, degree, deg', 'temperature', 1],
  ['%', '%, percent, percentage, pct', 'share', 1],
  ['kWh', 'kwh, kilowatt (hour|hours)', 'energy', 1000],
  ['Wh', 'wh, watt (hour|hours)', 'energy', 1],
  ['MWh', 'megawatt (hour|hours)', 'energy', 1e6],
  ['kW', 'kw, kilowatt, kilowatts, kilo watts', 'power', 1000],
  ['W', 'w, watt, watts', 'power', 1],
  ['mW', 'milliwatts', 'power', 1e-3],
  ['MW', 'megawatt, megawatts', 'power', 1e6],
  ['mph', 'mph, miles (per|an) hour', 'speed', 1.609344],
  ['km/h', 'km h, kmh, kph, (kilometres|kilometers) (per|an) hour', 'speed', 1],
  ['m/s', '(metres|meters) (per|a) second', 'speed', 3.6],
  ['kn', 'knots', 'speed', 1.852],
  ['ms', 'ms, millisecond, milliseconds', 'time', 1],
  ['s', 'seconds, secs, sec', 'time', 1000],
  ['min', 'min, mins, minute, minutes', 'time', 60_000],
  ['h', 'h, hr, hrs, hour, hours', 'time', 3_600_000],
  ['d', 'day, days', 'time', 86_400_000],
  ['weeks', 'week, weeks', 'time', 604_800_000],
  ['mm', 'mm, millimetres, millimeters', 'length', 1],
  ['cm', 'cm, centimetres, centimeters', 'length', 10],
  ['in', 'inch, inches', 'length', 25.4],
  ['m', 'metres', 'length', 1000],
  ['ft', 'feet', 'length', 304.8],
  ['km', 'km, kilometres, kilometers', 'length', 1e6],
  ['mi', 'mile, miles', 'length', 1_609_344],
  ['L', 'litre, litres, liter, liters', 'volume', 1],
  ['kL', 'kilolitres, kiloliters', 'volume', 1000],
  ['m³', 'cubic (metre|metres|meter|meters)', 'volume', 1000],
  ['gal', 'gallon, gallons', 'volume', 3.785412],
  ['GB', 'gb, gigabytes, gigs', 'data', 1e9],
  ['GiB', 'gib', 'data', 2 ** 30],
  ['TB', 'tb, terabytes', 'data', 1e12],
  ['bar', '', 'pressure', 1000],
  ['hPa', 'hpa, millibars', 'pressure', 1],
  ['psi', 'psi', 'pressure', 68.94757],
  ['ppm', 'ppm, parts per million', 'concentration', 1],
  ['V', 'volt, volts', 'voltage', 1],
  ['kV', 'kv, kilovolts', 'voltage', 1000],
  ['A', 'amps', 'current', 1],
  ['lx', 'lx, lux', 'light', 1],
];

export const UNITS_BY_PHRASE = new Map(UNITS.flatMap(([unit, list]) => phrases(list).map((each) => [each, unit])));

const BY_UNIT = new Map<string | null | undefined, { dimension: string; size: number }>(
  UNITS.map(([unit, , dimension, size]) => [unit, { dimension, size }]),
);

export const dimensionOf = (unit: string | null | undefined) => BY_UNIT.get(unit)?.dimension ?? unit ?? '';

const MEASURES_BY_DIMENSION: Record<string, Measure> = {
  temperature: 'temperature',
  power: 'power',
  energy: 'energy',
  light: 'illuminance',
};

/** The measure that a unit implies: temperature in "the office is over 25 degrees". */
export const measureOfUnit = (unit: string | undefined): Measure | undefined =>
  BY_UNIT.has(unit) ? MEASURES_BY_DIMENSION[dimensionOf(unit)] : undefined;

const toCelsius = (value: number, unit: string) =>
  unit === '°F' ? (value - 32) / 1.8 : unit === 'K' ? value - 273.15 : value;

/** Converts an amount. Undefined if the unit measures something else. Bare degrees use the amount's own scale. */
export function converted({ value, unit }: Quantity, wanted: string | null | undefined): number | undefined {
  if (!wanted || wanted === unit) return value;
  const [own, other] = [BY_UNIT.get(unit), BY_UNIT.get(wanted)];
  if (!unit || !own || own.dimension !== other?.dimension) return undefined;
  if (own.dimension !== 'temperature') return (value * own.size) / other.size;
  if (wanted === '°') return value;
  if (unit === '°') return undefined;
  const celsius = toCelsius(value, unit);
  return wanted === '°F' ? celsius * 1.8 + 32 : wanted === 'K' ? celsius + 273.15 : celsius;
}

/** Undefined if the range measures something else. */
export function isWithin(quantity: Quantity, { above, atLeast, below, atMost, unit }: Range): boolean | undefined {
  const exact = converted(quantity, unit);
  if (exact === undefined) return undefined;
  // Rounded, so that floating-point error in a conversion cannot decide the result.
  const value = Math.round(exact * 1e6) / 1e6;
  return (
    value > (above ?? -Infinity) &&
    value >= (atLeast ?? -Infinity) &&
    value < (below ?? Infinity) &&
    value <= (atMost ?? Infinity)
  );
}

export function amount(value: number, unit: string | null | undefined): string {
  if (unit === 'kW' && value !== 0 && Math.abs(value) < 0.1) return amount(value * 1000, 'W');
  // A small figure must not round to zero.
  const rounded = Number(Math.abs(value) < 0.1 ? value.toPrecision(2) : value.toFixed(2));
  return `${rounded}${unit === '%' || unit === '°' ? unit : unit ? ` ${unit}` : ''}`;
}
