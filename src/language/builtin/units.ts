import type { Unit as UnitId } from 'convert';
import { matchesIn } from '../../platform/text/matches.ts';
import { AMOUNT, amountOf } from './sums.ts';

/** A unit, defined as `size` times the unit `id`, divided by `per` for a speed. */
export interface Unit {
  kind: string;
  one: string;
  many: string;
  id: UnitId;
  size: number;
  per?: UnitId;
  /** Set where one name has several sizes. */
  system?: string;
}

export interface Conversion {
  /** "5 feet 10 inches" is two amounts. A unit name with several sizes, such as the gallon, lists them all. */
  amounts: Array<{ value: number; units: Unit[] }>;
  to: Unit[];
}

/** The name, its plural if that is irregular, and its other names. An id of the `convert` package follows "=" where it differs. */
const NAMES: Record<string, string> = {
  length: `millimetre=mm|mm, centimetre=cm|cm, metre=m|m, kilometre=km|km|k, inch/inches|in|", foot/feet|ft|', yard|yd,
    mile|mi, nautical mile, light-year|light year`,
  mass: `milligram|mg, gram|g|gramme, kilogram|kg|kilo, tonne|metric ton, ounce|oz, pound|lb, stone/stone|st|stones,
    US ton=short ton|ton|short ton, imperial ton=long ton|ton|long ton`,
  volume: `millilitre=mL|ml|cc, centilitre=cL|cl, decilitre=dL|dl, litre=L|l, cubic metre=cubic meter|m3,
    cubic foot/cubic feet, cubic inch/cubic inches, US teaspoon=teaspoon|teaspoon|tsp, metric teaspoon=mL*5|teaspoon|tsp,
    US tablespoon=tablespoon|tablespoon|tbsp, metric tablespoon=mL*15|tablespoon|tbsp, US cup=cup|cup, metric cup=mL*250|cup,
    US fluid ounce|fluid ounce|fl oz|ounce|oz, imperial fluid ounce|fluid ounce|fl oz|ounce|oz, US pint=pint|pint|pt,
    imperial pint|pint|pt, US quart=quart|quart|qt, imperial quart|quart|qt, US gallon=gallon|gallon|gal, imperial gallon|gallon|gal`,
  area: `square centimetre=square centimeter|cm2, square metre=square meter|m2|sqm|sq m, square kilometre=square kilometer|km2|sq km|square km,
    square inch/square inches, square foot/square feet|sq ft|sqft|ft2, square yard, square mile, acre, hectare|ha`,
  temperature: `°C/°C=celsius|c|celsius|celcius|centigrade, °F/°F=fahrenheit|f|fahrenheit|farenheit, kelvin/kelvin|k|kelvins`,
  time: 'millisecond|ms, second|s|sec, minute|min, hour|h|hr, day, week, fortnight',
  speed: `kilometre per hour/kilometres per hour=km:hour|km/h|kmh|kph|km per hour, mile per hour/miles per hour=mile:hour|mph,
    metre per second/metres per second=m:second|m/s, knot=nautical mile:hour`,
  data: `bit, kilobit, megabit|mbit, gigabit|gbit, byte, kilobyte|kb, megabyte|mb|meg, gigabyte|gb|gig, terabyte|tb, petabyte|pb,
    kibibyte|kib, mebibyte|mib, gibibyte|gib, tebibyte|tib`,
  energy: `joule|j, kilojoule|kj, megajoule|mj, watt-hour|wh|watt hour, kilowatt-hour|kwh|kilowatt hour,
    kilocalorie=joule*4184|kcal, BTU=joule*1055.05585262`,
  power: 'watt|w, kilowatt|kw, megawatt, mechanical horsepower/mechanical horsepower=watt*745.699872|horsepower|hp',
  pressure: `pascal|pa, hectopascal|hpa, kilopascal|kpa, bar/bar|bars, millibar|mbar, atmosphere|atm, psi/psi,
    inch of mercury/inches of mercury|inhg`,
  angle: 'degree, radian|rad',
};

