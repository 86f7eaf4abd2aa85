import { collapseSpace } from '../../platform/text/html.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';
import { verdictOf } from '../../things/verdicts.ts';
import type { Verdict } from '../contract.ts';

const NEGATION =
  /\b(?:(?:is|are|was|were|does|do|did|has|have|had|wo|ca|would|could)n['’]?t|cannot|no longer|no one|not|never|no|none of|none|nothing|nobody|noone|neither|without)\b/gi;

/** Take the comparison out first: "no more than" is not a negation. Two negations cancel. */
export function findNegation(text: string): { negated: boolean; rest: string } {
  return { negated: (text.match(NEGATION)?.length ?? 0) % 2 === 1, rest: collapseSpace(text.replace(NEGATION, ' ')) };
}

export type Operator = '<' | '<=' | '>' | '>=' | '=';

export interface Comparison {
  operator: Operator;
  value: number;
  /** "°" is degrees of no stated scale. */
  unit: string | null;
  /** The text without the comparison. */
  rest: string;
}

const OPERATORS: Array<[Operator, string]> = [
  [
    '<=',
    'at most|less than or equal to|equal to or (?:below|less than)|no more than|no higher than|at or below|at or under|<=|≤',
  ],
  [
    '>=',
    'at least|(?:more|greater) than or equal to|equal to or (?:above|(?:more|greater) than)|no less than|no lower than|at or above|at or over|>=|≥|reach(?:es)?|hits?',
  ],
  ['>', 'over|above|exceeds?|exceeding|(?:more|greater|higher|warmer|hotter|faster|stronger) than|>'],
  ['<', 'under|below|(?:less|fewer|lower|colder|cooler|slower) than|<'],
  ['=', 'exactly|equal to|equals|='],
];

/** Each unit's spellings, its dimension, and its size in that dimension's base unit. */
const UNITS: Array<[unit: string, spellings: string, dimension: string, size: number]> = [
  ['°C', '(?:° ?|degrees? |deg )?(?:celsius|centigrade|c)|℃', 'temperature', 1],
  ['°F', '(?:° ?|degrees? |deg )?(?:fahrenheit|f)|℉', 'temperature', 1],
  ['K', 'kelvin', 'temperature', 1],
  ['°', '°|degrees?|deg', 'temperature', 1],
  ['%', '%|per ?cent', 'share', 1],
  ['kWh', 'kwh|kilowatt[ -]?hours?', 'energy', 1000],
  ['Wh', 'wh|watt[ -]?hours?', 'energy', 1],
  ['MWh', 'megawatt[ -]?hours?', 'energy', 1e6],
  ['kW', 'kw|kilowatts?', 'power', 1000],
  ['W', 'w|watts?', 'power', 1],
  ['mW', 'milliwatts?', 'power', 1e-3],
  ['MW', 'megawatts?', 'power', 1e6],
  ['mph', 'mph|miles (?:per|an) hour', 'speed', 1.609344],
  ['km/h', 'km/h|kmh|kph|kilomet(?:re|er)s (?:per|an) hour', 'speed', 1],
  ['m/s', 'm/s|met(?:re|er)s (?:per|a) second', 'speed', 3.6],
  ['kn', 'knots?', 'speed', 1.852],
  ['ms', 'ms|milliseconds?', 'time', 1],
  ['s', 'seconds?', 'time', 1000],
  ['min', 'min(?:ute)?s?', 'time', 60_000],
  ['h', 'hours?', 'time', 3_600_000],
  ['d', 'days?', 'time', 86_400_000],
  ['mm', 'mm|millimet(?:re|er)s?', 'length', 1],
  ['cm', 'cm|centimet(?:re|er)s?', 'length', 10],
  ['in', 'inch(?:es)?', 'length', 25.4],
  ['ppm', 'ppm', 'concentration', 1],
  ['V', 'v|volts?', 'voltage', 1],
  ['lx', 'lx|lux', 'light', 1],
];

const spellingsOf = (rows: Array<[string, string, ...unknown[]]>) => rows.map(([, spellings]) => spellings).join('|');
const spelledAs = <Row extends [string, string, ...unknown[]]>(rows: Row[], text: string) =>
  rows.find(([, spellings]) => new RegExp(`^(?:${spellings})$`, 'i').test(text))?.[0] as Row[0] | undefined;

const AMOUNT = `(?:(-|−|minus |negative )?(${NUMBER}) ?(?:(${spellingsOf(UNITS)})(?![a-z]))?( ?below zero)?|(freezing))`;
const LEADING = new RegExp(`(?<![a-z])(${spellingsOf(OPERATORS)}) ?${AMOUNT}`, 'i');
const OPERATOR = new RegExp(spellingsOf(OPERATORS), 'i');
const OR_BEYOND = /or (more|higher|above|over|warmer|hotter|less|lower|below|under|colder|fewer)\b/i;
const TRAILING = new RegExp(`(?<![\\w.,])()${AMOUNT} ?${OR_BEYOND.source}`, 'i');

/** In "rises by over 5", "at least 5 degrees warmer than" and "5 degrees above freezing", the amount is no reading. */
const isDifference = (before: string, after: string) =>
  /(?:\bby|\d ?°[cf]?|\bdegrees?) $/i.test(before.slice(-12)) ||
  /^ (?:(?:warm|hott|cold|cool|high|low|fast|slow)er|more|less|above|below)\b/i.test(after);

/** Reads "over 25 degrees", "below freezing" or "twenty percent or less". */
export function findComparison(text: string): Comparison | undefined {
  // The full patterns are slow to compile, and most questions need neither.
  const match =
    (OR_BEYOND.test(text) ? TRAILING.exec(text) : null) ?? (OPERATOR.test(text) ? LEADING.exec(text) : null);
  if (!match || isDifference(text.slice(0, match.index), text.slice(match.index + match[0].length))) return undefined;
  const [all, words = '', minus, number = '', unitWords = '', belowZero, freezing, side = ''] = match;
  // "More than 5 below zero" means colder, and "above 5 below zero" warmer.
  if (belowZero && /more|less|least|most|over/i.test(words + side)) return undefined;
  const operator = spelledAs(OPERATORS, words) ?? (/less|lower|below|under|colder|fewer/i.test(side) ? '<=' : '>=');
  const rest = collapseSpace(text.replace(all, ' '));
  if (freezing) return { operator, value: 0, unit: '°C', rest };
  const implied = /warm|hot|cold|cool/i.test(words + side) ? '°' : null;
  return {
    operator,
    value: parseNumber(number) * (minus || belowZero ? -1 : 1),
    unit: spelledAs(UNITS, unitWords) ?? implied,
    rest,
  };
}

const toCelsius = (value: number, unit: string) =>
  unit === '°F' ? (value - 32) / 1.8 : unit === 'K' ? value - 273.15 : value;

/** The two amounts in one unit, or nothing if they measure different things. */
function alike(reading: number, unit: string | null, asked: Comparison): [number, number] | undefined {
  if (asked.unit === null || asked.unit === unit) return [reading, asked.value];
  const [own, other] = [unit, asked.unit].map((name) => UNITS.find(([each]) => each === name));
  if (!own || !other || own[2] !== other[2]) return undefined;
  // Bare degrees are on the reading's own scale.
  if (asked.unit === '°') return [reading, asked.value];
  if (own[2] === 'temperature')
    return own[0] === '°' ? undefined : [toCelsius(reading, own[0]), toCelsius(asked.value, other[0])];
  return [reading * own[3], asked.value * other[3]];
}

export function compare(reading: number | null, unit: string | null, comparison: Comparison): Verdict {
  const amounts = reading === null ? undefined : alike(reading, unit, comparison);
  if (!amounts) return 'UNKNOWN';
  // Rounded, so that a conversion's last digit decides nothing.
  const difference = Number((amounts[0] - amounts[1]).toFixed(6));
  return verdictOf(comparison.operator.includes(difference === 0 ? '=' : difference < 0 ? '<' : '>'));
}
