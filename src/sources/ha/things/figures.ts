import { dimensionOf, type Quantity } from '../../../language/units.ts';
import type { Measure } from '../../../language/words/measures.ts';
import type { Status } from '../../../things/status.ts';
import type { Home } from '../entities/home.ts';
import { climateReading, isMoisture, temperatureUnitOf } from '../entities/measurements.ts';
import { chargeOf, hasBattery, isBattery } from '../entities/roles.ts';
import { type HomeEntity, hasReading } from '../model.ts';

type Figures = Pick<Status, 'measures' | 'main' | 'isFigure'>;

const BY_CLASS: Record<string, Measure> = {
  temperature: 'temperature',
  humidity: 'humidity',
  illuminance: 'illuminance',
  power: 'power',
  energy: 'energy',
  carbon_dioxide: 'co2',
  pressure: 'pressure',
  atmospheric_pressure: 'pressure',
  speed: 'speed',
  wind_speed: 'speed',
  sound_pressure: 'volume',
  ...Object.fromEntries(
    [
      'aqi',
      'pm1',
      'pm25',
      'pm10',
      'ozone',
      'nitrogen_dioxide',
      'volatile_organic_compounds',
      'volatile_organic_compounds_parts',
    ].map((each) => [each, 'air']),
  ),
};

/** Sensors that people make themselves often have a unit and no class. */
const BY_DIMENSION: Record<string, Measure> = {
  temperature: 'temperature',
  power: 'power',
  energy: 'energy',
  light: 'illuminance',
  pressure: 'pressure',
  speed: 'speed',
};

const BY_NAME: Array<[RegExp, Measure]> = [
  [/remain|left|finish|\bend|complet|\beta\b/i, 'remaining'],
  [/humid\b|humidity|\brh\b/i, 'humidity'],
  [/\bco2\b/i, 'co2'],
  [/air quality|\baqi\b/i, 'air'],
  [/batter|state of charge|\bsoc\b/i, 'battery'],
  [/speed/i, 'speed'],
  [/ping|latency/i, 'response'],
  [/uptime/i, 'uptime'],
];

const IS_SETTING = /limit|shut ?down|threshold|reserve|target|cut.?off|\bm(?:in|ax)/i;

function measureOf({ domain, deviceClass, unit, name }: HomeEntity): Measure {
  const isCharge = unit === '%' && domain === 'sensor' && !IS_SETTING.test(name);
  const isTime = dimensionOf(unit) === 'time' || deviceClass === 'timestamp';
  const named = BY_NAME.find(
    ([pattern, measure]) =>
      pattern.test(name) && (measure !== 'remaining' || isTime) && (measure !== 'battery' || isCharge),
  )?.[1];
  const measure = BY_CLASS[deviceClass ?? ''] ?? BY_DIMENSION[dimensionOf(unit)] ?? named ?? 'level';
  return measure === 'temperature' && /target|set ?point/i.test(name) ? 'setpoint' : measure;
}

const figure = (value: unknown, unit: string | null, full = 100): Quantity | null =>
  typeof value === 'number' ? { value: full === 100 ? value : Math.round((100 * value) / full), unit } : null;

function ownFigures(home: Home, entity: HomeEntity): Figures {
  const { domain, state, attributes, value, unit, deviceClass } = entity;
  /** An attribute that only some of a domain's entities have. One that is switched off has it at 0. */
  const share = (measure: Measure, attribute: unknown, full?: number): Figures =>
    typeof attribute === 'number' || state === 'off' || !hasReading(entity)
      ? {
          main: measure,
          measures: {
            [measure]: state === 'off' && measure !== 'volume' ? { value: 0, unit: '%' } : figure(attribute, '%', full),
          },
        }
      : { measures: {} };
  const air = (what: 'temperature' | 'humidity') => {
    const reading = climateReading(home, entity, what);
    return reading
      ? { [what]: { value: reading.value, unit: reading.unit } }
      : !hasReading(entity) && what === 'temperature'
        ? { [what]: null }
        : {};
  };
  switch (domain) {
    case 'light':
      return share('brightness', attributes.brightness, 255);
    case 'fan':
      return share('speed', attributes.percentage);
    case 'media_player':
      return share('volume', attributes.volume_level, 1);
    case 'cover':
    case 'valve':
      return share('position', attributes.current_position ?? (state === 'closed' ? 0 : undefined));
    case 'climate':
    case 'water_heater':
      return {
        main: 'temperature',
        measures: {
          ...air('temperature'),
          ...air('humidity'),
          setpoint: figure(attributes.temperature, temperatureUnitOf(home, entity)),
        },
      };
    case 'humidifier':
      return { main: 'humidity', measures: { ...air('humidity'), setpoint: figure(attributes.humidity, '%') } };
    case 'weather':
      return { main: 'temperature', measures: { ...air('temperature'), ...air('humidity') } };
    default: {
      const isNumeric = value !== null || unit !== null || deviceClass === 'timestamp' || deviceClass === 'duration';
      if (!isNumeric || domain === 'binary_sensor') return { measures: {} };
      const main = isBattery(entity) ? 'battery' : measureOf(entity);
      const reading = main === 'temperature' && domain === 'sensor' ? climateReading(home, entity, main) : undefined;
      const own = reading ? { value: reading.value, unit: reading.unit } : figure(value, unit);
      const dampness = main === 'level' && isMoisture(entity) ? { humidity: own } : {};
      return { main, isFigure: true, measures: { [main]: own, ...dampness } };
    }
  }
}

export function figuresOf(home: Home, entity: HomeEntity): Figures {
  const own = ownFigures(home, entity);
  const charge =
    hasBattery(entity) && entity.domain !== 'binary_sensor' ? { battery: figure(chargeOf(entity), '%') } : {};
  const measures = { ...own.measures, ...charge };
  if (entity.state === 'unavailable')
    for (const measure of Object.keys(measures)) measures[measure as 'battery'] = null;
  return { ...own, main: own.main ?? ('battery' in charge ? 'battery' : undefined), measures };
}