const spelt = (name: string) =>
  name
    .toLowerCase()
    .replace(/(met|lit)er/g, '$1re')
    .replace(/^(?:uk|british) /, 'imperial ')
    .replace(/^(?:° ?|deg(?:rees?)? )(?=.)| degrees?$/, '')
    .replace(/ an hour$/, ' per hour')
    .replace('²', '2')
    .replace('³', '3');

export const UNITS = new Map<string, Unit[]>();
for (const [kind, list] of Object.entries(NAMES)) {
  for (const entry of list.split(/,\s+/)) {
    const [head = '', ...others] = entry.split('|');
    const [names = '', definition] = head.split('=');
    const [one = '', many = `${one}s`] = names.split('/');
    const [, id, size = 1, per] = /^([^*:]+)(?:\*(.+)|:(.+))?$/.exec(definition ?? one) ?? [];
    const system = /^(?:US|imperial|metric)(?= )/.exec(one)?.[0];
    const unit = { kind, one, many, id: id as UnitId, size: Number(size), per: per as UnitId | undefined, system };
    const plurals = others.flatMap((name) => (/^[a-z ]{2,}$/.test(name) ? `${name}s` : []));
    for (const name of new Set([one, many, ...others, ...plurals].map(spelt)))
      UNITS.set(name, [...(UNITS.get(name) ?? []), unit]);
  }
}

const WORDINGS = [
  /^how (?:many|much) (?<to>.+?) (?:(?:are|is) (?:there )?in|(?:there are )?in|(?:go|fit) (?:in|into)|are|is|make(?: up)?|equals?|to|per) (?<from>.+)$/,
  /^(?<from>.+?) (?:is|are|equals?) how (?:many|much)(?: in)? (?<to>.+)$/,
  /^(?:how (?:far|long|tall|high|heavy|hot|cold|warm|fast|big|many) (?:is|are) )?(?<from>.+) (?:in|to|into|as) (?<to>.+)$/,
];
const QUANTITY = new RegExp(
  `(-|minus |negative )?(\\d+ \\d/\\d+|\\d+/\\d+|${AMOUNT}|an?\\b)(?: of)?(?: an?\\b)? ?(.+?)(?:$|(?:,| and)? (?=${AMOUNT})|(?<=')(?=\\d))`,
  'gy',
);

function amountsIn(text: string): Array<{ value: number; name: string }> {
  const found = matchesIn(text, QUANTITY);
  if (found.map(([all]) => all).join('') !== text) return [];
  return found.map(([, sign, said = '', name = '']) => {
    const [, whole = 0, over, under] = /^(?:(\d+) )?(\d+)\/(\d+)$/.exec(said) ?? [];
    const value = over ? Number(whole) + Number(over) / Number(under) : amountOf(said);
    return { value: sign ? -value : value, name: spelt(name) };
  });
}

function conversionOf(from: string, to: string): Conversion | undefined {
  const targets = UNITS.get(spelt(to));
  if (!targets) return undefined;
  const said = amountsIn(UNITS.has(spelt(from)) ? `1 ${from}` : from);
  // "20 degrees in Fahrenheit" leaves the other scale unsaid.
  const otherScale = { celsius: 'f', fahrenheit: 'c' }[String(targets[0]?.id)];
  const named = (name: string) => UNITS.get((/^(?:degrees?|°)$/.test(name) && otherScale) || name) ?? [];
  for (const { kind } of targets) {
    const ofKind = (units: Unit[]) => units.filter((unit) => unit.kind === kind);
    const amounts = said.map(({ value, name }) => ({ value, units: ofKind(named(name)) }));
    const addsUp = amounts.length === 1 || (amounts.length > 1 && kind !== 'temperature' && !from.startsWith('-'));
    // In lower case, "100 Mb in MB" names one unit twice.
    if (
      addsUp &&
      amounts[0]?.units[0] !== ofKind(targets)[0] &&
      amounts.every(({ value, units }) => Number.isFinite(value) && units.length > 0)
    )
      return { amounts, to: ofKind(targets) };
  }
  return undefined;
}

export function readConversion(text: string): Conversion | undefined {
  for (const wording of WORDINGS) {
    const { from, to } = wording.exec(text)?.groups ?? {};
    const conversion = from && to && conversionOf(from, to);
    if (conversion) return conversion;
  }
  return undefined;
}
